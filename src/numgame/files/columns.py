"""Which columns of a row hold the cards, the target and the answer, and what they say."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from dice.support.checks import shown
from dice.support.errors import InputValueError
from dice.support.typed_numbers import read_number
from numgame.dzialania.rules import Rules, faces
from numgame.files.typed_cards import read_typed_cards

_COMPLETIONS = "completion response generation generatedtext modeloutput modelresponse prediction"
# For each field, its names from the surest down. Two equally sure columns leave it in doubt.
_NAMES = {
    "cards": ("cards", "numbers nums hand karty", "puzzles puzzle liczby digits"),
    "target": ("target", "cel", "goal targetnumber targetvalue"),
    "answer": (
        "answer",
        "expression solution odpowiedź",
        f"odpowiedz odp rozwiązanie rozwiazanie działanie equation modelanswer {_COMPLETIONS}",
        "output",
        "referenceanswer solutions steps messages",
    ),
    "id": ("id", "name player", "pupil student uczeń uczen imięinazwisko nazwisko imię model"),
}
_EXTRACTED = (_COMPLETIONS, "output", *_NAMES["answer"])
_WHOLE_DEALS = ("input", "deal")  # these may hold the target after the cards
_ONE_CARD = re.compile(r"(?:card|karta|c|n|num|number|liczba)[0-9]{1,2}")
_BEFORE_TARGET = re.compile(r"->|→|=>?|:|\btarget\b:?", re.IGNORECASE)
_DEEPEST = 4

Path = tuple[str, ...]


class Layout(NamedTuple):
    cards: tuple[Path, ...]
    """One column, or one for each card."""
    target: Path | None
    answer: Path | None
    id: Path | None
    other_answers: tuple[Path, ...]


@dataclass(frozen=True)
class Columns:
    """What the user said of a file: a name, a dotted path or a position for some columns."""

    rules: Rules
    default_target: int | None = None
    cards: str | None = None
    target: str | None = None
    answer: str | None = None
    needs_answer: bool = False
    extracts: bool = False

    @property
    def usual_target(self) -> int | None:
        only = self.rules.targets[0] if len(self.rules.targets) == 1 else None
        return only if self.default_target is None else self.default_target

    def find(self, row: Mapping[str, Any]) -> Layout:
        """Raises ValueError if a column is in doubt, or a chosen one is not there."""
        paths = tuple(_paths(row, ()))
        chosen = tuple(
            None if name is None else column_named(name, row)
            for name in (self.cards, self.target, self.answer)
        )
        layout, twins = _layout(paths, chosen, self.extracts)
        for field, (first, *others) in twins:
            same = row[first[0]] is not None and all(at(row, p) == at(row, first) for p in others)
            if not same and (field != "answer" or self.needs_answer):
                names = listed(".".join(path) for path in (first, *others))
                raise InputValueError(
                    f"more than one column could be the {field}: {names}; "
                    f"choose with --{field}-column"
                )
        return layout

    def holds_target(self, layout: Layout) -> bool:
        """Whether the target may follow the cards in their column."""
        if layout.target is not None:
            return layout.cards == (layout.target,)
        return len(layout.cards) == 1 and key_of(layout.cards[0][-1]) in _WHOLE_DEALS

    def deal(self, row: Mapping[str, Any], layout: Layout) -> tuple[list[Any], Any]:
        """The cards and the target. Whoever uses them checks their range."""
        if not layout.cards:
            raise InputValueError(f"the cards are missing; the columns are {listed(row)}")
        cells = [cell for path in layout.cards if (cell := at(row, path)) not in (None, "")]
        if not cells:
            raise InputValueError("the cards are missing")
        cards = cells[0] if len(layout.cards) == 1 else cells
        if self.holds_target(layout):
            return self._cards_then_target(cards, layout.target is not None)
        target = at(row, layout.target)
        if target in (None, "") and (target := self.usual_target) is None:
            raise InputValueError("the target is missing")
        return read_cards(cards, self.rules), _number("the target", target)

    def _cards_then_target(self, cell: Any, is_sure: bool) -> tuple[list[Any], Any]:
        if isinstance(cell, str) and len(parts := _BEFORE_TARGET.split(cell)) == 2:
            return read_cards(parts[0], self.rules), _number("the target", parts[1])
        numbers, usual = read_cards(cell, self.rules), self.usual_target
        if not isinstance(numbers, list) or len(numbers) < 2:
            raise InputValueError("give the cards and then the target")
        extra = len(numbers) - self.rules.hand_size
        if is_sure or usual is None or (extra and numbers[-1] == usual):
            return numbers[:-1], numbers[-1]
        if extra == 1:
            raise InputValueError(f"{numbers[-1]} could be a card or the target: add a header")
        return numbers, usual


def read_cards(cards: Any, rules: Rules) -> Any:
    """From text or a list. Anything else is left for the check of arguments to name."""
    if isinstance(cards, list | tuple):
        letters = faces(rules)
        return [
            letters.get(card.strip().upper()) or read_number("a card", card)
            if isinstance(card, str)
            else _number("a card", card)
            for card in cards
        ]
    return read_typed_cards(cards, rules) if isinstance(cards, str) else cards


def _number(name: str, value: object) -> object:
    if isinstance(value, float) and value.is_integer():  # JSON has one kind of number
        return int(value)
    return read_number(name, value) if isinstance(value, str) else value


def answer_text(answer: Any) -> Any:
    """A list of steps as lines, and a chat as its last reply."""
    parts = [answer] if isinstance(answer, Mapping) else answer
    if not isinstance(parts, list | tuple):
        return answer
    if all(isinstance(part, str) for part in parts):
        return "\n".join(parts)
    if not all(isinstance(part, Mapping) for part in parts):
        return answer
    if any("role" in part for part in parts):
        replies = [part.get("content") for part in parts if part.get("role") == "assistant"]
    else:
        replies = [part.get("content", part.get("text")) for part in parts]
    last = replies[-1] if replies else None
    if isinstance(last, list):
        return "\n".join(str(part.get("text") or "") for part in last if isinstance(part, Mapping))
    return last


def parsed(value: Any) -> Any:
    """A cell that holds a JSON object or array, as that."""
    if isinstance(value, str) and value.lstrip()[:1] in ("{", "["):
        try:
            return json.loads(value)
        except (ValueError, RecursionError):
            return value
    return value


def at(row: Any, path: Path | None) -> Any:
    if path is None:
        return None
    for name in path:
        row = parsed(row)
        if isinstance(row, list) and 1 <= (position := position_of(name)) <= len(row):
            row = row[position - 1]
        else:
            row = row.get(name) if isinstance(row, Mapping) else None
    return row.tolist() if hasattr(row, "tolist") else row


def position_of(name: str | None) -> int:
    """The position from 1 that a column's name gives, or 0 if it is no number."""
    return int(name[:9]) if name and name.isdecimal() else 0


