"""The searches beside the last release's."""

import random

import numpy as np
import work_search
from compare_search import draw_deals
from last_release import beside_release
from measure import Row, duration

import numgame
from numgame.dzialania.solver.decks import Deck

GAMES = {"COUNTDOWN": "Countdown", "DZIALANIA": "Działania"}


def distinct_hands(rules):
    return Deck(rules.deck).hands(rules.hand_size).tolist()


def one_hand():
    for preset, count in (("COUNTDOWN", 5000), ("DZIALANIA", 1000)):
        rules = getattr(numgame, preset)
        samples = {"distinct hands": random.Random(1).sample(distinct_hands(rules), count)}
        if preset == "DZIALANIA":  # its hardest hands are seldom dealt
            samples["dealt hands"] = [cards for cards, _ in draw_deals(rules, count)]
        for name, hands in samples.items():
            (ours, _), (theirs, _) = beside_release(work_search.reachable, preset, hands)
            work = f"`reachable`, {GAMES[preset]}, {len(rules.targets)} targets"
            yield Row(work, ours, "release", theirs, f"mean of {count:,} {name}")


def release_censuses():
    for preset, runs in (("COUNTDOWN", 7), ("DZIALANIA", 3)):
        (ours, peak), (theirs, their_peak) = beside_release(work_search.census, preset, runs=runs)
        note = f"{peak:.0f} MB to its {their_peak:.0f} MB"
        yield Row(f"{GAMES[preset]} census", ours, "release", theirs, note)


def single_deals():
    chance, rules = random.Random(1), numgame.COUNTDOWN
    deals = [(hand, chance.choice(rules.targets)) for hand in distinct_hands(rules)]
    (ours, _), (theirs, _) = beside_release(work_search.solve, "COUNTDOWN", deals, runs=5)
    note = f"a random target for each of the {len(deals):,} distinct hands"
    yield Row("`solve`, Countdown, mean", ours.mean(), "release", theirs.mean(), note)
    for preset, game in GAMES.items():
        deals = draw_deals(getattr(numgame, preset), 10_000)
        (ours, _), (theirs, _) = beside_release(work_search.solve, preset, deals)
        note = f"mean of 10,000; median {duration(np.median(ours))}, worst {duration(ours.max())}"
        yield Row(f"`solve`, {game}, dealt", ours.mean(), "release", theirs.mean(), note)
    ours, theirs = np.percentile([ours, theirs], 99, axis=1)
    yield Row("`solve`, Działania, 99th percentile", ours, "release", theirs)


def many_targets():
    arguments = "DZIALANIA", [3, 6, 25, 50, 75, 100], 10**7
    (ours, peak), (theirs, their_peak) = beside_release(
        work_search.many_targets, *arguments, runs=1
    )
    note = f"{peak:.0f} MB to its {their_peak:.0f} MB"
    yield Row("`reachable`, Działania, 10 million targets", ours, "release", theirs, note=note)


COMPARISONS = (one_hand, release_censuses, single_deals, many_targets)
