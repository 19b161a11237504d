"""Farkle rules that are small enough for the plain reference."""

from dice.farkle import Rules, Scoring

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
