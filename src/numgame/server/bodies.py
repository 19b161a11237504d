"""A request's body: one JSON object with known fields. The operations check what those hold."""

import json
from collections.abc import Collection
from typing import Any

from dice.support.checks import shown
from dice.support.errors import InputValueError
from numgame.server.wording import phrase


def checked_body(
    body: bytes, content_type: str, known: Collection[str], required: Collection[str]
) -> dict[str, Any]:
    try:
        given = json.loads(body)
    except (ValueError, RecursionError) as error:
        fault = phrase("body.not_json", cause=str(error)[:100]) if body else phrase("body.empty")
        if not content_type:
            fault = phrase("body.no_type", fault=fault)
        elif "json" not in content_type:
            fault = phrase("body.wrong_type", fault=fault, value=shown(content_type))
        raise InputValueError(fault) from None
    if not isinstance(given, dict):
        raise InputValueError(phrase("body.not_an_object", value=shown(given)))
    for name in given:
        if name not in known:
            raise InputValueError(phrase("body.unknown_field", name=shown(name), names=list(known)))
    for name in required:
        if name not in given:
            raise InputValueError(phrase("body.missing_field", name=name))
    return given
