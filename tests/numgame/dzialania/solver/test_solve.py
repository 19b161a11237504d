import pickle
from dataclasses import replace

import numpy as np
import pytest
from examples import examples

import numgame
from numgame import COUNTDOWN, DZIALANIA, TWENTY_FOUR, Rules, reachable, solve, solve_many

DEAL = [10, 5, 55, 6, 15, 9]


@pytest.mark.parametrize("deal", examples("dzialania", "deal"), ids=lambda deal: deal["name"])
def test_worked_examples(deal):
    score = numgame.score_deal(deal["answers"], deal["cards"], deal["target"])
    assert [verdict.value for verdict in score.verdicts] == deal["values"]
    assert [verdict.claimed for verdict in score.verdicts] == deal["claims"]
    assert list(score.points) == deal["points"]
    assert (score.best.distance, len(score.best.cards_used)) == (0, 6)


@pytest.mark.parametrize(
    "cards",
    [
        tuple(DEAL),
        iter(DEAL),
        np.array(DEAL, dtype=np.uint8),
        np.array(DEAL, dtype=">i4"),
        np.repeat(DEAL, 2)[::2],
        [np.int16(card) for card in DEAL],
    ],
)
def test_any_kind_of_integers(cards):
    assert solve(cards, np.uint16(344)) == solve(DEAL, 344)


@pytest.mark.parametrize("function", [solve, numgame.solutions, reachable, solve_many])
@pytest.mark.parametrize(
    ("cards", "target", "error", "words"),
    [
        ([1.0, 2], 3, TypeError, "whole number"),
        ([True, 2], 3, TypeError, "bool"),
        (["1", 2], 3, TypeError, "str"),
        (np.array([1.0, 2.0]), 3, TypeError, "whole number"),
        ([1, 2], 3.0, TypeError, "whole number"),
        ([1, 2], True, TypeError, "bool"),
        ([-1, 2], 3, ValueError, "from 0 to 1,000,000"),
        ([1_000_001], 3, ValueError, "from 0 to 1,000,000"),
        ([10**5000], 3, ValueError, "from 0 to 1,000,000"),
        ([1], 10**9 + 1, ValueError, "1,000,000,000"),
        ([1] * 65, 3, ValueError, "limit is 64"),
        ([], 3, ValueError, "at least one card"),
    ],
    ids=range(12),
)
def test_bad_deals_are_refused(function, cards, target, error, words):
    with pytest.raises(error, match=words):
        function([cards] if function is solve_many else cards, target)


@pytest.mark.parametrize(
    "field",
    [
        {"all_cards": "all"},
        {"fractions": 1},
        {"max_factorial": 101},
        {"max_factorial": True},
        {"max_value": 0},
        {"hand_size": 21},
        {"deck": ()},
        {"targets": (-1,)},
        {"ties": None},
    ],
)
def test_rules_check_their_fields(field):
    with pytest.raises((TypeError, ValueError)):
        replace(DZIALANIA, **field)


def test_rules_and_results_are_values():
    batch = solve_many([DEAL], 344)
    results = [Rules(divide=False), solve(DEAL, 344), batch, numgame.census(TWENTY_FOUR)]
    results += [numgame.check("5+", DEAL, 344), *numgame.generate(1, seed=1)]
    for result in results:
        copy = pickle.loads(pickle.dumps(result))
        assert copy == result
        assert hash(copy) == hash(result)
        with pytest.raises((AttributeError, TypeError)):
            result.rules = None
    assert batch != solve_many([DEAL], 345)
    assert not pickle.loads(pickle.dumps(batch)).values.flags.writeable
    assert repr(replace(COUNTDOWN, divide=False)) == "replace(COUNTDOWN, divide=False)"


def test_printing():
    found = solve([3, 3, 8, 8], 24, TWENTY_FOUR)
    assert found.format(ascii=True) == "8 / (3 - 8 / 3) = 24"
    assert found.format(steps=True) == "1. 8 ÷ 3 = 8/3\n2. 3 − (8/3) = 1/3\n3. 8 ÷ (1/3) = 24"
    assert str(solve([3], 720)) == "(3!)! = 720"


def test_tidying_keeps_to_the_rules():
    assert str(solve([70, 30, 6], 14, Rules(multiply=False))) == "70 ÷ (30 ÷ 6) = 14"
    bounded = Rules(fractions=False, max_value=12, max_factorial=None, all_cards="required")
    assert solve([9, 8, 7], 10, bounded).format(ascii=True) in {
        "9 - 7 + 8 = 10",
        "9 + (8 - 7) = 10",
        "8 - 7 + 9 = 10",
        "8 + (9 - 7) = 10",
    }


@pytest.mark.parametrize("rules", [DZIALANIA, COUNTDOWN])
def test_a_batch_equals_its_deals_on_any_threads(rules):
    generator = np.random.default_rng(1)
    hands = np.array([generator.choice(rules.deck, 6, replace=False) for _ in range(3000)])
    targets = generator.choice(rules.targets, 3000)
    calls = []
    batch = solve_many(hands, targets, rules, threads=3, progress=lambda *call: calls.append(call))
    assert batch == solve_many(np.asfortranarray(hands, np.int16), targets, rules, threads=1)
    assert [found.value for found in batch] == batch.values.tolist()
    assert np.array_equal(batch.distances, abs(batch.values - targets))
    assert calls[-1] == (3000, 3000)


def test_batch_edges():
    assert len(solve_many([], [])) == 0
    none = solve_many([[9, 1]], 1, Rules(fractions=False, max_value=2, all_cards="required"))
    assert (none[0], none.values[0], none.distances[0]) == (None, -1, -1)
    assert reachable(DEAL, [[344], [10**9]]).tolist() == [[True], [False]]
    with pytest.raises(ValueError, match="same length"):
        solve_many([[1, 2], [3]], 3)
    with pytest.raises(ValueError, match="one target each"):
        solve_many([[1, 2]], [3, 4])
    with pytest.raises(ValueError, match="limit"):
        reachable(DEAL, range(10**9))


def test_a_division_that_comes_out_whole_goes_first():
    assert str(solve([70, 50, 25], 140)) == "50 ÷ 25 × 70 = 140"
