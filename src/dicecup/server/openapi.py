"""The OpenAPI document, made from the operations and their message types."""

from importlib.metadata import version
from typing import Any

import msgspec

from dicecup.server import polling, sharing, websocket
from dicecup.service.messages import FromServer, Hello, Ping
from dicecup.service.operations import OPERATIONS
from dicecup.service.operations.operation import PATH_PART, Signature
from dicecup.service.refusals import Refusal

SIGNATURES = [
    *(operation.signature for operation in (*OPERATIONS, *sharing.operations)),
    *(module.SIGNATURE for module in (websocket, polling, sharing)),
]


def openapi_document() -> dict[str, Any]:
    declared = (kind for signature in SIGNATURES for kind in (signature.body, signature.answer))
    kinds = [Refusal, Hello, Ping, FromServer, *(kind for kind in declared if kind and not isinstance(kind, str))]
    references, components = msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    schemas = dict(zip(kinds, references, strict=True))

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
