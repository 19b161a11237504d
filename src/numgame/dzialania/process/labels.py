"""Says of each written step whether it is legal, and whether the puzzle can still be won."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, SupportsIndex

from dice.support.phrases import Phrase
from numgame.dzialania.checker.working import steps_in
from numgame.dzialania.rules import DZIALANIA, Rules, checked_cards, checked_rules, checked_target
from numgame.dzialania.solver.states import is_solvable


@dataclass(frozen=True, slots=True)
class Step:
    """One step of a written answer, with its labels."""

    text: str
    legal: bool
    remaining: tuple[int | Fraction, ...]
    """The unused cards and results after it. An illegal step changes nothing."""
    solvable: bool | None
    """Whether the target can still be made. False for an illegal step, and None if the values
    are too many to settle."""
    message: str = ""
    """Why the step is illegal."""
    phrase: Phrase | None = field(default=None, compare=False, repr=False)
    """The message, for wording in another language."""

    def to_json(self) -> dict[str, Any]:
        """Plain JSON values. Each of `remaining` is text, such as "8/3"."""
        return {
            "text": self.text,
            "legal": self.legal,
            "remaining": list(map(str, self.remaining)),
            "solvable": self.solvable,
            "message": self.message,
        }


def label_steps(
    text: str | None,
    cards: Iterable[SupportsIndex],
    target: SupportsIndex,
    rules: Rules | str = DZIALANIA,
) -> list[Step]:
    """Each step of a written answer, or of one expression in the order of its evaluation.

    The text is read as `check` reads it, and may be unfinished. The first step that is not
    `solvable` is the one that lost the puzzle.

    >>> steps = label_steps("(7 - 3 + 2) * 3", [7, 3, 2, 3], 24, "twenty_four")
    >>> [(step.text, step.solvable) for step in steps]
    [('7 - 3 = 4', True), ('4 + 2 = 6', False), ('6 * 3 = 18', False)]
    """
    rules = checked_rules(rules)
    cards, target = checked_cards(cards, rules), checked_target(target)
    steps = []
    for step in steps_in(text, cards, target, rules):
        is_lost = not step.legal or (step.skips_cards and rules.all_cards != "optional")
        solvable = not is_lost and is_solvable(step.remaining, target, rules)
        message = str(step.fault or "")
        steps.append(Step(step.text, step.legal, step.remaining, solvable, message, step.fault))
    return steps
