"""Every written order of every answer, and what each costs, in Fractions.

A tree is (value, operator, *operands).
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import log, prod

from reference.search import factorial_of, join, ordered_splits, steps

KINDS = {"+": "sum", "-": "sum", "*": "product", "/": "product"}


@cache
def trees(cards, rules):
    found = [(Fraction(cards[0]), None)] if len(cards) == 1 else []
    for left, right in ordered_splits(cards):
        for a in trees(left, rules):
            for b in trees(right, rules):
                found += [(v, sign, a, b) for sign, v in steps(a[0], b[0], rules) if v >= 0]
    for tree in found:  # it grows, for a factorial's factorial
        if (value := factorial_of(tree[0], rules)) is not None:
            found.append((value, "!", tree))
    return found


def tree_of(expression):
    return Fraction(expression.value), expression.operator, *map(tree_of, expression.operands)


def shape(tree):
    value, sign, *parts = tree
    if sign is None:
        return "card", int(value)
    return ("!", shape(parts[0])) if sign == "!" else join(sign, *map(shape, parts))


def is_padded(tree):
    value, _, *parts = tree
    return any(part[0] == value or is_padded(part) for part in parts)


def factors(tree, power=1):
    if tree[1] not in ("*", "/"):
        return [(tree, power)]
    return factors(tree[2], power) + factors(tree[3], power if tree[1] == "*" else -power)


def has_a_one(tree):
    """Whether some of a product's factors, but not all, come to 1."""
    terms = [value**power for (value, *_), power in factors(tree) if value]
    sizes = range(1, len(factors(tree)))
    found = any(prod(some) == 1 for size in sizes for some in combinations(terms, size))
    return found or any(map(has_a_one, tree[2:]))


def fractions(tree):
    return (tree[0].denominator != 1) + sum(map(fractions, tree[2:]))


def terms(tree, sign=1):
    if tree[1] not in ("+", "-"):
        return [(tree[0], sign)]
    return terms(tree[2], sign) + terms(tree[3], sign if tree[1] == "+" else -sign)


def odd_sums(tree):
    """Whether a sum starts from less than its largest added term, or adds a sum in brackets."""
    _, sign, *parts = tree
    if sign not in ("+", "-"):
        return any(map(odd_sums, parts))
    added = [value for value, sign in terms(tree) if sign > 0]
    return added[0] < max(added) or _is_odd_within(tree)


def _is_odd_within(tree):
    _, sign, *parts = tree
    if sign not in ("+", "-"):
        return odd_sums(tree)
    # Taking away (2 − 2) is adding (2 − 2), but taking away (0 + 0) adds nothing.
    adds = sign == "+" or (parts[1][0] == 0 and any(each < 0 for _, each in terms(parts[1])))
    return (adds and len(terms(parts[1])) > 1) or any(map(_is_odd_within, parts))


def size(value):
    if value.denominator != 1:
        return max(value, 1 / value) + 1
    digits = int(str(value).rstrip("0") or 0)
    return 4 if digits in (25, 75) else digits


def features(tree, target, is_last=True):
    value, sign, *parts = tree
    if sign is None:
        return Counter()
    a, b = parts[0][0], parts[-1][0]
    by_one = (sign == "*" and a == 1) or (sign in "*/" and b == 1)
    if by_one:
        own = {"by_one": 1}
    else:
        own = {"step": 1, "fraction": value.denominator != 1}
        own["overshoot"] = log(max(1, value / max(1, target)))
        if sign != "!":
            kinds = [KINDS.get(part[1], KINDS[sign]) for part in parts]
            own |= {"twins": a == b, "change": sum(kind != KINDS[sign] for kind in kinds)}
        if sign == "!":
            own |= {"factorial": 1, "factorial_size": log(max(1, a / 3))}
        elif sign in "+-":
            own |= {"subtraction": sign == "-", "sum_size": log(1 + min(size(a), size(b)))}
        else:
            name = "multiplication" if sign == "*" else "division"
            low, high = sorted([size(a if sign == "*" else value), size(b)])
            own |= {name: 1, f"ends_on_{name}": is_last, "past_the_tables": high > 12 and low > 1}
            own["product_size"] = log(max(1, low)) * log(max(1, high))
    total = Counter({name: float(amount) for name, amount in own.items()})
    for place, part in enumerate(parts):
        total.update(features(part, target, is_last and by_one and place == 0))
    return total


def cost(tree, target, weights):
    return sum(weights[name] * amount for name, amount in features(tree, target).items())
