"""Decides which numbers in a player's working are cards, and which are earlier results.

Only what the last step rests on counts. Of the readings that are legal, the one that uses the
most cards is best for the player.

A step may leave its result unstated, as in "75 × 9; 675 + 5". But in "30 + 12; 30 − 12; 42" the
player has left it to us to find the step that makes 42. So the unstated steps that a reading uses
must be the last ones: once one is used, no later one may lead nowhere.
"""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from numgame.dzialania._core.expression import Calculator, ForbiddenStep
from numgame.dzialania.checker._parser import Side
from numgame.dzialania.checker._steps import UNARY, Step, Value, forbidden, literal, step_text
from numgame.dzialania.checker.limits import MOST_READINGS
from numgame.dzialania.checker.verdict import Fault
from numgame.dzialania.checker.wording import phrase, written
from numgame.dzialania.limits import LARGEST_CARD
from numgame.dzialania.rules import Rules

Cards = tuple[int, ...]

_LONGEST_CARD = len(str(LARGEST_CARD))


class _Number(NamedTuple):
    value: Value
    position: int
    step: int
    digits: str = ""
    parts: tuple["_Number", ...] = ()
    """For -3 or 8/3: the numbers that it is made of, if it is not an earlier result."""


def cards_behind(steps: list[Step], cards: list[int], rules: Rules) -> Cards:
    """Sorted."""
    reader = _Reader(steps, cards, rules)
    if (used := reader.best_reading(rules.in_order)) is not None:
        return tuple(sorted(used))
    fault = reader.first_fault()
    if rules.in_order:
        if reader.best_reading(in_order=False) is not None:
            raise Fault(phrase("out_of_order", cards=cards), fault.args[1])
        fault = reader.first_fault()
    raise fault


