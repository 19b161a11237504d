"""Rules in words, as the helper `describe` of each game returns them."""

from collections.abc import Iterable
from typing import Any, TypedDict

from dice.support.phrases import Phrase


class Sentence(TypedDict):
    text: str
    code: str
    details: dict[str, Any]


class RulesInForce(TypedDict):
    sentences: list[Sentence]


def as_sentences(rules: Iterable[Phrase]) -> RulesInForce:
    return {"sentences": [Sentence(text=str(r), code=r.code, details=r.details) for r in rules]}
