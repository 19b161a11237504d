"""The general search: wider rules, half-finished deals, and many cards."""

import random
from contextlib import suppress
from fractions import Fraction
from functools import partial

import numpy as np
import work_states
from compare_search import draw_deals
from last_release import beside_release
from measure import Row, baseline, cores, duration, in_turns, typical

import numgame
from numgame import COUNTDOWN, COUNTDOWN_TASKS, Rules

LETTERS = {
    "^": "powers",
    "r": "roots",
    "s": "square_roots",
    "d": "double_factorial",
    "j": "join",
    ".": "decimal_point",
    "o": "in_order",
    "m": "leading_minus",
}
# The baseline's letters for the rules, the cards, and the highest target.
HANDS = [
    ("five cards, powers and roots", "^rm", [2, 3, 5, 7, 9], 1000),
    ("five cards, powers, joining and the point", "^j.m", [1, 3, 4, 7, 8], 1000),
    ("five cards, powers, √ and factorial", "^s!m", [2, 5, 6, 7, 9], 1000),
    ("Project Euler 259", "jo", range(1, 10), 10**7),
]


def wider_rules(hands=HANDS):
    for name, letters, cards, high in hands:
        fields = {field: letter in letters for letter, field in LETTERS.items()}
        rules = Rules(all_cards="required", max_factorial=100 if "!" in letters else None, **fields)
        theirs, (_, listed) = baseline("any_puzzle", letters, *map(str, (1, high, *cards)))
        with cores(1):
            ours, reached = typical(numgame.reachable, cards, range(1, high + 1), rules, runs=3)
        assert (np.flatnonzero(reached) + 1).tolist() == list(map(int, listed.split())), name
        note = f"{reached.sum():,} of the targets 1 to {high:,}"
        yield Row(f"`reachable`, {name}", ours, "any_puzzle.cpp", theirs, note)


def draw_states(rules, size, count):
    """A deal with one card more, after a first step that gave a negative value or a fraction."""
    chance, states = random.Random(1), []
    while len(states) < count:
        a, b, *rest = chance.sample(rules.deck, size + 1)
        value = a - b if len(states) % 2 else Fraction(a, b)
        if value < 0 or value.denominator > 1:
            states.append(([value, *rest], chance.choice(rules.targets)))
    return states


def states(scale=1.0):
    for preset, size, count in (
        ("COUNTDOWN_TASKS", 5, 150),
        ("COUNTDOWN_TASKS", 6, 30),
        ("DZIALANIA", 5, 50),
        ("DZIALANIA", 6, 8),
    ):
        deals = draw_states(getattr(numgame, preset), size, max(2, int(count * scale)))
        (ours, _), (theirs, _) = beside_release(work_states.can_reach, preset, deals, runs=1)
        made = numgame.can_reach_many(*zip(*deals, strict=True), preset).sum()
        work = f"`can_reach`, {size} values with a negative or a fraction, `{preset}`"
        yield Row(work, ours, "release", theirs, f"mean of {len(deals)}; {made} can be completed")


def solve_all(deals, rules):
    return [numgame.solve(cards, target, rules) for cards, target in deals]


def gym_deals(size, count):
    """With the largest values and targets of reasoning-gym's curriculum."""
    from reasoning_gym import create_dataset

    sizes = {"min_numbers": size, "max_numbers": size, "max_value": 300, "max_target": 10_000}
    tasks, deals = create_dataset("countdown", size=10 * count, seed=1, **sizes), []
    for number in range(10 * count):
        with suppress(ValueError):  # it gives up on some tasks of many cards
            task = tasks[number]["metadata"]
            deals.append((task["numbers"], task["target"]))
        if len(deals) == count:
            return deals
    raise AssertionError(f"reasoning-gym made only {len(deals)} tasks")


def many_cards(count=25):
    usual = draw_deals(COUNTDOWN, 2000)
    for size in (9, 12, 15):
        deals = gym_deals(size, count)
        with cores(1):
            (ours, found), (theirs, _) = in_turns(
                partial(solve_all, deals, COUNTDOWN_TASKS), partial(solve_all, usual, COUNTDOWN)
            )
        for (cards, target), answer in zip(deals, found, strict=True):
            assert numgame.check(str(answer), cards, target, COUNTDOWN_TASKS).exact
        ours, theirs = ours / count, theirs / len(usual)
        note = f"all {count} exact; {ours / theirs:.1f} times a Countdown deal's {duration(theirs)}"
        yield Row(f"`solve`, reasoning-gym's tasks of {size} cards, mean", ours, note=note)


COMPARISONS = (wider_rules, states, many_cards)
