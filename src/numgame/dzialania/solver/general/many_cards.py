"""Deals of many cards, which have so many answers that a random try soon finds one.

A try takes cards off a large target, joins cards at random until six values are left, and gives
those to an exhaustive search. Its steps are whole, so its answer is legal under any wider rules.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import permutations
from operator import attrgetter
from random import Random
from typing import NamedTuple, cast

from numgame.dzialania._core.expression import Calculator, Expression, ForbiddenStep
from numgame.dzialania.limits import LARGEST_CARD, LARGEST_TARGET
from numgame.dzialania.rules import Rules
from numgame.dzialania.solver.general.in_order import step_writer

SEARCHED = 6
_USUAL_TARGET = 3_000  # six values reach most targets up to here
_USUAL_VALUE = 100  # and do it best if they are no larger than this

_value = cast(Callable[[Expression], int], attrgetter("value"))


class Try(NamedTuple):
    """A small deal whose answer is one to the large deal."""

    pieces: list[Expression]
    target: int
    last_steps: list[tuple[str, Expression]]
    """They take the small deal's target to the large one's, from the last of them to the first."""

    @property
    def cards(self) -> list[int]:
        return list(map(_value, self.pieces))


class ManyCards:
    """The same deal always gets the same tries."""

    def __init__(self, rules: Rules) -> None:
        """For rules of whole steps."""
        self._rules, self._calculator = rules, Calculator(rules)
        self._write = step_writer(self._calculator, rules.in_order)

    def tries(self, cards: Sequence[int], target: int, count: int) -> Iterator[Try]:
        dealt, draw = list(map(self._calculator.card, cards)), Random(0).random
        for number in range(count if len(cards) > SEARCHED else 1):
            with suppress(ForbiddenStep):
                pieces = dealt[:]
                goal, last_steps = self._take_off(pieces, target, draw)
                while len(pieces) > SEARCHED:
                    if self._rules.all_cards == "optional" and draw() > number / 16:
                        del pieces[int(draw() * len(pieces))]  # short answers first
                    elif self._rules.in_order:
                        self._join_neighbours(pieces, goal, draw)
                    else:
                        self._join_any(pieces, goal, draw)
                if max(map(_value, pieces)) <= LARGEST_TARGET:
                    yield Try(pieces, goal, last_steps)

    def answer(self, tried: Try, found: Expression) -> Expression | None:
        """Put the pieces in place of the small deal's cards. None if that passes `max_value`."""
        left, step = tried.pieces[:], self._write

        def filled(part: Expression) -> Expression:
            if part.operator is not None:
                return step(part.operator, *map(filled, part.operands))
            place = list(map(_value, left)).index(_value(part))
            piece = left[place]
            del left[0 if self._rules.in_order else place : place + 1]
            return piece

        try:
            answer = filled(found)
            for sign, piece in reversed(tried.last_steps):
                answer = step(sign, answer, piece)
        except ForbiddenStep:
            return None
        return self._calculator.tidy(answer)

    def _take_off(
        self, pieces: list[Expression], target: int, draw: Callable[[], float]
    ) -> tuple[int, list[tuple[str, Expression]]]:
        """Write the target as (smaller target) × card ± card, for as long as it is large."""
        steps: list[tuple[str, Expression]] = []
        may = self._rules.multiply and not self._rules.in_order
        while may and target > _USUAL_TARGET and len(pieces) > SEARCHED:
            cards = list(map(_value, pieces))
            choices = [
                (draw() * cards[factor], factor, rest, sign)
                for factor, rest in permutations(range(min(len(cards), 16)), 2)
                for sign in (1, -1)
                if 1 < cards[factor] < target > cards[rest]
                and (target - sign * cards[rest]) % cards[factor] == 0
            ]
            if not choices:
                break
            _, factor, rest, sign = max(choices)
            target = (target - sign * cards[rest]) // cards[factor]
            steps += ("+" if sign > 0 else "-", pieces[rest]), ("*", pieces[factor])
            del pieces[max(factor, rest)], pieces[min(factor, rest)]
        return target, steps

    def _join_any(self, pieces: list[Expression], target: int, draw: Callable[[], float]) -> None:
        pieces.sort(key=_value)
        largest = self._largest(target)
        # Large values shrink fastest by the differences of the largest.
        low = len(pieces) - 4 if _value(pieces[-1]) > 3 * largest else 0
        a = pieces.pop(low + int(draw() * (len(pieces) - low)))
        b = pieces.pop(low + int(draw() * (len(pieces) - low)))
        if _value(a) < _value(b):
            a, b = b, a
        adds = _value(a) + _value(b) <= largest and draw() < 0.7
        pieces.append(self._write("+" if adds else "-", a, b))

    def _join_neighbours(
        self, pieces: list[Expression], target: int, draw: Callable[[], float]
    ) -> None:
        place = int(draw() * (len(pieces) - 1))
        a, b = map(_value, pieces[place : place + 2])
        sign = "-" if a >= b and (a + b > self._largest(target) or draw() < 0.3) else "+"
        if self._rules.multiply and a * b * _USUAL_VALUE < target and draw() < 0.3:
            sign = "*"
        pieces[place : place + 2] = [self._write(sign, *pieces[place : place + 2])]

    def _largest(self, target: int) -> int:
        """The size at which six values are likeliest to make the target."""
        wanted = target // _USUAL_TARGET if self._rules.multiply else target // 2
        return min(max(_USUAL_VALUE, wanted), self._rules.max_value or LARGEST_CARD, LARGEST_CARD)
