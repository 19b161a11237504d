"""Every value of some cards, with signs, in Fractions."""

from fractions import Fraction
from functools import cache
from itertools import combinations
from math import factorial


def legal(value, rules):
    if value < 0 and not rules.negatives:
        return False
    return rules.fractions or (value.denominator == 1 and abs(value) <= (rules.max_value or 10**18))


def steps(a, b, rules):
    results = [("+", a + b), ("-", a - b)]
    if rules.multiply:
        results.append(("*", a * b))
    if rules.divide and b:
        results.append(("/", a / b))
    return [(operator, value) for operator, value in results if legal(value, rules)]


def factorial_of(value, rules):
    if rules.max_factorial is None or value.denominator != 1:
        return None
    if not 0 <= value <= rules.max_factorial:
        return None
    result = Fraction(factorial(int(value)))
    return result if result != value and legal(result, rules) else None


def ordered_splits(cards):
    places = range(len(cards))
    return {
        (tuple(cards[i] for i in left), tuple(cards[i] for i in places if i not in left))
        for size in range(1, len(cards))
        for left in combinations(places, size)
    }


class Reference:
    def __init__(self, cards, rules):
        self.cards, self.rules = tuple(sorted(cards)), rules
        self.values = cache(self.values)

    def subhands(self, fewest):
        sizes = range(fewest, len(self.cards) + 1)
        return {hand for size in sizes for hand in combinations(self.cards, size)}

    def exact_hands(self):
        return self.subhands(1 if self.rules.all_cards == "optional" else len(self.cards))

    def values(self, cards):
        found = {Fraction(cards[0])} if len(cards) == 1 else set()
        for left, right in ordered_splits(cards):
            for a in self.values(left):
                for b in self.values(right):
                    found.update(value for _, value in steps(a, b, self.rules))
        for value in list(found):
            while (value := factorial_of(value, self.rules)) is not None:
                found.add(value)
        return found

    def reaches(self, target):
        return any(target in self.values(hand) for hand in self.exact_hands())

    def best(self, target):
        """The best value, and the sub-hands that an answer for it may use."""
        if self.rules.all_cards != "optional" and self.reaches(target):
            return target, self.exact_hands()
        hands = self.subhands(len(self.cards) if self.rules.all_cards == "required" else 1)
        ranked = [
            (abs(value - target), len(hand) if self.rules.all_cards == "optional" else 0, value)
            for hand in hands
            for value in self.values(hand)
            if value.denominator == 1 and value >= 0
        ]
        return (int(min(ranked)[2]) if ranked else None), hands


def join(operator, left, right):
    chain = "sum" if operator in "+-" else "product"
    (kept, undone), (more, fewer) = (
        side[1:] if side[0] == chain else ((side,), ()) for side in (left, right)
    )
    if operator in "-/":
        more, fewer = fewer, more
    return chain, tuple(sorted(kept + more, key=repr)), tuple(sorted(undone + fewer, key=repr))


def evaluate(expression, rules, trail):
    """The value, with each step checked and noted in `trail` as (operator, operand, result)."""
    values = [evaluate(part, rules, trail) for part in expression.operands]
    if expression.operator is None:
        return Fraction(expression.value)
    if expression.operator == "!":
        value = factorial_of(values[0], rules)
    else:
        value = dict(steps(*values, rules)).get(expression.operator)
    assert value is not None, f"{expression} is not legal"
    trail.append((expression.operator, values[0], value))
    return value


@cache
def plain_values(cards):
    """What all these sorted cards make in whole steps without factorial. Quick enough for six."""
    found = set(cards) if len(cards) == 1 else set()
    for left, right in ordered_splits(cards):
        for a in plain_values(left):
            for b in plain_values(right):
                if a >= b:
                    found.update((a + b, a - b, a * b, a // b if b and not a % b else a + b))
                if not a and b:
                    found.add(0)
    return found


def plain_sizes(cards):
    """For each value, the numbers of cards that make it."""
    sizes = {}
    for size in range(1, len(cards) + 1):
        for hand in set(combinations(sorted(cards), size)):
            for value in plain_values(hand):
                sizes.setdefault(value, set()).add(size)
    plain_values.cache_clear()
    return sizes
