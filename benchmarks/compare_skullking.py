"""Simulated rounds beside the plain Python reference, and the time of bid advice."""

import random

import numpy as np
from measure import Row, cores, in_turns, typical

from dice import skullking
from reference.skullking import random_round

HAND = ["king", "pirate", "black", "blue", "blue", "red", "red", "yellow"]
PLAIN_ROUNDS = 20_000
ROUNDS = 2_000_000


def rounds():
    chance = random.Random(1)
    with cores(1):
        (theirs, taken), (ours, result) = in_turns(
            lambda: [random_round(HAND, 4, 0, chance) for _ in range(PLAIN_ROUNDS)],
            lambda: skullking.trick_distribution(HAND, 4, samples=ROUNDS, seed=1),
        )
    expected = result.probabilities * PLAIN_ROUNDS
    assert np.all(abs(np.bincount(taken, minlength=9) - expected) < 4 * np.sqrt(expected) + 2)
    work = "Skull King round, 4 × 8 dice"
    yield Row(
        work, ours / ROUNDS, "plain Python", theirs / PLAIN_ROUNDS, note="other dice, and like odds"
    )


def bid_advice():
    with cores(1):
        seconds, advice = typical(skullking.advise_bid, HAND, 4, seed=1)
    note = f"unchecked; standard error at most {advice.standard_errors.max():.2f}"
    yield Row("`advise_bid`, 8 dice", seconds, note=note)


COMPARISONS = (rounds, bid_advice)
