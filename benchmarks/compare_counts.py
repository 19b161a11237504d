"""How many values each search kernel makes for some fixed work.

The counts do not depend on the machine, so a change in one is a change of behaviour. They are taken
on the portable path, since the order of a list decides which of its repeats are dropped.
"""

from dataclasses import replace

import numpy as np
from compare_search import draw_deals
from measure import Row

from dice.support import vector
from numgame import COUNTDOWN, DZIALANIA
from numgame.dzialania._core.search import Search, Subhands, new_table
from numgame.dzialania.solver.decks import Deck
from numgame.dzialania.solver.planner import censuses_for

DEALS = 2000


def deal_counts(name, rules):
    search = Search()
    for cards, target in draw_deals(rules, DEALS):
        search.solve(cards, target, rules)
    for kernel, count in zip(("vector lanes", "sets"), search.values_made, strict=True):
        yield f"`solve` of {DEALS:,} {name} deals, in {kernel}", count


def census_counts(name, rules):
    hands, targets = Deck(rules.deck).hands(rules.hand_size), np.array(rules.targets)
    table, high = new_table(len(hands), rules.targets[-1]), rules.targets[-1]
    for kernel, own_rules, _ in censuses_for(rules, hands.max(axis=0).tolist(), high):
        census = kernel(Subhands(hands), own_rules, targets, table, bytearray(1))
        for join, rows, _ in census.passes():
            join(0, rows)
        yield f"`{kernel.__name__}` of {len(hands):,} {name} hands", census.values_made


def values_made():
    vector.use("portable")
    counts = [
        *deal_counts("Countdown", COUNTDOWN),
        *deal_counts("Działania", DZIALANIA),
        *census_counts("Countdown", COUNTDOWN),
        *census_counts("Countdown", replace(COUNTDOWN, all_cards="required", max_value=10_000)),
        *census_counts("Działania", replace(DZIALANIA, deck=DZIALANIA.deck[::4])),
    ]
    vector.use(vector.PATHS[-1])
    for work, count in counts:
        yield Row(work, None, note=f"{count:,} values")


COMPARISONS = (values_made,)