def key_of(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", name).lower())


def listed(names: Iterable[str]) -> str:
    found = [shown(name) for name in names]
    return ", ".join(found[:30]) + (", …" if len(found) > 30 else "")


def column_named(name: str, row: Mapping[str, Any]) -> Path:
    """By its name, its position from 1, or a dotted path into it."""
    if name in row:
        return (name,)
    if 1 <= (position := position_of(name)) <= len(row):
        return (list(row)[position - 1],)
    for first, *rest in ([name], name.split(".")):
        for column in row:
            if key_of(column) == key_of(first):
                return column, *rest
    raise InputValueError(f"there is no column {shown(name)}; the columns are {listed(row)}")


def _paths(row: Mapping[str, Any], above: Path) -> Iterator[Path]:
    for name, value in row.items():
        if isinstance(value, Mapping) and len(above) < _DEEPEST:
            yield from _paths(value, (*above, str(name)))
        else:
            yield (*above, str(name))


@lru_cache(maxsize=16)
def _layout(
    paths: tuple[Path, ...], chosen: tuple[Path | None, ...], extracts: bool
) -> tuple[Layout, list[tuple[str, list[Path]]]]:
    names = _NAMES | {"cards": (*_NAMES["cards"], " ".join(_WHOLE_DEALS))}
    names |= {"answer": _EXTRACTED} if extracts else {}
    keys = {path: key_of(path[-1]) for path in paths if path not in chosen}
    singles = [path for path, key in keys.items() if _ONE_CARD.fullmatch(key) and len(path) == 1]
    found: dict[str, list[Path]] = {}
    twins = []
    for field, given in zip(names, (*chosen, None), strict=True):
        ranks = {
            path: (key in _WHOLE_DEALS, len(path), rank)
            for rank, listing in reversed(list(enumerate(names[field])))
            for path, key in keys.items()
            if key in listing.split()
        }
        found[field] = [given] if given else sorted(ranks, key=lambda path: ranks[path])
        best = [path for path in found[field] if given or ranks[path] == ranks[found[field][0]]]
        if field == "cards" and not given and best and ranks[best[0]][2] < 2:
            best, singles = best + singles[:1], []
        if len(best) > 1 and field != "id":
            twins.append((field, best))
    cards = singles if singles and not chosen[0] else found["cards"][:1]
    target, answer, id = (next(iter(found[name]), None) for name in ("target", "answer", "id"))
    return Layout(tuple(cards), target, answer, id, tuple(found["answer"][1:])), twins
