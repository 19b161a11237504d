from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from dice import farkle
from dice.farkle import NAMED_DICE, ApproximationWarning, Die, Rules
from dice.farkle.solver.trial_turns import TrialTurns
from dice.table import Chance

DICE = list(NAMED_DICE.values())
TABLES = [
    Rules(dice=3),
    Rules(dice=3, last_die_bonus=True, minimum_bank=300),
    replace(farkle.KINGDOM_COME, dice=4, must_roll_hot_dice=True, wilds_score_alone=True),
]


def points(dice, rules):
    return farkle.solve_turn(rules, loadout=dice).expected_points


@pytest.mark.parametrize(
    "rules", [*TABLES, pytest.param(farkle.KINGDOM_COME, marks=pytest.mark.slow)]
)
def test_a_reloaded_turn_brackets_the_points_of_a_new_one(rules):
    trials, chance = TrialTurns(rules), Chance(1)
    for _ in range(12):
        pool = [NAMED_DICE["Devil's head"], NAMED_DICE["Pie"], *chance.sample(DICE, 4)]
        dice = [chance.choice(pool) for _ in range(rules.dice)]
        exact, kinds = points(dice, rules), list(Counter(dice).items())
        rough, fine = trials.bounds(kinds, 0.1), trials.bounds(kinds, 1e-5)
        assert rough[0] <= exact * (1 + 1e-9) and exact <= rough[1] * (1 + 1e-9)
        assert fine[0] == pytest.approx(exact, rel=1e-5)


@pytest.mark.parametrize("rules", TABLES)
def test_the_choice_is_that_of_trying_all(rules):
    owned = Chance(2).sample(DICE, 6)
    most = max(points(dice, rules) for dice in combinations(owned, rules.dice))
    assert points(farkle.best_loadout(owned, rules), rules) == pytest.approx(most, rel=1e-12)


def test_dice_that_need_never_farkle_are_chosen():
    safe = Die([0, 0, 0, 0, 1, 0])
    assert farkle.best_loadout([NAMED_DICE["Weighted"]] * 3 + [safe] * 3, Rules(dice=3)).count(safe)


def test_the_goal_changes_the_choice():
    """A steady die wins a short game, though one with a rare jackpot makes more points."""
    table = farkle.Scoring(singles=(100, 0, 0, 0, 0, 5000), triples=(0,) * 6)
    rules = Rules(scoring=table, dice=2, goal=200)
    steady, jackpot = Die([1, 1, 0, 0, 0, 0]), Die([0, 9, 0, 0, 0, 1])
    owned, theirs = [steady] * 2 + [jackpot] * 2, [Die([1] * 6)] * 2
    assert jackpot in farkle.best_loadout(owned, rules)
    assert farkle.best_loadout(owned, rules, against=theirs) == (steady, steady)


def test_the_best_chance_against_a_loadout():
    rules, theirs = Rules(dice=3, goal=600), [NAMED_DICE["Lucky"]] * 3

    def chance(mine):
        duel = farkle.solve_duel(rules, loadouts=[mine, theirs])
        return duel.win_probability(seat=0) + 1 - duel.win_probability(seat=1)

    owned = Chance(3).sample(DICE, 6)
    with pytest.warns(ApproximationWarning, match="only for the 8"):
        best = farkle.best_loadout(owned, rules, against=theirs)
    assert chance(best) == pytest.approx(max(map(chance, combinations(owned, 3))))
    with pytest.raises(ValueError, match="must hold 3 dice"):
        farkle.best_loadout(owned, rules, against=theirs[:2])
