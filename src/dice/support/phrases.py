"""Sentences that are made from a code and its values, so that a frontend can word them itself."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from dice.support.catalogues import ENGLISH, catalogue

Template = str | tuple[str, str]
"""For `str.format`. A pair is the singular and the plural, chosen by the value `count`.

A list is joined by its format, or else by spaces: "{dice}" gives "1 5", "{names:, }" gives "a, b".
A translation may write "{die!t}", to look the value up among the `terms`.
"""

PHRASEBOOKS: list["Phrasebook"] = []
"""Every one that has been loaded. A key has the same template in all that hold it."""


class Phrase(NamedTuple):
    """`str` makes the sentence, so a phrase that nobody reads costs next to nothing."""

    key: str
    """The code; where one code has several sentences, "code.case"."""
    template: Template
    values: Mapping[str, Any]
    """JSON values, or other phrases."""

    @property
    def code(self) -> str:
        return self.key.partition(".")[0]

    @property
    def details(self) -> dict[str, Any]:
        return self.details_under(self.code)

    def details_under(self, code: str) -> dict[str, Any]:
        """The values as JSON. Unless `code` is the template's key, "phrase" names that."""
        details = {name: _as_json(value) for name, value in self.values.items()}
        return details if code == self.key else {"phrase": self.key, **details}

    def say(self, language: str) -> str:
        """The sentence in a checked language, or in English if that has no translation of it."""
        if language != ENGLISH:
            try:
                return catalogue(language).sentence(self.code, self.details)
            except KeyError:
                pass
        return str(self)

    def __str__(self) -> str:
        _, template, values = self
        if not isinstance(template, str):
            template = template[values["count"] != 1]
        for name, value in values.items():
            if type(value) is list or type(value) is tuple:
                values = {**values, name: _Joined(value)}
        return template.format_map(values)


Words = Phrase | str


class Phrasebook:
    """All the sentences of one area, by key. Calling it gives a `Phrase`.

    >>> phrase = Phrasebook({"example.dice": ("{count} die: {faces}", "{count} dice: {faces}")})
    >>> rolled = phrase("example.dice", count=2, faces=[1, 5])
    >>> str(rolled), rolled.code, rolled.details
    ('2 dice: 1 5', 'example', {'phrase': 'example.dice', 'count': 2, 'faces': [1, 5]})
    """

    def __init__(self, templates: Mapping[str, Template]) -> None:
        self.templates = templates
        PHRASEBOOKS.append(self)

    def __call__(self, key: str, /, **values: Any) -> Phrase:
        return tuple.__new__(Phrase, (key, self.templates[key], values))


def as_phrase(words: Words) -> Phrase:
    """Plain text, as from a game that is not ours, is a phrase with the code "text"."""
    return words if isinstance(words, Phrase) else _phrase("text", text=words)


def terms(*words: str) -> dict[str, str]:
    """For a phrasebook: words that stand in sentences as plain values, and can be translated."""
    return {f"term.{word}": word for word in words}


def said(words: Words, language: str) -> str:
    """Plain text stays as it is."""
    return words if isinstance(words, str) else words.say(language)


class _Joined:
    def __init__(self, members: Iterable[object]) -> None:
        self._members = members

    def __format__(self, separator: str) -> str:
        return (separator or " ").join(map(str, self._members))


def _as_json(value: object) -> object:
    if isinstance(value, Phrase):
        return {"code": value.code, "details": value.details}
    return list(map(_as_json, value)) if isinstance(value, list | tuple) else value


_phrase = Phrasebook({"text": "{text}", **terms("×", "÷")})
