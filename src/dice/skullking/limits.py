"""The limits of Skull King dice that a user can meet. The first four size the kernels' arrays."""

from dice.skullking._core.kernels import LIMITS

MOST_PLAYERS = LIMITS["players"]
MOST_TRICKS = LIMITS["tricks"]
"""In a round, and so the most rounds in a game."""
MOST_DICE_IN_BAG = LIMITS["dice"]
MOST_KINDS_IN_BAG = LIMITS["kinds"]

FEWEST_PLAYERS = 3
LONGEST_DIE_NAME = 20
MOST_RULE_POINTS = 1000
"""For each field of `Rules` that is points."""
MOST_BONUS = 100_000
"""For one seat in one round."""
MOST_SCORE = 10**6
"""Above or below zero, in the standings that advice is given for."""
MOST_SAMPLES = 10**9
LONGEST_PAD_FILE = 100_000
"""In bytes."""
