"""The gettext catalogues in dice/locale, and the sentences that a code and its values make there.

Only a language other than English loads Babel.
"""

import os
from collections.abc import Mapping
from functools import cache
from typing import Any

ENGLISH = "en"
FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "locale")

_AS_TYPED = frozenset(["who", "name", "names", "title", "piece", "given", "value"])
"""The values that hold a person's own text, whose signs stay as they are."""


@cache
def languages() -> tuple[str, ...]:
    """The codes, English first."""
    return ENGLISH, *sorted(name for name in os.listdir(FOLDER) if not name.startswith("."))


class Catalogue:
    """One language. A phrase is found by its key, and a text of the page by its English."""

    def __init__(self, language: str) -> None:
        from gettext import c2py
        from string import Formatter

        from babel import Locale, numbers
        from babel.messages.pofile import read_po

        self.locale, self._parse = Locale.parse(language), Formatter().parse
        self._by_key: dict[str, Any] = {}
        self._by_english: dict[str, Any] = {}
        for file in os.scandir(os.path.join(FOLDER, language)):
            if file.name.endswith(".po"):
                with open(file, "rb") as stream:
                    area = read_po(stream)
                self._form_for = c2py(area.plural_expr)
                for message in area:
                    self._add(message)
        self.signs = {"×": self.term("×"), "÷": self.term("÷")}
        self._signs = str.maketrans(self.signs)
        group, self.point = numbers.get_group_symbol(language), numbers.get_decimal_symbol(language)
        self._separators = str.maketrans({",": group, ".": self.point})

    def _add(self, message: Any) -> None:
        forms = message.string if message.pluralizable else [message.string]
        if message.id and all(forms) and not message.fuzzy:
            if message.context:
                self._by_key[message.context] = message.string
            else:
                english = message.id[0] if message.pluralizable else message.id
                self._by_english[english] = message.string

    def sentence(self, code: str, details: Mapping[str, Any]) -> str:
        """Raises `KeyError` if it, or a phrase among its values, has no translation."""
        template, parts = self._by_key[details.get("phrase", code)], []
        if not isinstance(template, str):
            template = template[self._form_for(abs(details["count"]))]
        for text, name, spec, conversion in self._parse(template):
            parts.append(text)
            if name is not None:
                parts.append(self._field(name, details[name], spec or "", conversion))
        return "".join(parts)

    def _field(self, name: str, value: Any, spec: str, conversion: str | None) -> str:
        if isinstance(value, dict):
            return self.sentence(value["code"], value["details"])
        if isinstance(value, list):
            return (spec or " ").join(self._field(name, each, "", conversion) for each in value)
        if isinstance(value, int | float):
            return format(value, spec).translate(self._separators)
        if conversion:
            value = self.term(value) if conversion == "t" else repr(value)
        text = format(value, spec)
        return text if name in _AS_TYPED else self.with_signs(text)

    def term(self, word: str) -> str:
        """A word that has no entry, such as the name of a table's own die, stays as it is."""
        return str(self._by_key.get(f"term.{word}", word))

    def with_signs(self, text: str) -> str:
        return text.translate(self._signs)

    def page_texts(self) -> dict[str, str | dict[str, str]]:
        """By their English. Plurals are under the categories that `Intl.PluralRules` gives."""
        forms = {self.locale.plural_form(count): self._form_for(count) for count in range(200)}
        return {
            english: text if isinstance(text, str) else {name: text[i] for name, i in forms.items()}
            for english, text in self._by_english.items()
        }


catalogue = cache(Catalogue)
