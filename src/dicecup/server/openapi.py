"""The OpenAPI document, made from the operations and their message types."""

from collections.abc import Iterable
from importlib.metadata import version
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec import inspect

from dicecup.server import polling, sharing, websocket
from dicecup.service.messages import FromServer, Hello, Ping
from dicecup.service.operation import PATH_PART, Signature
from dicecup.service.operations import OPERATIONS
from dicecup.service.refusals import Refusal

_Message = inspect.StructType | inspect.DataclassType

SIGNATURES = [
    *(operation.signature for operation in OPERATIONS),
    *(module.SIGNATURE for module in (websocket, polling, sharing)),
]


def openapi_document() -> dict[str, Any]:
    asked = _types_in([Hello, Ping, *(signature.body for signature in SIGNATURES)])
    answered = _types_in([Refusal, FromServer, *(signature.answer for signature in SIGNATURES)])
    kinds = list(asked | answered)
    references, components = msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    schemas = dict(zip(kinds, references, strict=True))
    for cls, message in answered.items():
        if cls not in asked and not _omits_fields(message):
            # A field with a default may be left out of a request, but an answer has it unless it is unset.
            sent = [field.encode_name for field in message.fields if not _may_be_unset(cls, field.name)]
            components[schemas[cls]["$ref"].rpartition("/")[2]]["required"] = sent

    def content(kind: Any) -> dict[str, Any]:
        if kind is None:
            return {}
        return {"content": {kind: {}} if isinstance(kind, str) else {"application/json": {"schema": schemas[kind]}}}

    paths: dict[str, dict[str, Any]] = {}
    for signature in SIGNATURES:
        operation: dict[str, Any] = {
            "description": signature.description,
            "parameters": _parameters(signature),
            "responses": {
                "200": {"description": "The answer."} | content(signature.answer),
                "default": {"description": "A refusal, which changed nothing; or 503: ask again."} | content(Refusal),
            },
        }
        if signature.body:
            operation["requestBody"] = {"required": True} | content(signature.body)
        paths.setdefault(PATH_PART.sub(r"{\1}", signature.path), {})[signature.method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {"title": "dicecup", "version": version("dicecup")},
        "paths": paths,
        "components": {"schemas": components, "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
        "security": [{}, {"key": []}],
    }


def _omits_fields(message: _Message) -> bool:
    return isinstance(message, inspect.StructType) and (
        message.array_like or message.cls.__struct_config__.omit_defaults
    )


def _may_be_unset(cls: type, field: str) -> bool:
    return msgspec.UnsetType in get_args(get_type_hints(cls)[field])


def _types_in(kinds: Iterable[Any]) -> dict[type, _Message]:
    found: dict[type, _Message] = {}
    parts: list[object] = [inspect.multi_type_info([kind for kind in kinds if kind and not isinstance(kind, str)])]
    while parts:
        part = parts.pop()
        if isinstance(part, _Message):
            if part.cls not in found:
                found[part.cls] = part
                parts += [field.type for field in part.fields]
        elif isinstance(part, inspect.Type):
            parts += msgspec.structs.astuple(part)
        elif isinstance(part, tuple):
            parts += part
    return found


def _parameters(signature: Signature) -> list[dict[str, Any]]:
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name, _ in PATH_PART.findall(signature.path)
    ]
    if signature.query:
        query = msgspec.json.schema(signature.query)["$defs"][signature.query.__name__]
        parameters += [
            {"name": name, "in": "query", "required": name in query["required"], "schema": schema}
            for name, schema in query["properties"].items()
        ]
    return parameters
