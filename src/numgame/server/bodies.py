"""A request's body: one JSON object with known fields. The operations check what those hold."""

import json
from collections.abc import Collection
from typing import Any

from dice.support.checks import shown
from dice.support.errors import InputValueError


def checked_body(
    body: bytes, content_type: str, known: Collection[str], required: Collection[str]
) -> dict[str, Any]:
    try:
        given = json.loads(body)
    except (ValueError, RecursionError) as error:
        sent = (
            f"Content-Type is {shown(content_type)}" if content_type else "there is no Content-Type"
        )
        hint = "" if "json" in content_type else f"; {sent}: send JSON, as application/json"
        cause = f"is not valid JSON ({str(error)[:100]})" if body else "is empty"
        raise InputValueError(f"the body {cause}{hint}") from None
    if not isinstance(given, dict):
        raise InputValueError(f"the body must be a JSON object, not {shown(given)}")
    for name in given:
        if name not in known:
            raise InputValueError(f"unknown field {shown(name)}; the fields are {', '.join(known)}")
    for name in required:
        if name not in given:
            raise InputValueError(f"the body needs the field {name!r}")
    return given
