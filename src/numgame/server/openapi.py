"""The OpenAPI document, made from the routes."""

import inspect
import json
import re
from collections.abc import Sequence
from http import HTTPStatus
from importlib.metadata import version
from typing import Annotated, Any, NotRequired

from pydantic import Field, TypeAdapter

from dice.support.catalogues import languages
from numgame.referee.messages import Problem
from numgame.referee.shapes import shape, typed_dict
from numgame.server.limits import HIGHEST_COUNT
from numgame.server.routing import REQUIRED, TOKEN_HEADER, UNCHANGED, Route

_ANYWHERE = (403, 422, 429, 500, 503)  # a foreign site, a language, a limit, a bug, the database
_RETRY = {
    "Retry-After": {
        "description": "Seconds to wait",
        "required": True,
        "schema": {"type": "integer"},
    }
}
_SECURITY: dict[str, list[Any]] = {
    "none": [],
    "optional": [{}, {"HTTPBearer": []}, {"TokenHeader": []}],
    "required": [{"HTTPBearer": []}, {"TokenHeader": []}],
}


def document(routes: Sequence[Route]) -> dict[str, Any]:
    hints: dict[object, Any] = {"problem": shape(Problem)}
    for number, route in enumerate(routes):
        hints[number, "result"] = route.result
        hints[number, "body"] = route.body and _body(route)
    schemas, shared = TypeAdapter.json_schemas(
        [(key, "validation", TypeAdapter(hint)) for key, hint in hints.items() if hint],
        ref_template="#/components/schemas/{model}",
    )

    def content(key: object) -> dict[str, Any]:
        if (key, "validation") not in schemas:
            return {}
        return {"content": {"application/json": {"schema": schemas[key, "validation"]}}}

    paths: dict[str, dict[str, Any]] = {}
    for number, route in enumerate(routes):
        responses = {str(route.status): _described(route.status) | content((number, "result"))}
        for status in _refusals(route):
            headers = {"headers": _RETRY} if status in (429, 503) else {}
            responses[str(status)] = _described(status) | content("problem") | headers
        operation = paths.setdefault(route.path, {})[route.method.lower()] = {
            "operationId": _name(route),
            "description": inspect.cleandoc(route.handle.__doc__ or ""),
            "parameters": [*_parameters(route), *route.more.get("parameters", ())],
            "security": _SECURITY[route.token],
            "responses": responses | route.more.get("responses", {}),
        }
        if route.body:
            operation["requestBody"] = {"required": True, **content((number, "body"))}
    return {
        "openapi": "3.1.0",
        "info": {"title": "numgame", "version": version("numgame")},
        "paths": paths,
        "components": {
            "schemas": shared["$defs"],
            "securitySchemes": {
                "HTTPBearer": {"type": "http", "scheme": "bearer"},
                "TokenHeader": {"type": "apiKey", "in": "header", "name": TOKEN_HEADER},
            },
        },
    }


def _name(route: Route) -> str:
    return "_".join([route.method.lower(), *re.findall("[a-z]+", route.path)])


def _described(status: int) -> dict[str, Any]:
    return {"description": HTTPStatus(status).phrase}


def _refusals(route: Route) -> list[int]:
    statuses = {*_ANYWHERE, *route.refusals}
    statuses |= {401} if route.token != "none" else set()
    return sorted(statuses | ({413} if route.body else set()))


def _body(route: Route) -> Any:
    optional: Any = NotRequired
    noted: Any = Annotated
    fields = {
        name: hint
        if usual is REQUIRED
        else optional[noted[hint, Field(description=_default(usual))]]
        for name, (hint, usual) in (route.body or {}).items()
    }
    return typed_dict(_name(route).title().replace("_", "") + "Request", fields, closed=True)


def _default(value: Any) -> str:
    """In words, since generators of clients take a field with a "default" for a required one."""
    if value is UNCHANGED:
        return "If it is left out, it stays as it is."
    return f"The default is {json.dumps(value)}."


def _parameters(route: Route) -> list[dict[str, Any]]:
    count = {"type": "integer", "minimum": 0, "maximum": HIGHEST_COUNT}
    return [
        *(
            {
                "name": name,
                "in": "path",
                "required": True,
                "schema": count if name == "seat" else {"type": "string"},
            }
            for name in re.findall(r"{(\w+)}", route.path)
        ),
        *({"name": name, "in": "query", "schema": count} for name in route.counts),
        {"name": "language", "in": "query", "schema": {"type": "string", "enum": languages()}},
    ]
