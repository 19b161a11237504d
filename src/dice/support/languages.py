"""Chooses a language, and puts a finished reply into it."""

from contextlib import suppress
from typing import Any, TypeVar

from dice.support.catalogues import ENGLISH, Catalogue, catalogue, languages
from dice.support.checks import one_of

T = TypeVar("T")

_WORDED = (
    ("message", "code", "details"),
    ("text", "code", "details"),
    ("label", "label_code", "label_details"),
    ("reason", "reason_code", "reason_details"),
)
"""The fields of a reply that hold a sentence, each with those of its code and its values."""


def checked_language(language: object) -> str:
    """A code such as "pl", also from "PL", "pl-PL" or "pl_PL.UTF-8"."""
    if language is ENGLISH:
        return ENGLISH
    if isinstance(language, str):
        plain = language.strip().partition(".")[0].replace("-", "_").lower()
        for wanted in (plain, plain.partition("_")[0]):
            for known in languages():
                if known.lower() == wanted:
                    return known
    return one_of("language", language, languages())


def translated(reply: T, language: str) -> T:
    """A JSON value, with each sentence made again from the code and the values beside it.

    Matches, workers and the store all work in English; only what is shown is translated.

    >>> translated({"label": "Bid 2", "label_code": "bid", "label_details": {"tricks": 2}}, "pl")
    {'label': 'Zadeklaruj 2', 'label_code': 'bid', 'label_details': {'tricks': 2}}
    """
    return reply if language == ENGLISH else _translated(reply, catalogue(language))


def _translated(value: Any, words: Catalogue) -> Any:
    if isinstance(value, list):
        return [each if type(each) is int else _translated(each, words) for each in value]
    if not isinstance(value, dict):
        return value
    value = {name: _translated(member, words) for name, member in value.items()}
    for text, code, details in _WORDED:
        if details in value and isinstance(value.get(text), str):  # in a schema it is a dict
            with suppress(KeyError):  # it stays in English
                value[text] = words.sentence(value[code], value[details])
    return value


def with_signs(expression: str, language: str) -> str:
    """Arithmetic as that language writes it.

    >>> with_signs("4 × 3 ÷ 2", "pl")
    '4 · 3 : 2'
    """
    return expression if language == ENGLISH else catalogue(language).with_signs(expression)


def term(word: str, language: str) -> str:
    """One of the `terms` of a phrasebook. Any other word stays as it is."""
    return word if language == ENGLISH else catalogue(language).term(word)
