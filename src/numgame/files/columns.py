"""Reads the deal in a row, from the columns that the user chose or that their names tell."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from dice.support.errors import InputValueError
from numgame.dzialania.rules import Rules
from numgame.files.deal_cells import cards_and_target, read_cards, read_whole
from numgame.files.headings import Layout, layout_of
from numgame.files.paths import Path, at, column_named, key_of, listed, paths_in

_BEFORE_TARGET = re.compile(r"->|→|=>?|:|\btarget\b:?", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"\s*[0-9]+(?:\.0+)?\s*")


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
        chosen = tuple(
            None if name is None else column_named(name, row)
            for name in (self.cards, self.target, self.answer)
        )
        layout, twins = layout_of(tuple(paths_in(row, False)), chosen, self.extracts)
        if not layout.cards or layout.has_whole_deals or layout.target is None:
            layout, twins = layout_of(tuple(paths_in(row, True)), chosen, self.extracts)
        for field, (first, *others) in twins:
            same = row[first[0]] is not None and all(at(row, p) == at(row, first) for p in others)
            if not same and (field != "answer" or self.needs_answer):
                names = listed(".".join(path) for path in (first, *others))
                raise InputValueError(
                    f"more than one column could be the {field}: {names}; "
                    f"choose with --{field}-column"
                )
        return layout

    def with_target_from(self, rows: Sequence[Mapping[str, Any]], layout: Layout) -> "Columns":
        """Some data sets have the target in `output`, and others steps. Bare numbers tell."""
        if layout.target is not None or layout.result is None:
            return self
        cells = [cell for row in rows if (cell := at(row, layout.result)) not in (None, "")]
        are_bare = bool(cells) and all(_BARE_NUMBER.fullmatch(str(cell)) for cell in cells)
        is_pupils = self.needs_answer and layout.answer == layout.result
        if is_pupils and key_of(layout.result[-1]) == "answer":
            return self
        if are_bare and (layout.has_whole_deals or self.usual_target is None):
            return replace(self, target=".".join(layout.result))
        return self

    def holds_target(self, layout: Layout) -> bool:
        """Whether the target may follow the cards in their column."""
        if layout.target is not None:
            return layout.cards == (layout.target,)
        return layout.has_whole_deals

    def deal(self, row: Mapping[str, Any], layout: Layout) -> tuple[list[Any], Any]:
        """The cards and the target. Whoever uses them checks their range."""
        if not layout.cards:
            raise InputValueError(f"the cards are missing; the columns are {listed(row)}")
        cells = _filled(row, layout.cards)
        if not cells:
            raise InputValueError("the cards are missing")
        if layout.more_cards and str(cells[0]).isalnum():
            cells += _filled(row, layout.more_cards)
        cards = cells if len(cells) > 1 or len(layout.cards) > 1 else cells[0]
        target = at(row, layout.target)
        if pair := cards_and_target(cards):
            cards, target = pair if layout.target in (None, *layout.cards) else (pair[0], target)
        elif self.holds_target(layout):
            return self._cards_then_target(cards, layout.target is not None)
        if target in (None, "") and (target := self.usual_target) is None:
            raise InputValueError("the target is missing")
        return read_cards(cards, self.rules), read_whole("the target", target)

    def _cards_then_target(self, cell: Any, is_sure: bool) -> tuple[list[Any], Any]:
        if isinstance(cell, str) and len(parts := _BEFORE_TARGET.split(cell)) == 2:
            return read_cards(parts[0], self.rules), read_whole("the target", parts[1])
        numbers, usual = read_cards(cell, self.rules), self.usual_target
        if not isinstance(numbers, list) or len(numbers) < 2:
            raise InputValueError("give the cards and then the target")
        extra = len(numbers) - self.rules.hand_size
        if is_sure or usual is None or (extra and numbers[-1] == usual):
            return numbers[:-1], numbers[-1]
        if extra == 1:
            raise InputValueError(f"{numbers[-1]} could be a card or the target: add a header")
        return numbers, usual


def _filled(row: Mapping[str, Any], paths: Sequence[Path]) -> list[Any]:
    return [cell for path in paths if (cell := at(row, path)) not in (None, "")]
