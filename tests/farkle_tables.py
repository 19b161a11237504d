"""Farkle rules that are small enough for the plain reference."""

import pytest

from dice.farkle import Die, Rules, Scoring

FOUR_SPECIAL = Rules(
    opening=True, farkle_penalty=True, last_die_bonus=True, six_of_a_kind_wins=True
)
# Coarse points keep plain value iteration quick.
COARSE = Rules(
    scoring=Scoring(
        singles=(200, 0, 0, 0, 100, 0), triples=(700, 200, 300, 400, 500, 600), straight=0
    ),
    goal=500,
)
SPECIAL = {
    "opening": {"opening": 400},
    "penalty": {"farkle_penalty": 100},
    "last die": {"last_die_bonus": 100, "goal": 1200},
    "six of a kind": {"six_of_a_kind_wins": True, "goal": 800},
    "all four": {
        "opening": 400,
        "farkle_penalty": 200,
        "last_die_bonus": 100,
        "six_of_a_kind_wins": True,
        "goal": 300,
    },
    "any roll": {
        "farkle_penalty": 100,
        "penalty_counts": "any_roll",
        "minimum_bank": 300,
        "goal": 300,
    },
    "final round": {"final_round": True, "opening": 300, "six_of_a_kind_wins": True, "goal": 200},
}

FAIR, ODD, DEVIL = Die([1] * 6), Die([4, 1, 4, 1, 4, 1]), Die([2, 1, 1, 1, 1, 3], wilds=[1])
MIXED = ((ODD, DEVIL, FAIR), (FAIR, FAIR, ODD))
# Three dice that seldom score keep the reference quick, and turns short.
SMALL = Rules(
    scoring=Scoring(
        singles=(200, 0, 0, 0, 100, 0),
        triples=(500, 200, 300, 400, 400, 300),
        straight=0,
        three_pairs=0,
    ),
    dice=3,
    goal=500,
)


def cases(names, slow):
    """For `parametrize`, with some of the names in the slow set."""
    return [pytest.param(name, marks=[pytest.mark.slow] * (name in slow)) for name in names]
