"""The OpenAPI document, made from the routes and their message types."""

import inspect
import re
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import msgspec

from dicecup.server.api import Route
from dicecup.server.messages import FromServer, Hello, Ping
from dicecup.server.refusals import Refusal

_PARAMETER = re.compile(r"\{(\w+)(?::[^/]*)?\}")


def openapi_document(routes: Sequence[Route]) -> dict[str, Any]:
    declared = (kind for route in routes for kind in (route.body, route.answer))
    kinds = [Refusal, Hello, Ping, FromServer, *(kind for kind in declared if kind and not isinstance(kind, str))]
    references, components = msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    schemas = dict(zip(kinds, references, strict=True))

    def content(kind: Any) -> dict[str, Any]:
        if kind is None:
            return {}
        return {"content": {kind: {}} if isinstance(kind, str) else {"application/json": {"schema": schemas[kind]}}}

    paths: dict[str, dict[str, Any]] = {}
    for route in routes:
        operation: dict[str, Any] = {
            "description": inspect.getdoc(route.handler) or "",
            "parameters": [
                {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
                for name in _PARAMETER.findall(route.path)
            ],
            "responses": {
                "200": {"description": "The answer."} | content(route.answer),
                "default": {"description": "A refusal, which changed nothing; or 503: ask again."} | content(Refusal),
            },
        }
        if route.body:
            operation["requestBody"] = {"required": True} | content(route.body)
        paths.setdefault(_PARAMETER.sub(r"{\1}", route.path), {})[route.method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {"title": "dicecup", "version": version("dicecup")},
        "paths": paths,
        "components": {"schemas": components, "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
        "security": [{}, {"key": []}],
    }
