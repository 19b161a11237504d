"""The steps that a person might take next. They never ask the solver, so mistakes are real ones."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise, permutations
from typing import Any

from numgame.dzialania._core.expression import OPERATORS, Calculator, Expression, ForbiddenStep
from numgame.dzialania._core.general_search import Guide
from numgame.dzialania.limits import LARGEST_WHOLE_VALUE
from numgame.dzialania.rules import Rules

Value = int | Fraction
Values = tuple[Value, ...]
"""As `can_reach` takes them: where cards may be joined, each result is a Fraction."""
Move = tuple[float, str, tuple[int, ...]]
"""Its look (see guide.pxi), its operator's sign, and the places of its operands."""

# In place of a sign, a move may name a way to write cards as one number. This is its point's place.
_POINTS = {"joined": None, "point before": 0, "point between": 1}
_ARITHMETIC = ("+", "-", "*", "/")
_ASCII = str.maketrans("−×÷", "-*/")
_UNUSUAL = 8  # how many times worse a fraction, a negative value or a wider step looks
_MOST_ON_ONE_VALUE = 2  # steps in a row such as ! and √, which could otherwise go on for ever


class Moves:
    """For one deal. They are whole steps or, if `unusual`, any that the rules allow."""

    def __init__(self, target: int, rules: Rules, unusual: bool, seed: int) -> None:
        self._rules, self.unusual = rules, unusual
        self._calculator, self._guide = Calculator(rules), Guide(target, rules, seed)
        self._spells = rules.join or rules.decimal_point

    def ranked(self, values: Values, so_far: Sequence[Move]) -> list[Move]:
        """The most promising first."""
        self._guide.take_up(values)
        if not self.unusual:
            return self._guide.whole_moves()
        ranked = []
        for sign, places in self._candidates(values, so_far):
            with suppress(ForbiddenStep):
                result = self._result(values, sign, places)
                is_idle = len(places) == 1 and result == values[places[0]]
                if not is_idle and -LARGEST_WHOLE_VALUE <= result <= LARGEST_WHOLE_VALUE:
                    look = self._guide.look(result, places[0], places[-1])
                    is_usual = sign in _ARITHMETIC and type(result) is int and result >= 0
                    ranked.append((look if is_usual or look < 0 else look * _UNUSUAL, sign, places))
        return sorted(ranked)

    def made(self, values: Values, move: Move) -> tuple[Values, str] | None:
        """The values after the move, and the move in words. None if it passes `max_value`."""
        _, sign, places = move
        try:
            if not (self.unusual or self._spells):  # the usual case, with fewer calls
                a, b = values[places[0]], values[places[1]]
                result = self._calculator.apply(sign, a, b)
                return self._replaced(values, places, result), f"{a} {sign} {b} = {result}"
            result = self._result(values, sign, places)
        except ForbiddenStep:
            return None
        operands = [values[place] for place in places]
        if sign in _POINTS:
            numeral = self._calculator.spell(map(int, operands), _POINTS[sign]).format()
            text = f"{' and '.join(map(str, operands))} as {numeral}"
        else:
            text = f"{_in_ascii(sign, operands)} = {result}"
        return self._replaced(values, places, Fraction(result) if self._spells else result), text

    def answer(self, cards: Sequence[int], moves: Iterable[Move]) -> Expression:
        """The expression for the last result of these moves."""
        calculator = self._calculator
        pieces = tuple(map(calculator.card, cards))
        for _, sign, places in moves:
            operands = [pieces[place] for place in places]
            if sign in _POINTS:
                made = calculator.spell([each.cards[0] for each in operands], _POINTS[sign])
            else:
                made = calculator.step(sign, *operands)
            pieces = self._replaced(pieces, places, made)
        return made

    def _candidates(
        self, values: Values, so_far: Sequence[Move]
    ) -> Iterator[tuple[str, tuple[int, ...]]]:
        rules, each = self._rules, range(len(values))
        chosen: list[tuple[int, ...]] = []
        chosen += pairwise(each) if rules.in_order else permutations(each, 2)
        if sum(len(move[2]) == 1 for move in so_far[-_MOST_ON_ONE_VALUE:]) < _MOST_ON_ONE_VALUE:
            chosen += zip(each)
        # A negative value gains nothing but in an exponent or a fixed order, and never at the end.
        signs_count = (rules.in_order or rules.powers) and (len(values) > 1 or values[0] < 0)
        for places in chosen:
            falls = values[places[0]] >= values[places[-1]]
            for sign, row in OPERATORS.items():
                if row.operands != len(places) or not self._calculator.allows(sign):
                    continue
                if sign in ("+", "*") and not (falls or rules.in_order):
                    continue
                if signs_count or (sign != "neg" and (sign != "-" or falls)):
                    yield sign, places
            if self._spells and all(type(values[place]) is int for place in places):
                yield from (
                    (sign, places) for sign in (_POINTS if places[1:] else ["point before"])
                )

    def _result(self, values: Values, sign: str, places: tuple[int, ...]) -> Value:
        operands: list[Any] = [values[place] for place in places]
        if sign in _POINTS:
            return self._calculator.numeral(operands, _POINTS[sign])
        return self._calculator.apply(
            sign, *[each.numerator if each.denominator == 1 else each for each in operands]
        )

    def _replaced(
        self, values: tuple[Any, ...], places: tuple[int, ...], result: Any
    ) -> tuple[Any, ...]:
        first, last, after = places[0], places[-1], list(values)
        if self._rules.in_order:
            after[first : last + 1] = [result]
        else:
            del after[last]
            if first != last:
                del after[first - (first > last)]
            after.append(result)
        return tuple(after)


def _in_ascii(sign: str, operands: list[Value]) -> str:
    if sign in ("sqrt", "neg"):
        return f"{'-' if sign == 'neg' else sign}({operands[0]})"
    texts = (text if text.isdigit() else f"({text})" for text in map(str, operands))
    return OPERATORS[sign].text.translate(_ASCII).format(*texts)
