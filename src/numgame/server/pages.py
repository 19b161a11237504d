"""The browser table's files, and the page that shows the API."""

import json
from collections.abc import Iterator, Mapping
from html import escape
from importlib.resources import files
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-cache",
}
_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


def page(body: str | bytes, kind: str = "html") -> Response:
    return Response(body, headers=_HEADERS, media_type=_TYPES[kind])


def web_routes() -> Iterator[Route]:
    def route(path: str, body: bytes, kind: str) -> Route:
        async def send(request: Request) -> Response:
            return page(body, kind)

        return Route(path, send)

    for file in (files(__package__) / "web").iterdir():
        if (kind := file.name.rpartition(".")[2]) in _TYPES:
            yield route("/" if kind == "html" else f"/web/{file.name}", file.read_bytes(), kind)


def api_page(document: Mapping[str, Any]) -> str:
    """It needs no script, and nothing from elsewhere."""
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>numgame API</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<link rel="icon" href="web/icon.svg"><link rel="stylesheet" href="web/page.css">'
        '<main class="api"><h1>The numgame API</h1>'
        '<p>For your own tools: <a href="openapi.json">openapi.json</a>.</p>'
    ]
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            parts.append(f"<h2><code>{method.upper()} {escape(path)}</code></h2>")
            parts.append(f"<p>{escape(operation['description'])}</p><dl>")
            parts += (f"<dt>{term}</dt><dd>{text}</dd>" for term, text in _facts(operation) if text)
            parts.append("</dl>")
    parts.append("<h1>Types</h1>")
    for name, schema in document["components"]["schemas"].items():
        parts.append(f'<h2 id="{escape(name)}">{escape(name)}</h2><dl>')
        for field, kind in schema.get("properties", {}).items():
            mark = "" if field in schema.get("required", ()) else " (optional)"
            parts.append(f"<dt><code>{escape(field)}</code>{mark}</dt><dd>{_type(kind)}</dd>")
        parts.append("</dl>")
    return "".join(parts) + "</main></html>"


def _facts(operation: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    def content(part: Mapping[str, Any]) -> str:
        return "".join(_type(kind["schema"]) for kind in part.get("content", {}).values())

    yield (
        "Token",
        "optional" if {} in operation["security"] else "required" * bool(operation["security"]),
    )
    yield "Parameters", ", ".join(f"{p['name']} ({p['in']})" for p in operation["parameters"])
    yield "Body", content(operation.get("requestBody", {}))
    for status, response in operation["responses"].items():
        if status < "400":
            yield status, content(response) or response["description"]
    yield "Refusals", ", ".join(status for status in operation["responses"] if status >= "400")


def _type(schema: Mapping[str, Any]) -> str:
    if "$ref" in schema:
        name = escape(schema["$ref"].rpartition("/")[2])
        return f'<a href="#{name}">{name}</a>'
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if "const" in schema or "enum" in schema:
        return escape(" or ".join(map(json.dumps, schema.get("enum") or [schema["const"]])))
    if "items" in schema:
        return f"list of ({_type(schema['items'])})"
    return escape(schema.get("type", "anything"))
