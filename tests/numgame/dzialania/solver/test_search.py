"""The native search against the plain reference."""

import random
from dataclasses import replace
from math import factorial

import numpy as np
import pytest
import strategies
from hypothesis import example, given
from hypothesis import strategies as st

from numgame import COUNTDOWN, DZIALANIA, Rules, reachable, reachable_many, solve, solve_many
from numgame.dzialania._core.search import PRIMES, Search
from reference.search import Reference, evaluate

NO_FACTORIAL = Rules(max_factorial=None)


def assert_best(cards, target, rules):
    value, hands = Reference(cards, rules).best(target)
    found = solve(cards, target, rules)
    assert solve_many([cards], [target], rules).values[0] == (-1 if value is None else value)
    if value is None:
        assert found is None
        return
    trail = []
    assert evaluate(found.expression, rules, trail) == found.value == value
    assert found.cards_used in hands
    assert all(result >= 0 for _, _, result in trail)

    def makes(**changes):
        plainer = replace(rules, max_value=None if rules.fractions else rules.max_value, **changes)
        reference = Reference(cards, plainer)
        return any(value in reference.values(hand) for hand in hands)

    largest = max((int(k) for operator, k, _ in trail if operator == "!"), default=None)
    if largest is not None:
        assert not makes(max_factorial=largest - 1 if largest else None)
    if any(result.denominator > 1 for _, _, result in trail):
        assert not makes(max_factorial=largest, fractions=False)


@given(strategies.hands(4), strategies.targets, strategies.search_rules)
@example([0, 0, 0, 0], 24, DZIALANIA)
@example([0, 0], 0, Rules(multiply=False))
@example([0, 5, 7], 0, Rules(multiply=False, max_factorial=None))
@example([7, 7, 7, 7], 100, DZIALANIA)
@example([100, 99, 98, 97], 9900 * 98 // 97, DZIALANIA)
@example([100, 98, 50, 49], 495_000, DZIALANIA)
@example([2**19, 2**19, 2**19, 16], 1, NO_FACTORIAL)  # their product is 2**61
@example([100, 60], 3, Rules(fractions=False, max_value=30, all_cards="required"))
def test_the_best_and_plainest_answer(cards, target, rules):
    assert_best(cards, target, rules)


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(n, marks=pytest.mark.slow) for n in range(4, 40))]
)
def test_five_and_six_cards(seed, vector_paths):
    chance = random.Random(seed)
    fractions = seed % 2 == 0
    rules = Rules(
        fractions=fractions,
        negatives=False,
        max_factorial=chance.choice([None, 4, 6]) if fractions else None,
        all_cards=chance.choice(["preferred", "required", "optional"]),
    )
    cards = [chance.choice([0, 1, 3, 7, 9, 25, 50, 100]) for _ in range(5 if fractions else 6)]
    reference = Reference(cards, rules)
    targets = range(0, 6000, 7)
    expected = [reference.reaches(target) for target in targets]
    far = [chance.randrange(10**digits) for digits in (3, 4, 5, 6, 9)]
    nearest = [reference.best(target)[0] for target in far]
    for _ in vector_paths:
        assert reachable(cards, targets, rules).tolist() == expected
        assert [reachable(cards, [target], rules)[0] for target in targets] == expected
        assert [solve(cards, target, rules).value for target in far] == nearest


def test_one_dealt_hand_agrees_with_many(vector_paths):
    """Hands with many hard targets and with few are searched in different orders."""
    chance, targets = random.Random(2), DZIALANIA.targets
    hands = [[1, 50, 50, 50, 50, 100], *(chance.sample(DZIALANIA.deck, 6) for _ in range(40))]
    expected = reachable_many(hands, targets).tolist()
    assert sum(expected[0]) == 22
    for _ in vector_paths:
        assert [reachable(hand, targets).tolist() for hand in hands] == expected


@pytest.mark.parametrize("cards", [[1, 1, 2, 2, 2, 3, 3], [0, 1, 1, 1, 2, 2, 2, 2]])
def test_seven_and_eight_cards(cards):
    reference = Reference(cards, COUNTDOWN)
    assert reachable(cards, range(400), COUNTDOWN).tolist() == list(
        map(reference.reaches, range(400))
    )
    for target in (47, 131, 10**9):
        assert solve(cards, target, COUNTDOWN).value == reference.best(target)[0]


@given(strategies.hands(4), strategies.search_rules, st.sampled_from([30, 1100]))
def test_reachable_by_working_back_and_by_sweeping(cards, rules, count):
    reference = Reference(cards, rules)
    targets = [*range(count), factorial(7), factorial(12)]
    assert reachable(cards, targets, rules).tolist() == list(map(reference.reaches, targets))


def test_false_matches_do_not_end_the_search():
    """Modulo a small prime most matches are false, and the answers must not change."""
    chance = random.Random(5)
    rules = Rules(max_factorial=None, all_cards="required")
    crowded, false_matches = Search(primes=(1_000_003, 1_000_003)), 0
    for _ in range(40):
        cards = [chance.randrange(2, 100) for _ in range(5)]
        targets = np.arange(300, dtype=np.int64) + chance.randrange(5000)
        matched = crowded.reach_all(cards, targets[0], targets[-1], rules).look_up(targets)
        confirmed = np.zeros(300, dtype=np.uint8)
        crowded.reach_each(np.sort([cards]), targets, rules, confirmed[None])
        assert np.array_equal(confirmed, reachable(cards, targets, rules))
        false_matches += int((matched > confirmed).sum())
        target = chance.randrange(400_000)
        assert crowded.solve(cards, target, rules).value == solve(cards, target, rules).value
    assert false_matches > 50


@pytest.mark.parametrize("prime", PRIMES)
def test_the_primes_keep_factorials_apart(prime):
    assert all(pow(base, prime - 1, prime) == 1 for base in (2, 3, 5, 7, 11))
    residues = [min(factorial(k) % prime, -factorial(k) % prime) for k in range(1, 101)]
    assert len(set(residues)) == 100
    assert min(residues[13:]) > 4 * 10**9


def test_quotients_of_huge_factorials():
    assert str(solve([100, 98], 9900)) == "100! ÷ 98! = 9900"
    assert solve([100, 97, 90, 89, 55, 55], 87_318_000).distance == 0
    assert solve([100, 98], 9900, Rules(max_factorial=99)).value == 9800


def test_a_far_target_gets_its_nearest_value():
    assert solve([1] * 6, 10**9, NO_FACTORIAL).value == 9
    assert solve([1] * 6, 10**9).value == factorial(12) + 1


@given(strategies.hands(6), st.integers(0, 700), strategies.search_rules, st.randoms())
def test_card_order_does_not_matter(cards, target, rules, chance):
    assert solve(cards, target, rules) == solve(chance.sample(cards, len(cards)), target, rules)
