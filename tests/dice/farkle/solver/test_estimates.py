"""How near the estimates are: to the solved games, and to the share of simulated games won."""

import random
from dataclasses import replace

import numpy as np
import pytest
from farkle_tables import FOUR_SPECIAL

from dice import farkle
from dice.farkle import Rules
from dice.farkle._core.turn_rules import NOBODY
from dice.farkle.bots import seating_for
from dice.farkle.loadout import loadout_at
from dice.farkle.solver.any_table import exact_odds, odds_at, odds_by
from dice.farkle.solver.position import Position
from dice.farkle.workload import method_for

pytestmark = pytest.mark.filterwarnings("ignore::dice.farkle.ApproximationWarning")
slow = pytest.mark.slow


def scoring_roll(rules, draw):
    loadout = loadout_at(rules, 0)
    while True:
        roll = loadout.checked_roll(draw.choices(range(1, 7), k=draw.randint(1, 6)))
        if loadout.choices(roll) and not loadout.wins_outright(roll):
            return roll


def errors(rules, players, source, count, lowest=0):
    """At random positions, against the solved game: of each move's value, and of each seat's."""
    draw, of_moves, of_seats = random.Random(1), [], []
    estimate = odds_by(method_for(rules, players)._replace(source=source), rules, players)
    for _ in range(count):
        standings = tuple(
            (draw.randrange(lowest, rules.goal // 50), True, draw.randrange(3))
            for _ in range(players)
        )
        position, roll = Position(0, standings, NOBODY), scoring_roll(rules, draw)
        held, exact = draw.randint(1, 12) * (len(roll.faces) < 6), exact_odds(rules, position, None)
        ours, theirs = (
            {
                (move.choice, move.action): move.value
                for move, _ in odds.moves(position, roll, held, 0)
            }
            for odds in (estimate, exact)
        )
        of_moves += [abs(ours[move] - theirs[move]) for move in theirs]
        of_seats += [
            *np.abs(np.subtract(*(odds.chances(position)[0] for odds in (estimate, exact))))
        ]
    return np.array(of_moves), np.array(of_seats)


@pytest.mark.parametrize(
    ("rules", "count", "most"),
    [
        (Rules(goal=2000), 100, 0.015),  # in so short a game the order of play counts for more
        pytest.param(Rules(goal=5000), 1500, 0.005, marks=slow),
        pytest.param(Rules(goal=4000, final_round=True), 1500, 0.005, marks=slow),
    ],
    ids=str,
)
def test_three_players_with_the_solved_game_withheld(rules, count, most):
    of_moves, of_seats = errors(rules, 3, "duels", count)
    print(
        f"moves {of_moves.mean():.3%}, at worst {of_moves.max():.2%}; seats {of_seats.mean():.3%}"
    )
    assert 0 < of_moves.mean() < most
    assert 0 < of_seats.mean() < most


@pytest.mark.parametrize(
    ("rules", "count"),
    [
        (replace(FOUR_SPECIAL, goal=1000, farkle_penalty=200), 100),
        pytest.param(FOUR_SPECIAL, 3000, marks=slow),
    ],
    ids=["small", "whole"],
)
def test_the_four_special_rules_without_their_sweeps(rules, count):
    of_moves, of_seats = errors(rules, 2, "duels", count, lowest=-rules.farkle_penalty // 50)
    print(f"moves at worst {of_moves.max():.1e}, seats {of_seats.max():.1e}")
    assert 0 < of_moves.max() < 2e-4
    exact, quick = farkle.solve_duel(rules), farkle.solve_duel(rules, tolerance=1e-3)
    assert 0 < np.abs(exact._win - quick._win).max() < 3e-4


@pytest.mark.parametrize(
    ("rules", "source", "most"),
    [
        (Rules(goal=3000), "paces", 0.03),
        (Rules(goal=3000, final_round=True), "paces", 0.03),
        (Rules(goal=2000, piggyback=True), "duels", 0.02),
        (replace(farkle.ZILCH, goal=700, farkle_penalty=200, final_round=False), "duels", 0.02),
        pytest.param(Rules(), "paces", 0.02, marks=slow),
        pytest.param(farkle.COMMERCIAL, "paces", 0.02, marks=slow),
        pytest.param(Rules(piggyback=True), "duels", 0.015, marks=slow),
        pytest.param(farkle.ZILCH, "duels", 0.01, marks=slow),
    ],
    ids=str,
)
def test_the_coarser_estimates_of_a_duel(rules, source, most):
    of_moves, _ = errors(rules, 2, source, 150)
    print(f"moves {of_moves.mean():.2%}, at worst {of_moves.max():.2%}")
    assert 0 < of_moves.mean() < most


def stated_and_won(players, games):
    """Each (chance, whether that seat won, weight): of some charts, and of some best moves.

    High chances are rare, so a leader's moves are sampled more often, and weigh less. The players
    are called directly, since a `Game` for each would take an hour.
    """
    rules, draw, charted, advised = farkle.STANDARD, random.Random(1), [], []
    seated, odds = seating_for(rules, ["best-duel"] * players)(), odds_at(rules, players, 0)
    loadout, rolls = loadout_at(rules, 0), {}
    for _ in range(games):
        scores, seat, chart, advice = [0] * players, draw.randrange(players), [], []
        while max(scores) < rules.goal // 50:
            seat, held, dice = (seat + 1) % players, 0, 6
            position = Position(seat, tuple((score, True, 0) for score in scores), NOBODY)
            rate = 0.2 if scores[seat] > sorted(scores)[-2] + 20 else 0.015
            if draw.random() < 0.1:
                chart += enumerate(odds.chances(position)[0])
            while True:
                if (faces := tuple(sorted(draw.choices(range(1, 7), k=dice)))) not in rolls:
                    roll = loadout.checked_roll(faces)
                    rolls[faces] = roll, loadout.number(roll), loadout.choices(roll)
                roll, number, choices = rolls[faces]
                if not choices:
                    break
                if draw.random() < rate:
                    advice.append((seat, odds.moves(position, roll, held, 0)[0][0].value, 1 / rate))
                place, banks = seated[seat].move(position, held, 0, number, 0)
                held, dice = held + choices[place].keep.points // 50, len(choices[place].left)
                if banks:
                    scores[seat] += held
                    break
        charted += [(chance, other == seat, 1) for other, chance in chart]
        advised += [(chance, other == seat, weight) for other, chance, weight in advice]
    return np.array(charted), np.array(advised)


@pytest.mark.parametrize(
    ("players", "games", "most"),
    [(4, 200, 0.15), *(pytest.param(players, 20_000, 0.02, marks=slow) for players in (4, 6))],
)
def test_each_tenth_of_the_stated_chances_comes_true(players, games, most):
    """The moves are a thinner sample than the charts, with more noise, so they get a point more."""
    for pairs, bound in zip(stated_and_won(players, games), (most, most + 0.01), strict=True):
        tenths = np.minimum(pairs[:, 0] * 10, 9).astype(int)
        parts = [pairs[tenths == tenth] for tenth in range(10)]
        gaps = [np.average(p[:, 0] - p[:, 1], weights=p[:, 2]) for p in parts if len(p) >= 70]
        print("stated less won:", " ".join(f"{gap:+.2%}" for gap in gaps), [*map(len, parts)])
        assert len(gaps) >= (10 if games > 1000 else 2)
        assert np.abs(gaps).max() < bound
