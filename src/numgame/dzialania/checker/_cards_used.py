"""Decides which numbers in a player's working are cards, and which are earlier results.

Only what the last step rests on counts. Of the readings that are legal, the one that uses the
most cards is best for the player.
"""

from itertools import permutations
from typing import NamedTuple

from numgame.dzialania.checker._parser import Side
from numgame.dzialania.checker._steps import Step, Value, literal
from numgame.dzialania.checker.verdict import Fault, Reason, written

MOST_READINGS = 10_000


class _Number(NamedTuple):
    value: Value
    position: int
    step: int
    parts: tuple["_Number", ...] = ()
    """For -3 or 8/3: the numbers that it is made of, if it is not an earlier result."""


def cards_behind(steps: list[Step], cards: list[int]) -> tuple[int, ...]:
    if len(steps) == 1:
        return cards_in(steps[0].side, cards)
    return _Reader(steps, cards).best_reading()


def cards_in(side: Side, cards: list[int]) -> tuple[int, ...]:
    """The cards of an expression that stands alone."""
    left, used = cards[:], []
    for kind, value, position in side:
        if kind == "n":
            if value not in left:
                raise _no_such_card(value, position, cards, _times_written(value, side))
            left.remove(value)
            used.append(value)
    return tuple(sorted(used))


class _Reader:
    def __init__(self, steps: list[Step], cards: list[int]) -> None:
        self._steps = steps
        self._cards = cards
        self._budget = MOST_READINGS
        self._fewest_left: tuple[int, ...] | None = None
        self._operands = [[_numbers(step.side, index)] for index, step in enumerate(steps)]
        for index, step in enumerate(steps):
            if step.may_restate:
                self._operands[index].append((_Number(step.value, step.side[0][2], index),))

    def best_reading(self) -> tuple[int, ...]:
        for numbers in self._operands[-1]:
            self._read(numbers, tuple(self._cards), frozenset())
        if self._fewest_left is None:
            raise self._first_fault()
        used = sorted(self._cards)
        for card in self._fewest_left:
            used.remove(card)
        return tuple(used)

    def _read(
        self, pending: tuple[_Number, ...], left: tuple[int, ...], spent: frozenset[int]
    ) -> None:
        if self._fewest_left == () or len(pending) > len(left):
            return
        self._budget -= 1
        if self._budget < 0:
            raise Fault(Reason.TOO_LONG, "these steps have too many readings: write fewer", 0)
        if not pending:
            if self._fewest_left is None or len(left) < len(self._fewest_left):
                self._fewest_left = left
            return
        number, rest = pending[0], pending[1:]
        for index in self._sources(number, spent):
            for numbers in self._operands[index]:
                self._read(numbers + rest, left, spent | {index})
        if number.parts:
            self._read(number.parts + rest, left, spent)
        elif number.value in left:
            place = left.index(number.value)
            self._read(rest, left[:place] + left[place + 1 :], spent)

    def _sources(self, number: _Number, spent: frozenset[int]) -> list[int]:
        """The unspent earlier steps with this result, latest first."""
        return [
            index
            for index in reversed(range(number.step))
            if self._steps[index].value == number.value and index not in spent
        ]

    def _first_fault(self) -> Fault:
        """Follow the natural reading, results before cards, until it fails."""
        pending, left, spent = list(self._operands[-1][0]), self._cards[:], frozenset[int]()
        while True:
            number = pending.pop(0)
            if sources := self._sources(number, spent):
                spent |= {sources[0]}
                pending[:0] = self._operands[sources[0]][0]
            elif number.parts:
                pending[:0] = number.parts
            elif number.value in left:
                left.remove(int(number.value))
            elif number.value not in self._cards and self._sources(number, frozenset()):
                message = f"the result {written(number.value)} is used more often than it was made"
                return Fault(Reason.RESULT_REUSED, message, number.position)
            else:
                uses = sum(card == number.value for card in self._cards) + 1
                return _no_such_card(number.value, number.position, self._cards, uses)


def _numbers(side: Side, step: int) -> tuple[_Number, ...]:
    # Each entry: where a sub-expression starts in the postfix order, and its numbers.
    stack: list[tuple[int, tuple[_Number, ...]]] = []
    for index, (kind, value, position) in enumerate(side):
        if kind == "n":
            stack.append((index, (_Number(value, position, step),)))
            continue
        start, numbers = stack.pop()
        if kind not in ("!", "neg"):
            start, before = stack.pop()
            numbers = before + numbers
        if (whole := literal(side[start : index + 1])) is not None:
            numbers = (_Number(whole, numbers[0].position, step, numbers),)
        stack.append((start, numbers))
    return stack[0][1]


def _times_written(value: Value, side: Side) -> int:
    return sum(kind == "n" and number == value for kind, number, _ in side)


def _no_such_card(value: Value, position: int, cards: list[int], uses: int) -> Fault:
    if dealt := sum(card == value for card in cards):
        times = "twice" if uses == 2 else f"{uses} times"
        has = "one" if dealt == 1 else dealt
        message = f"card {value} is used {times}, but the deal has {has}"
        return Fault(Reason.CARD_OVERUSED, message, position)
    message = f"{written(value)} was not dealt: the cards are {' '.join(map(str, cards))}"
    parts = [card for card in set(cards) if str(card) in written(value)]
    parts = [card for card in parts[:12] for _ in range(min(3, cards.count(card)))]
    for count in (2, 3):
        if any(
            "".join(map(str, joined)) == written(value) for joined in permutations(parts, count)
        ):
            return Fault(Reason.NOT_DEALT, f"{message}, and cards may not be joined", position)
    return Fault(Reason.NOT_DEALT, message, position)
