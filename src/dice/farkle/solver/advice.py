"""The moves of one roll, ranked by what a solver says of them."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, Literal

from dice.farkle._core.turn_rules import Rulebook
from dice.farkle.loadout import Loadout, Roll
from dice.farkle.rules import points_unit
from dice.farkle.scoring import Keep
from dice.support.checks import whole
from dice.support.presets import settle
from dice.support.text import spaced

FORBIDDEN = -sys.float_info.max
MOST_BONUSES = 50

Standing = tuple[int, bool, int]
"""A score in units, whether the player has opened, and their farkles towards the penalty."""

Worth = Callable[[int, int, int], tuple[float, float]]
"""Of banking and of rolling after a keep, from (the turn's units, hand left, bonuses)."""


@dataclass(frozen=True)
class Advice:
    """One legal move: the dice to keep, and whether to bank or roll."""

    keep: Keep
    action: Literal["bank", "roll"]
    value: float
    """Expected points for a turn strategy, or the chance to win for a solved game."""
    places: tuple[int, ...] = ()
    """Where the dice differ: those of the kept ones in the loadout, from 0."""

    def __str__(self) -> str:
        which = f" (places {spaced(self.places)})" if self.places else ""
        return f"keep {spaced(self.keep.dice)}{which} and {self.action}: {self.value:.6g}"

    def __setstate__(self, state: Any) -> None:
        # The first release stored a list of three.
        names = (field.name for field in fields(self))
        settle(self, **state if isinstance(state, dict) else dict(zip(names, state, strict=False)))


def checked_bonuses(bonuses: object) -> int:
    return whole("bonuses", bonuses, 0, MOST_BONUSES)


def ranked(
    loadout: Loadout, roll: Roll, standing: Standing, held: int, bonuses: int, worth: Worth
) -> tuple[Advice, ...]:
    unit = points_unit(loadout.rules)
    book, advice = Rulebook(loadout.rules, unit), []
    for keep, places, left, is_hot in () if loadout.wins_outright(roll) else loadout.choices(roll):
        points, won, may_bank, _ = book.after_keep(
            standing, held, bonuses, len(roll.faces), keep.points // unit, is_hot
        )
        bank, roll_on = worth(points, loadout.hand(left), won)
        if may_bank:
            advice.append(Advice(keep, "bank", bank, places))
        advice.append(Advice(keep, "roll", roll_on, places))
    # Rounding must not put a roll that cannot fail before the bank that it leads to.
    return tuple(sorted(advice, key=lambda move: (-float(f"{move.value:.13g}"), move.action)))
