"""The moves of one roll, ranked by what a solver says of them."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, Literal, NamedTuple

from dice.farkle._core.turn_rules import Rulebook
from dice.farkle.limits import MOST_BONUSES
from dice.farkle.loadout import Choice, Loadout, Roll
from dice.farkle.rules import points_unit
from dice.farkle.scoring import Keep
from dice.farkle.solver.position import Standing
from dice.support.checks import whole
from dice.support.flat import FlatResult
from dice.support.presets import settle
from dice.support.text import spaced

FORBIDDEN = -sys.float_info.max

Worth = Callable[[int, int, int], tuple[float, float]]
"""Of banking and of rolling after a keep, from (the turn's units, hand left, bonuses)."""


@dataclass(frozen=True)
class Advice(FlatResult):
    """One legal move: the dice to keep, and whether to bank or roll."""

    keep: Keep
    action: Literal["bank", "roll"]
    value: float
    """Expected points for a turn strategy, or the chance to win for a solved game."""
    places: tuple[int, ...] = ()
    """Where the dice differ: those of the kept ones in the loadout, from 0."""

    _columns = "keep.dice keep.points action value places"

    def __str__(self) -> str:
        which = f" (places {spaced(self.places)})" if self.places else ""
        return f"keep {spaced(self.keep.dice)}{which} and {self.action}: {self.value:.6g}"

    def __setstate__(self, state: Any) -> None:
        # The first release stored a list of three.
        names = (field.name for field in fields(self))
        settle(self, **state if isinstance(state, dict) else dict(zip(names, state, strict=False)))


class Move(NamedTuple):
    """An `Advice` with all that the coach says of it."""

    choice: Choice
    action: Literal["bank", "roll"]
    value: float
    units: int
    """The turn's, after the keep."""
    overshoots: bool


def checked_bonuses(bonuses: object) -> int:
    return whole("bonuses", bonuses, 0, MOST_BONUSES)


def ranked(
    loadout: Loadout, roll: Roll, standing: Standing, held: int, bonuses: int, worth: Worth
) -> list[Move]:
    unit = points_unit(loadout.rules)
    book, moves = Rulebook(loadout.rules, unit), []
    for choice in () if loadout.wins_outright(roll) else loadout.choices(roll):
        units, won, may_bank, overshoots = book.after_keep(
            standing, held, bonuses, len(roll.faces), choice.keep.points // unit, choice.is_hot
        )
        bank, roll_on = worth(units, loadout.hand(choice.left), won)
        if may_bank:
            moves.append(Move(choice, "bank", bank, units, False))
        moves.append(Move(choice, "roll", roll_on, units, overshoots))
    # Rounding must not put a roll that cannot fail before the bank that it leads to.
    return sorted(moves, key=lambda move: (-float(f"{move.value:.13g}"), move.action))


def as_advice(moves: list[Move]) -> tuple[Advice, ...]:
    return tuple(Advice(m.choice.keep, m.action, m.value, m.choice.places) for m in moves)