class _Reader:
    def __init__(self, steps: list[Step], cards: list[int], rules: Rules) -> None:
        self._steps, self._cards, self._rules = steps, cards, rules
        self._unstated = [index for index, step in enumerate(steps[:-1]) if not step.is_stated]
        self._calculator = Calculator(rules) if rules.join or rules.decimal_point else None
        self._refusal: Fault | None = None
        self._operands = [[_numbers(step.side, index)] for index, step in enumerate(steps)]
        for index, step in enumerate(steps):
            if step.may_restate:
                self._operands[index].append((_Number(step.value, step.side[0].position, index),))

    def best_reading(self, in_order: bool) -> Cards | None:
        self._in_order, self._budget = in_order, MOST_READINGS
        self._best: Cards | None = None
        for numbers in self._operands[-1]:
            self._read(numbers, (), tuple(self._cards), frozenset())
        if self._best is None and self._budget < 0:
            raise Fault(phrase("too_long.readings"), 0)
        return self._best

    def _read(
        self, pending: tuple[_Number, ...], used: Cards, left: Cards, spent: frozenset[int]
    ) -> None:
        most = -1 if self._best is None else len(self._best)
        if len(used) + len(left) <= most or len(pending) > len(left) or self._budget < 0:
            return
        self._budget -= 1
        if not pending:
            if len(used) > most and self._dead_guess(spent) is None:
                self._best = used
            return
        number, rest = pending[0], pending[1:]
        for index in self._sources(number, spent):
            for numbers in self._operands[index]:
                self._read(numbers + rest, used, left, spent | {index})
        if not number.parts:
            for taken, others in self._ways_to_write(number, left):
                self._read(rest, used + taken, others, spent)
        elif self._forbidden_parts(number) is None:
            self._read(number.parts + rest, used, left, spent)
        if len(number.parts) == 2 and number.value < 0 and self._rules.leading_minus:
            unsigned = number._replace(value=-number.value, parts=())  # −1/2 after a result of 1/2
            self._read((unsigned, *rest), used, left, spent)

    def _forbidden_parts(self, number: _Number) -> Fault | None:
        """Why the rules do not let -3 or 8/3 be worked out from its parts."""
        if number.value < 0 and not self._rules.leading_minus:
            code, step = "leading_minus_not_allowed", f"−{written(-number.value)}"
        elif len(number.parts) == 2 and not self._rules.divide:
            code, step = "division_not_allowed", step_text("/", [p.value for p in number.parts])
        else:
            return None
        return forbidden(code, step, number.position, self._rules)

    def _sources(self, number: _Number, spent: frozenset[int]) -> list[int]:
        """The unspent earlier steps with this result, latest first."""
        return [
            index
            for index in reversed(range(number.step))
            if self._steps[index].value == number.value and index not in spent
        ]

    def _dead_guess(self, spent: frozenset[int]) -> int | None:
        """An unstated step that leads nowhere, though an earlier unstated one is used."""
        first = next((index for index in self._unstated if index in spent), len(self._steps))
        return next((each for each in self._unstated if each > first and each not in spent), None)

    def _ways_to_write(self, number: _Number, left: Cards) -> Iterator[tuple[Cards, Cards]]:
        """Each choice of cards for the number, and the cards that are then left."""
        if self._calculator is None or not number.digits:
            if number.value in left:
                yield (int(number.value),), self._without(int(number.value), left)
            return
        whole, point, part = number.digits.partition(".")
        if (point and not self._rules.decimal_point) or " " in whole:
            yield from self._ways_to_write(number._replace(digits=""), left)
            return
        for before, others in self._splits(whole, left):
            for after, rest in self._splits(part, others):
                cards = before + after
                try:
                    if point or len(cards) > 1:
                        self._calculator.numeral(cards, len(before) if point else None)
                    yield cards, rest
                except ForbiddenStep as error:
                    if error.args[0] != "join_not_allowed":
                        code, position = error.args[0], number.position
                        self._refusal = forbidden(code, number.digits[:40], position, self._rules)

    def _splits(self, digits: str, left: Cards) -> Iterator[tuple[Cards, Cards]]:
        """Each way to cut the digits into cards, the longest card first."""
        self._budget -= 1
        if not digits:
            yield (), left
        for length in range(min(len(digits), _LONGEST_CARD), 0, -1):
            card = int(digits[:length])
            if card in left and len(str(card)) == length and self._budget >= 0:
                for others, rest in self._splits(digits[length:], self._without(card, left)):
                    yield (card, *others), rest

    def _without(self, card: int, left: Cards) -> Cards:
        place = left.index(card)
        return left[place + 1 :] if self._in_order else left[:place] + left[place + 1 :]

    def first_fault(self) -> Fault:
        """Follow the natural reading, results before cards, until it fails."""
        pending, left, spent = list(self._operands[-1][0]), tuple(self._cards), frozenset[int]()
        while pending:
            number, self._refusal, self._budget = pending.pop(0), None, MOST_READINGS
            if sources := self._sources(number, spent):
                spent |= {sources[0]}
                pending[:0] = self._operands[sources[0]][0]
            elif number.parts and (fault := self._forbidden_parts(number)):
                return fault
            elif number.parts:
                pending[:0] = number.parts
            elif way := next(self._ways_to_write(number, left), None):
                left = way[1]
            else:
                return self._refusal or self._no_card_for(number)
        guess = self._dead_guess(spent) or 0
        position = self._steps[guess].side[0].position
        return Fault(phrase("ambiguous.guesses", step=guess + 1), position)

    def _no_card_for(self, number: _Number) -> Fault:
        value, cards = number.value, self._cards
        dealt = sum(card == value for card in cards)
        if not dealt and self._sources(number, frozenset()):
            words = phrase("result_reused", number=written(value))
        elif self._rules.decimal_point and number.digits.startswith("0.") and 0 not in cards:
            words = phrase("not_dealt.zero", number=number.digits[:40], short=number.digits[1:40])
        elif self._calculator is not None and (not dealt or number.digits != str(value)):
            words = phrase("not_dealt.spelt", number=number.digits[:40] or str(value), cards=cards)
        elif dealt:
            side = self._steps[0].side if len(self._steps) == 1 else []
            uses = max(dealt + 1, sum(token[:2] == ("n", value) for token in side))
            case = "" if dealt > 1 else ".twice" if uses == 2 else ".only_one"
            words = phrase(f"card_overused{case}", card=value, uses=uses, dealt=dealt)
        else:
            key = "not_dealt.joined" if _looks_joined(str(written(value)), cards) else "not_dealt"
            words = phrase(key, number=written(value), cards=cards)
        return Fault(words, number.position)


def _numbers(side: Side, step: int) -> tuple[_Number, ...]:
    # Each entry: where a sub-expression starts in the postfix order, and its numbers.
    stack: list[tuple[int, tuple[_Number, ...]]] = []
    for index, (kind, value, position, digits) in enumerate(side):
        if kind == "n":
            stack.append((index, (_Number(value, position, step, digits),)))
            continue
        start, numbers = stack.pop()
        if kind not in UNARY:
            start, before = stack.pop()
            numbers = before + numbers
        if index - start < 4 and (whole := literal(side[start : index + 1])) is not None:
            numbers = (_Number(whole, numbers[0].position, step, parts=numbers),)
        stack.append((start, numbers))
    return stack[0][1]


def _looks_joined(digits: str, cards: list[int]) -> bool:
    parts = [card for card in set(cards) if str(card) in digits]
    parts = [card for card in parts[:12] for _ in range(min(3, cards.count(card)))]
    joined = (each for count in (2, 3) for each in permutations(parts, count))
    return any("".join(map(str, each)) == digits for each in joined)
