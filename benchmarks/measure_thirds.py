"""Prints the table of `effort/thirds.py`: `python benchmarks/measure_thirds.py`.

It grades seeded random deals, which takes about two minutes.
"""

import random
from dataclasses import replace

import numpy as np

from numgame.dzialania.effort.weighing import answers_for
from numgame.dzialania.rules import PRESETS, whole_steps
from numgame.dzialania.solver.solve import exactness

# Past ten cards the answers are a sample, so the scores jump between 10 and 11.
DEALS = {3: 1500, 4: 1500, 5: 1500, 6: 1500, 7: 200, 8: 60, 10: 45, 11: 60, 20: 45}
SLOW_DEALS = 300
AT_EVERY_SIZE = ("dzialania", "countdown", "twenty_four", "countdown_tasks")
ALSO_WITH_ANY_CARDS = ("twenty_four", "countdown_tasks")


def thirds(rules, size):
    """The scores that cut random deals with a plain answer into three equal parts."""
    chance, scores = random.Random(size), []
    if size != rules.hand_size:
        rules = whole_steps(rules)
    with answers_for(rules, size, rules.all_cards == "optional") as answers:
        while len(scores) < (SLOW_DEALS if rules.join else DEALS[size]):
            deal = chance.sample(rules.deck, size), chance.choice(rules.targets)
            if size > 4 or exactness(*deal, whole_steps(rules))[0]:  # others can be slow to weigh
                (tally,) = answers.weigh([deal])
                if tally is not None and tally[1]:
                    scores.append(tally[2])
    return tuple(np.quantile(scores, [1 / 3, 2 / 3]).round(1).tolist())


def main():
    games = [*PRESETS.items()]
    games += [(name, replace(PRESETS[name], all_cards="optional")) for name in ALSO_WITH_ANY_CARDS]
    for name, rules in games:
        sizes = DEALS if name in AT_EVERY_SIZE else [rules.hand_size]
        by_size = {size: thirds(rules, size) for size in sizes}
        print(f"    {(name, rules.all_cards == 'optional')}: {by_size},", flush=True)


if __name__ == "__main__":
    main()
