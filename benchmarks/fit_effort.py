"""Fits the model of effort: `python benchmarks/fit_effort.py FOLDER`.

It prints the numbers for `src/numgame/dzialania/effort/model.py`. `people.py` describes the folder.
After a change of weights, run `measure_thirds.py` too.
"""

import sys

import numpy as np
from people import read_rounds
from scipy.optimize import minimize
from scipy.special import expit

from numgame import COUNTDOWN, TWENTY_FOUR
from numgame.dzialania._core.answers import NAMES, Effort
from numgame.dzialania.effort.model import JUDGED
from numgame.dzialania.effort.weighing import weigh

FREE = [name for name in NAMES if name not in JUDGED]
LOWEST = {"ends_on_division": -1.5, "ends_on_multiplication": -1.5, "twins": -0.8, "step": 0.8}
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
        """Minus the log likelihood of who solved what and with which cards, and its gradient."""
        mass = np.exp(-self.features @ weights)
        total, picked = (np.bincount(self.owners, part) for part in (mass, mass * self.chosen))
        ease, is_known = even + np.log(total), picked > 0
        chance = expit(slope * ease).clip(1e-12, 1 - 1e-12)
        solving = self.solved @ np.log(chance) + (1 - self.solved) @ np.log1p(-chance)
        loss = -solving - np.log(picked[is_known] / total[is_known]).sum()
        error = chance - self.solved
        by_mass = ((slope * error + is_known) / total)[self.owners]
        by_mass -= self.chosen / np.where(is_known, picked, 1)[self.owners]
        return (
            loss,
            -(mass * by_mass) @ self.features,
            np.array([error @ ease, slope * error.sum()]),
        )


def fit(folder):
    rounds, puzzles = (
        list(read_rounds(folder, name, False)) for name in ("countdown.csv", "twenty-four.csv")
    )
    numbers = np.array([0.5] * len(FREE) + [0.5, 8, 0.5, 8])
    bounds = [(LOWEST.get(name, 0), 10) for name in FREE] + 4 * [(0, 50)]
    for _ in range(PASSES):
        effort = effort_of(numbers[:-4])
        both = Deals(rounds, COUNTDOWN, effort), Deals(puzzles, TWENTY_FOUR, effort)
        numbers = minimize(joint_loss, numbers, both, jac=True, bounds=bounds).x
    return numbers.round(2).tolist()


def joint_loss(numbers, television, twenty_four):
    weights, count = numbers[:-4], len(television.solved)
    loss, by_weights, by_own = television.loss(weights, *numbers[-4:-2])
    more = [PUZZLE_WEIGHT * part for part in twenty_four.loss(weights, *numbers[-2:])]
    return (loss + more[0]) / count, np.r_[by_weights + more[1], by_own, more[2]] / count


def main(folder):
    *weights, slope, even, _, _ = fit(folder)
    print("FITTED =", dict(zip(FREE, weights, strict=True)))
    print(f"EVEN_SCORE = {even}\nSLOPE = {slope}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
