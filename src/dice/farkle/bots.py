"""Players for Farkle, and games between them."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache, partial
from threading import Lock
from typing import Any

import numpy as np

from dice._checks import flag, instance, items, one_of, seed_of, whole
from dice._threads import Crew, Progress
from dice._win_rates import MOST_GAMES, WinRates
from dice.farkle._players import NAMES, Players
from dice.farkle._scoring import SORTED_ROLLS
from dice.farkle._simulator import play
from dice.farkle.duel import usual_duel
from dice.farkle.game import MOST_PLAYERS
from dice.farkle.rules import (
    FARKLES_FOR_PENALTY,
    STANDARD,
    Rules,
    bonus_for,
    dice_after,
    least_bank,
    wins_outright,
)
from dice.farkle.scoring import ROLL_INDEX, scorer_for, sorted_roll
from dice.farkle.turn import plan_for
from dice.farkle.turn_model import points_unit
from dice.table import Action, Bot, Chance

THRESHOLD = 300


@lru_cache(maxsize=8)
def _seating(rules: Rules, plans: bool, duel: bool) -> Callable[[], Players]:
    """Solve what the bots need once; the result makes a `Players` for each thread."""
    unit, scorer = points_unit(rules), scorer_for(rules)
    offers = [scorer.keeps(roll) for roll in SORTED_ROLLS]
    starts = np.cumsum([0, *map(len, offers)], dtype=np.int32)
    keeps = [
        (keep.points // unit, dice_after(len(roll), len(keep.dice)))
        for roll, offer in zip(SORTED_ROLLS, offers, strict=True)
        for keep in offer
    ]
    points = {
        "opening": least_bank(rules, opened=False),
        "least": least_bank(rules, opened=True),
        "goal": rules.goal,
        "bonus": rules.last_die_bonus,
        "penalty": rules.farkle_penalty,
        "threshold": THRESHOLD,
    }
    units = {name: -(-value // unit) for name, value in points.items()} | {"unit": unit}
    tables = [
        plan_for(rules, opened, farkles).rolls
        for opened in ((False, True) if plans else ())
        for farkles in (0, FARKLES_FOR_PENALTY - 1)
    ]
    solved = usual_duel(rules) if duel else None
    payoffs, rows = (solved._payoffs, solved._standings.rows) if solved else (None, 0)
    table = np.array(keeps, dtype=np.int32)
    return partial(Players, starts, table, units, rules.final_round, tables, payoffs, rows)


def seating_for(rules: Rules, bots: Collection[str]) -> Callable[[], Players]:
    return _seating(instance("rules", rules, Rules), "best-points" in bots, "best-duel" in bots)


def _move(bot: str, view: Mapping[str, Any], rules: Rules, chance: Chance) -> Action:
    keeps = scorer_for(rules).keeps(roll := sorted_roll(view["roll"], 0))
    if not keeps:
        raise ValueError("this view has no roll to choose from")
    position = _position(view, rules) | {"dice": len(roll)}
    if bot == "best-duel" and position["players"] == 1:
        bot = "best-points"
    players = seating_for(rules, [bot])()
    place, banks = players.move(NAMES.index(bot), position, ROLL_INDEX[roll], chance.below(2**64))
    return {"type": "bank" if banks else "roll", "keep": list(keeps[place].dice)}


def _position(view: Mapping[str, Any], rules: Rules) -> dict[str, Any]:
    """A view is the caller's data, so all of it is checked before the kernel reads it."""
    unit, count = points_unit(rules), whole("players", view["players"], 1, MOST_PLAYERS)
    points = whole("turn_points", view["turn_points"], 0, 2**53)
    bonuses = whole("bonuses", view["bonuses"], 0, 10_000 if rules.last_die_bonus else 0)
    if sum(bonus_for(rules, 1, before) for before in range(bonuses)) > points:
        raise ValueError(f"{bonuses} bonuses are more than the turn's {points} points")

    def each(name: str) -> list[Any]:
        return items(name, view[name], count, count)

    return {
        "players": count,
        "seat": whole("seat", view["seat"], 0, count - 1),
        "scores": [whole("a score", score, -(2**53), 2**53) // unit for score in each("scores")],
        "opened": [flag("opened", opened) for opened in each("opened")],
        "farkles": [whole("farkles", run, 0, FARKLES_FOR_PENALTY - 1) for run in each("farkles")],
        "final_round": flag("final_round", view["final_round"]),
        "held": points // unit,
        "bonuses": bonuses,
    }


BOTS: Mapping[str, Bot[Rules]] = {name: partial(_move, name) for name in NAMES}


def simulate(
    bots: Iterable[str],
    games: int = 10_000,
    rules: Rules = STANDARD,
    seed: int | None = None,
    threads: int | None = None,
    *,
    progress: Progress | None = None,
) -> WinRates:
    """Play the named bots against each other. The result does not depend on the threads.

    >>> simulate(["best-points", "random"], 1000, seed=1).rates[0] > 0.9
    True
    """
    names = tuple(one_of("a bot", bot, NAMES) for bot in items("bots", bots, 2, MOST_PLAYERS))
    games, seed = whole("games", games, 1, MOST_GAMES), seed_of(seed)
    crew = Crew(games, threads, progress)
    new_players = seating_for(rules, names)
    kinds = np.array([NAMES.index(name) for name in names], dtype=np.int32)
    outright = np.array(
        [bool(roll) and wins_outright(rules, roll) for roll in SORTED_ROLLS], np.uint8
    )
    any_roll, total, lock = (
        rules.penalty_counts == "any_roll",
        np.zeros(len(names), np.int64),
        Lock(),
    )

    def work(start: int, end: int) -> None:
        wins = np.zeros_like(total)
        play(new_players(), kinds, outright, any_roll, seed, start, end, crew.stop, wins)
        with lock:
            total[:] += wins

    crew.run(work, games, chunk=2000)
    return WinRates(names, tuple(total.tolist()), games)
