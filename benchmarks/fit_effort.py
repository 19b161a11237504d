"""Fits the model of effort: `python benchmarks/fit_effort.py FOLDER`.

It prints the numbers for `src/numgame/dzialania/effort/model.py`. `people.py` describes the folder.
"""

import random
import sys
from dataclasses import replace

import numpy as np
from people import read_rounds
from scipy.optimize import minimize
from scipy.special import expit

from numgame import COUNTDOWN, DZIALANIA, TWENTY_FOUR
from numgame.dzialania._core.answers import NAMES, Effort
from numgame.dzialania.effort.model import JUDGED, SIZES
from numgame.dzialania.effort.weighing import weigh
from numgame.dzialania.rules import whole_steps

FREE = [name for name in NAMES if name not in JUDGED]
MAY_BE_NEGATIVE = ("ends_on_division", "ends_on_multiplication")
PUZZLE_WEIGHT = 60  # a 24 puzzle is thousands of players' tries, and a round is two
PASSES = 3  # the easiest order of an answer depends on the weights, and they on it


def effort_of(weights):
    return Effort(dict(zip(FREE, weights, strict=True)) | JUDGED)


# A cost is linear in the weights, so each of these counts one feature.
COUNTERS = [Effort({name: name == counted for name in NAMES}) for counted in FREE]


class Deals:
    """The solvable rounds, with a row of features for each of their answers."""

    def __init__(self, rounds, rules, effort):
        rows, owners, chosen, solved = [], [], [], []
        any_cards = rules.all_cards == "optional"
        for cards, target, share, used in rounds:
            answers = [way for _, way in weigh(cards, target, rules, any_cards, effort=effort)[0]]
            if answers:
                rows += ([each.cost(way, target) for each in COUNTERS] for way in answers)
                owners += [len(solved)] * len(answers)
                chosen += (way.cards == used for way in answers)
                solved.append(share)
        self.features = np.array(rows)
        self.owners, self.chosen, self.solved = map(np.array, (owners, chosen, solved))

    def loss(self, weights, slope, even):
        """Minus the log likelihood of who solved what, and of the cards that they chose."""
        mass = np.exp(-self.features @ weights)
        total, picked = (np.bincount(self.owners, part) for part in (mass, mass * self.chosen))
        chance = expit(slope * (even + np.log(total))).clip(1e-12, 1 - 1e-12)
        solving = self.solved @ np.log(chance) + (1 - self.solved) @ np.log1p(-chance)
        return -solving - np.log(picked[picked > 0] / total[picked > 0]).sum()


def fit(folder):
    rounds, puzzles = (
        list(read_rounds(folder, name, False)) for name in ("countdown.csv", "twenty-four.csv")
    )
    numbers = np.array([0.5] * len(FREE) + [0.5, 8, 0.5, 8])
    bounds = [(-1.5 if name in MAY_BE_NEGATIVE else 0, 10) for name in FREE] + 4 * [(0, 50)]
    for _ in range(PASSES):
        effort = effort_of(numbers[:-4])
        both = Deals(rounds, COUNTDOWN, effort), Deals(puzzles, TWENTY_FOUR, effort)
        numbers = minimize(joint_loss, numbers, both, bounds=bounds).x
    return numbers.round(2).tolist()


def joint_loss(numbers, television, twenty_four):
    weights, on_television, in_24 = numbers[:-4], numbers[-4:-2], numbers[-2:]
    loss = television.loss(weights, *on_television)
    return (loss + PUZZLE_WEIGHT * twenty_four.loss(weights, *in_24)) / len(television.solved)


def thirds(rules, size, effort):
    """The scores that cut random deals with a plain answer into three equal parts."""
    chance, scores = random.Random(size), []
    any_cards = rules.all_cards == "optional"
    while len(scores) < (2000 if size < 6 else 600 if size == 6 else 60):
        deal = chance.sample(rules.deck, size), chance.choice(rules.targets)
        weighed = weigh(*deal, whole_steps(rules), any_cards, effort=effort)
        if weighed.answers:
            scores.append(weighed.score())
    return tuple(np.quantile(scores, [1 / 3, 2 / 3]).round(1).tolist())


def main(folder):
    *weights, slope, even, _, _ = fit(folder)
    print("FITTED =", dict(zip(FREE, weights, strict=True)))
    print(f"EVEN_SCORE = {even}\nSLOPE = {slope}", flush=True)
    kinds = {
        ("any cards", "small"): replace(TWENTY_FOUR, all_cards="optional"),
        ("any cards", "large"): COUNTDOWN,
        ("all cards", "small"): TWENTY_FOUR,
        ("all cards", "large"): DZIALANIA,
    }
    effort = effort_of(weights)
    table = {
        kind: tuple(thirds(rules, size, effort) for size in SIZES) for kind, rules in kinds.items()
    }
    print("THIRDS =", table)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
