"""Follows a written answer one operation at a time, and keeps the values that remain.

An operation takes its numbers from what remains. If they are not there, the player may have gone
back, or have joined cards. The checker's reading of the working so far then says which cards it
rests on, and the earlier results that held any of those fall apart again.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from dice.support.phrases import Phrase
from numgame.dzialania._core.expression import Calculator, ForbiddenStep
from numgame.dzialania.checker._cards_used import cards_behind
from numgame.dzialania.checker._going_on import statements_in
from numgame.dzialania.checker._parser import Statement
from numgame.dzialania.checker._steps import (
    UNARY,
    Step,
    Value,
    add_statement,
    forbidden,
    literal,
    most_steps,
    step_text,
)
from numgame.dzialania.checker._tokens import Token
from numgame.dzialania.checker.check import read_in_full
from numgame.dzialania.checker.verdict import Fault
from numgame.dzialania.checker.wording import phrase, written
from numgame.dzialania.rules import Rules

_LONGEST_QUOTE = 1000
_ASCII = str.maketrans("×÷−", "*/-")
_LINE_END = re.compile(r"[\n;]")
_FRACTION = re.compile(r"\([0-9]+/[0-9]+\)|[0-9]+/[0-9]+")


class WrittenStep(NamedTuple):
    text: str
    """Such as "44 + 19 = 63", in ASCII and with the result that the player stated."""
    fault: Phrase | None
    """Its code is a `Reason`."""
    remaining: tuple[Value, ...]
    """In the order dealt. An illegal step leaves them as they were.

    Where cards may be joined or take a point, a result is a `Fraction`, as `can_reach` has it.
    """
    skips_cards: bool
    """Whether a fixed order has cost a card that was passed over."""

    @property
    def legal(self) -> bool:
        return self.fault is None


class _Held(NamedTuple):
    places: tuple[int, ...]
    """Where in the deal the cards behind it are."""
    value: Value
    is_card: bool = False


_Operand = _Held | Value
"""A result of this line, or a number that is yet to be looked for."""


def steps_in(text: str | None, cards: list[int], target: int, rules: Rules) -> list[WrittenStep]:
    """A line ends at its first illegal operation. A line that cannot be read is one such step."""
    reading = read_in_full(text, cards, target, rules)
    if not reading.verdict.legal:  # an unfinished answer is read as if it were finished
        reading = read_in_full(text, cards, target, replace(rules, all_cards="optional"))
    table = _Table(cards, rules, target if reading.verdict.exact else None)
    typed, spelling = str(text), reading.spelling
    if not spelling:
        fault = reading.verdict.phrase
        return [table.step(_quoted(typed), fault)] if fault and fault.code != "empty" else []
    steps: list[WrittenStep] = []
    start, most = 0, most_steps(len(cards))
    room = most
    while True:
        statements, end, error = _readable_part(spelling[start:], len(cards), rules)
        steps += (step for statement in statements[:room] for step in table.follow(statement))
        if len(statements) + (error is not None) > room:
            end = statements[room][0][0].position if statements[room:] else end
            error = Fault(phrase("too_long.steps", most=most), end)
        if error is None:
            return steps
        fault, position = error.args
        line_end = _LINE_END.search(typed, start + position)
        if fault.code == "too_long" or line_end is None:
            return [*steps, table.step(_quoted(typed[start + end :]), fault)]
        steps.append(table.step(_quoted(typed[start + end : line_end.start()]), fault))
        start, room = line_end.end(), room - len(statements) - 1


def _quoted(text: str) -> str:
    return text.strip(" \r\n;,")[:_LONGEST_QUOTE]


def _readable_part(
    spelling: str, cards: int, rules: Rules
) -> tuple[list[Statement], int, Fault | None]:
    """The statements before the first fault, where they end, and the fault."""
    end, fault = len(spelling), None
    while end:
        try:
            return statements_in(spelling[:end], cards, rules), end, fault
        except Fault as error:
            if error.args[0].code == "empty":
                break
            fault, end = error, min(error.args[1], end - 1)
        end = max(0, *(spelling.rfind(mark, 0, end) for mark in ("\n", ";", ", ")))
    return [], 0, fault


def _in_ascii(text: str, statement: Statement) -> str:
    """A fraction that the player wrote as a decimal is one again."""
    tokens = (token for side in statement for token in side if "." in token.digits)
    decimals = {str(token.detail): token.digits for token in tokens}
    text = _FRACTION.sub(lambda found: decimals.get(found[0].strip("()"), found[0]), text)
    return re.sub(r"√(?:\(([^)]*)\)|(\S*))", r"sqrt(\1\2)", text.translate(_ASCII))


class _Table:
    def __init__(self, cards: list[int], rules: Rules, forgiven: int | None) -> None:
        """A step that comes to `forgiven` may misstate it, as an exact answer may."""
        self._forgiven = forgiven
        self._cards, self._rules, self._calculator = cards, rules, Calculator(rules)
        self._held = [_Held((place,), card, True) for place, card in enumerate(cards)]
        self._legal: list[Step] = []

    def step(self, text: str, fault: Phrase | None) -> WrittenStep:
        spells = self._rules.join or self._rules.decimal_point
        values = (Fraction(h.value) if spells and not h.is_card else h.value for h in self._held)
        skips = sum(len(each.places) for each in self._held) < len(self._cards)
        return WrittenStep(text, fault, tuple(values), skips)

    def follow(self, statement: Statement) -> Iterator[WrittenStep]:
        steps, known = list(self._legal), len(self._legal)
        last_fault = None
        try:
            add_statement(steps, statement, self._calculator, self._rules)
        except Fault as error:
            last_fault = error.args[0]
        for step in steps[known:]:
            fault = last_fault if step is steps[-1] else None
            if step.value == self._forgiven:
                step.claimed = None
            if step.claimed is not None and step.is_misstated:
                fault = phrase(
                    "wrong_step.alone", value=written(step.value), claimed=written(step.claimed)
                )
            before, found = self._held, list(self._operations(step, fault))
            if all(each.legal for each in found):
                self._legal.append(replace(step, is_stated=True))
            elif step.may_restate and fault is None:
                self._held, found = before, []
            yield from (each._replace(text=_in_ascii(each.text, statement)) for each in found)

    def _operations(self, step: Step, last_fault: Phrase | None) -> Iterator[WrittenStep]:
        """`last_fault` is that of the last operation, if it has none of its own."""
        side, end = step.side, 0
        stack: list[_Operand] = []
        while end < len(side):
            length = self._length_of_number(step, end, stack)
            number, sign = literal(side[end : end + length]), side[end].kind
            end += length or 1
            if number is not None and length < len(side):
                stack.append(number)
                continue
            count = 1 if sign in UNARY else 2
            operands = list(map(_value, stack[-count:]))
            text = step_text(sign, operands) if number is None else str(written(number))
            before, value, fault = self._held, number, None
            try:
                if number is None:
                    value = self._calculator.apply(sign, *operands)
                    self._join(step, end, stack, count, value)
                else:  # a number alone is no operation, but it must be there
                    cards_behind([*self._legal, step], self._cards, self._rules)
            except ForbiddenStep as error:
                fault = forbidden(error.args[0], text, 0, self._rules).args[0]
            except Fault as error:
                fault = error.args[0]
            if end == len(side):
                fault, value = fault or last_fault, value if step.claimed is None else step.claimed
            text += "" if value in (None, number) else f" = {written(value or 0)}"
            if fault is not None:
                self._held = before
                yield self.step(text, fault)
                return
            if number is None:
                yield self.step(text, None)

    def _length_of_number(self, step: Step, index: int, stack: list[_Operand]) -> int:
        """In tokens; 0 for a sign. -3 or 8/3 is one number only if it is an earlier result."""
        for length in range(min(4, len(step.side) - index), 1, -1):
            value = literal(step.side[index : index + length])
            held = sum(each.value == value for each in self._held)
            is_made_here = length == len(step.side) and step.is_stated
            if held > sum(_value(each) == value for each in stack) and not is_made_here:
                return length
        return int(step.side[index].kind == "n")

    def _join(self, step: Step, end: int, stack: list[_Operand], count: int, value: Value) -> None:
        """Puts the value in the place of the last operands, on the table and on the stack."""
        if (taken := self._found(stack, count)) is not None:
            result = _Held(tuple(sorted(place for each in taken for place in each.places)), value)
            self._held = sorted([result, *(each for each in self._held if each not in taken)])
            stack[-count:] = [result]
            return
        stack[-count:] = [value]
        values = list(map(_value, stack))
        # The numbers of this line so far, as if they were added up.
        side = step.side[:end] + (len(stack) - 1) * [Token("+", None, 0)]
        used = cards_behind([*self._legal, Step(side, 0)], self._cards, self._rules)
        places = self._places_of(used, side)
        self._break_up(places)
        # Which cards are behind which number does not matter, since the line joins them all.
        parts = [(place,) for place in places[: len(values) - 1]] + [places[len(values) - 1 :]]
        stack[:] = held = list(map(_Held, parts, values))
        self._held = sorted([*self._held, *held])

    def _found(self, stack: list[_Operand], count: int) -> list[_Held] | None:
        """The operands among what remains, results before cards."""
        free = [each for each in self._held if each not in stack]
        free.sort(key=lambda each: each.is_card)
        choices = [
            [operand] if isinstance(operand, _Held) else [h for h in free if h.value == operand]
            for operand in stack[-count:]
        ]
        if self._rules.in_order:  # of equal cards, one that leaves room for the line's earlier ones
            choices[0] = [h for h in choices[0] if self._follows(h, stack[:-count])]
        if count == 1:
            return choices[0][:1] or None
        pairs = ([a, b] for a in choices[0] for b in choices[1] if a != b)
        return next((pair for pair in pairs if self._may_meet(*pair)), None)

    def _follows(self, held: _Held, earlier: list[_Operand]) -> bool:
        before = (each.value for each in self._held if each.places < held.places)
        return all(_value(operand) in before for operand in earlier)  # each `in` goes on from there

    def _may_meet(self, left: _Held, right: _Held) -> bool:
        return not self._rules.in_order or left.places[-1] + 1 == right.places[0]

    def _places_of(self, used: tuple[int, ...], side: list[Token]) -> tuple[int, ...]:
        """Of equal cards, those whose loss breaks up no result that this line leaves alone."""
        cards, numbers = self._cards, [token.detail for token in side if token.kind == "n"]
        costs = [0] * len(cards)
        for each in self._held:
            for place in each.places:
                costs[place] = 1 if each.is_card else 0 if each.value in numbers else 2
        if self._rules.in_order:
            runs = (range(start, start + len(used)) for start in range(len(cards) - len(used) + 1))
            fitting = [run for run in runs if tuple(sorted(cards[run.start : run.stop])) == used]
            if fitting:
                return tuple(min(fitting, key=lambda run: sum(costs[run.start : run.stop])))
            if self._rules.all_cards == "required":  # a card was passed over
                raise Fault(phrase("out_of_order", cards=cards), side[0].position)
        needed, places = Counter(used), []
        for place in sorted(range(len(cards)), key=costs.__getitem__):
            if needed[cards[place]] > 0:
                needed[cards[place]] -= 1
                places.append(place)
        return tuple(sorted(places))

    def _break_up(self, places: tuple[int, ...]) -> None:
        """Takes these cards off the table, and in a fixed order those between them too."""
        gone = set(range(places[0], places[-1] + 1) if self._rules.in_order else places)
        kept = [each for each in self._held if gone.isdisjoint(each.places)]
        gone.update(*(each.places for each in kept))
        cards = (_Held((place,), card, True) for place, card in enumerate(self._cards))
        self._held = [*kept, *(card for card in cards if card.places[0] not in gone)]


def _value(operand: _Operand) -> Value:
    return operand.value if isinstance(operand, _Held) else operand
