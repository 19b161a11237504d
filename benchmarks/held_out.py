"""Measures grades against people: `python benchmarks/held_out.py FOLDER [--all]`.

It takes the rounds and puzzles that the fit does not see, or with --all, every one in the folder.
"""

import sys

import numpy as np
from people import read_rounds
from scipy.stats import mannwhitneyu, spearmanr

from numgame import COUNTDOWN, TWENTY_FOUR, grade


def highest(expression):
    return max([expression.value, *map(highest, expression.operands)])


def measures(folder, parts):
    def graded(name, rules):
        rounds = [each for part in parts for each in read_rounds(folder, name, part)]
        pairs = ((each, grade(each.cards, each.target, rules)) for each in rounds)
        return [(each, found) for each, found in pairs if found.answers]

    rounds, puzzles = graded("countdown.csv", COUNTDOWN), graded("twenty-four.csv", TWENTY_FOUR)
    missed, solved = (
        [found.score for each, found in rounds if each.solved == outcome] for outcome in (0, 1)
    )
    area = mannwhitneyu(missed, solved).statistic / (len(missed) * len(solved))
    yield "AUC of `score`, for solved rounds against missed ones", area, len(rounds)
    ranks = spearmanr([(found.score, -each.solved) for each, found in puzzles]).statistic
    yield "Spearman of `score`, with the share who missed a 24 puzzle", ranks, len(puzzles)
    same = [
        found.solution.cards_used == each.cards_used for each, found in rounds if each.cards_used
    ]
    yield "`solution` has the contestant's cards", np.mean(same), len(same)
    low = [
        highest(found.solution.expression) <= 2 * each.target
        for each, found in rounds
        if each.solved
    ]
    yield "`solution` stays within twice the target", np.mean(low), len(low)


def main(folder, *flags):
    print("| Measure | Result | Deals |\n|---|---|---|")
    for name, result, count in measures(folder, [True, False] if flags else [True]):
        print(f"| {name} | {result:.3f} | {count:,} |")


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["--all"]):
        sys.exit(__doc__)
    main(*sys.argv[1:])
