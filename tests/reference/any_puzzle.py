"""Every value of some cards under any rules: all steps on all splits, with signs, in Fractions."""

from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from math import factorial, prod


def exact_root(number, index):
    if number < 2 or index == 1:
        return number
    if index > number.bit_length():
        return None
    root = round(number ** (1 / index))
    return root if root**index == number else None


def power(base, exponent):
    if (base < 0 and exponent.denominator != 1) or (base == 0 and exponent < 0):
        return None
    top, bottom = (exact_root(abs(n), exponent.denominator) for n in base.as_integer_ratio())
    if top is None or bottom is None or (max(top, bottom) > 1 and abs(exponent.numerator) > 64):
        return None
    root, times = Fraction(top if base >= 0 else -top, bottom), exponent.numerator
    return root ** (times if abs(times) <= 64 else 2 + times % 2)


class AnyPuzzle:
    """Cards are ints. A Fraction is an earlier result, which spells no numeral."""

    def __init__(self, cards, rules):
        self.cards, self.rules = cards, rules
        wider = rules.powers or rules.roots or rules.square_roots or rules.double_factorial
        self.bound = (rules.max_value or 10**18) if wider or not rules.fractions else None
        self.values = cache(self.values)

    def legal(self, value):
        return (
            value is not None
            and (value >= 0 or self.rules.negatives)
            and (value.denominator == 1 or self.rules.fractions)
            and (self.bound is None or max(map(abs, value.as_integer_ratio())) <= self.bound)
        )

    def numerals(self, places):
        cards, rules = [self.cards[place] for place in places], self.rules
        if any(type(card) is not int for card in cards) or (len(cards) > 1 and not rules.join):
            return
        for order in [cards] if rules.in_order else permutations(cards):
            texts = list(map(str, order))
            for point in range(0 if rules.decimal_point else len(order), len(order) + 1):
                if point < 2 or order[0] != 0:
                    yield Fraction("".join([*texts[:point], ".", *texts[point:], "0"]))

    def joined(self, a, b):
        rules = self.rules
        yield from (a + b, a - b)
        if rules.multiply:
            yield a * b
        if rules.divide and b:
            yield a / b
        if rules.powers:
            yield power(a, b)
        if rules.roots and a.denominator == 1 and a >= 2:
            yield power(b, 1 / a)

    def without_a_card(self, value):
        rules = self.rules
        if rules.leading_minus:
            yield -value
        if rules.square_roots:
            yield power(value, Fraction(1, 2))
        if value.denominator == 1 and 0 <= value <= 100:
            if rules.max_factorial is not None and value <= rules.max_factorial:
                yield Fraction(factorial(int(value)))
            if rules.double_factorial:
                yield Fraction(prod(range(int(value), 0, -2)))

    def values(self, places):
        """What all the cards at these places make."""
        made = set(self.numerals(places))
        for size in range(1, len(places)):
            for left in [places[:size]] if self.rules.in_order else combinations(places, size):
                right = self.values(tuple(place for place in places if place not in left))
                made.update(v for a in self.values(left) for b in right for v in self.joined(a, b))
        new = set(filter(self.legal, made))
        if len(places) == 1:
            new.add(Fraction(self.cards[places[0]]))
        found = set()
        while new:
            found |= new
            new = {v for old in new for v in self.without_a_card(old) if self.legal(v)} - found
        return found

    def wholes(self, fewest):
        """For each whole value of so many cards or more, the fewest that make it."""
        found = {}
        for size in range(len(self.cards), fewest - 1, -1):
            for places in combinations(range(len(self.cards)), size):
                found |= {int(v): size for v in self.values(places) if v.denominator == 1}
        return found

    def exact(self):
        return self.wholes(1 if self.rules.all_cards == "optional" else len(self.cards))

    def best(self, target):
        """The best value, or None. A negative one is no better than its own size."""
        if target in self.exact():
            return target
        found = self.wholes(len(self.cards) if self.rules.all_cards == "required" else 1)
        signs_count = self.rules.in_order and not self.rules.leading_minus
        ranked = [
            (abs(value - target), size if self.rules.all_cards == "optional" else 0, value)
            for value, size in found.items()
            if value >= 0 or signs_count or -value not in found
        ]
        return min(ranked)[2] if ranked else None
