"""What a screen offers if its game can be followed with real dice."""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol, runtime_checkable

from dice.support.checks import shown
from dice.support.errors import InputValueError
from dice.support.phrases import Phrasebook, Words
from dice.table.protocol import Action

_phrase = Phrasebook({"type_a_name": "{given} names no one player: type one of {names:, }"})


@runtime_checkable
class RealDiceScreen(Protocol):
    def ask_table(self, view: Any) -> Iterator[Words]:
        """What the table must report now."""

    def is_report(self, text: str) -> bool:
        """Whether this, typed in place of a seat's move, is for the table."""

    def read_table(self, text: str, view: Any) -> Action:
        """The table's action that was typed."""


def seat_named(text: str, names: Sequence[str]) -> int:
    """From a whole name, or from a start that only one name has."""
    typed, known = text.strip().casefold(), [name.casefold() for name in names]
    if typed in known:
        return known.index(typed)
    if len(seats := [seat for seat, name in enumerate(known) if name.startswith(typed)]) != 1:
        raise InputValueError(_phrase("type_a_name", given=shown(text), names=list(names)))
    return seats[0]
