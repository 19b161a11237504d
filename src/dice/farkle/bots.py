"""Players for Farkle, and games between them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.players import NAMES, Players
from dice.farkle._core.scoring import SORTED_ROLLS
from dice.farkle._core.simulator import play
from dice.farkle._core.turn_rules import Rulebook
from dice.farkle.messages import FarkleView, SeatAction
from dice.farkle.rules import FARKLES_FOR_PENALTY, MOST_PLAYERS, STANDARD, Rules
from dice.farkle.scoring import ROLL_INDEX, points_unit, scorer_for, sorted_roll
from dice.farkle.solver.duel import payoffs_of, usual_duel
from dice.farkle.solver.turn import plan_for
from dice.support.checks import flag, instance, items, one_of, seed_of, whole
from dice.support.errors import InputValueError
from dice.support.threads import Progress, WorkerPool
from dice.table import Bot, Chance
from dice.table.win_rates import MOST_GAMES, WinRates

THRESHOLD = 300


@lru_cache(maxsize=8)
def _seating(rules: Rules, plans: bool, duel: bool) -> Callable[[], Players]:
    """Solve what the bots need once; the result makes a `Players` for each thread."""
    unit, scorer = points_unit(rules), scorer_for(rules)
    book = Rulebook(rules, unit)
    offers = [scorer.keeps(roll) for roll in SORTED_ROLLS]
    starts = np.cumsum([0, *map(len, offers)], dtype=np.int32)
    keeps = [
        (keep.points // unit, book.dice_after(len(roll), len(keep.dice)))
        for roll, offer in zip(SORTED_ROLLS, offers, strict=True)
        for keep in offer
    ]
    tables = [
        plan_for(rules, opened, farkles).rolls
        for opened in ((False, True) if plans else ())
        for farkles in (0, FARKLES_FOR_PENALTY - 1)
    ]
    payoffs, rows = payoffs_of(usual_duel(rules)) if duel else (None, 0)
    table, threshold = np.array(keeps, dtype=np.int32), -(-THRESHOLD // unit)
    return partial(Players, starts, table, book, unit, threshold, tables, payoffs, rows)


def seating_for(rules: Rules, bots: Collection[str]) -> Callable[[], Players]:
    return _seating(instance("rules", rules, Rules), "best-points" in bots, "best-duel" in bots)


def _move(bot: str, view: FarkleView, rules: Rules, chance: Chance) -> SeatAction:
    keeps = scorer_for(rules).keeps(roll := sorted_roll(view["roll"], 0))
    if not keeps:
        raise InputValueError("this view has no roll to choose from")
    position = _position(view, rules) | {"dice": len(roll)}
    if bot == "best-duel" and position["players"] == 1:
        bot = "best-points"
    players = seating_for(rules, [bot])()
    place, banks = players.move(NAMES.index(bot), position, ROLL_INDEX[roll], chance.below(2**64))
    keep = list(keeps[place].dice)
    return {"type": "bank", "keep": keep} if banks else {"type": "roll", "keep": keep}


def _position(view: Mapping[str, Any], rules: Rules) -> dict[str, Any]:
    """A view is the caller's data, so all of it is checked before the kernel reads it."""
    unit, count = points_unit(rules), whole("players", view["players"], 1, MOST_PLAYERS)
    points = whole("turn_points", view["turn_points"], 0, 2**53)
    bonuses = whole("bonuses", view["bonuses"], 0, 10_000 if rules.last_die_bonus else 0)
    if Rulebook(rules).bonuses_worth(bonuses) > points:
        raise InputValueError(f"{bonuses} bonuses are more than the turn's {points} points")

    def each(name: str) -> list[Any]:
        return items(name, view[name], count, count)

    return {
        "players": count,
        "seat": whole("seat", view["seat"], 0, count - 1),
        "scores": [whole("a score", score, -(2**53), 2**53) // unit for score in each("scores")],
        "opened": [flag("opened", opened) for opened in each("opened")],
        "farkles": [whole("farkles", run, 0, FARKLES_FOR_PENALTY - 1) for run in each("farkles")],
        "final_round": flag("final_round", view["final_round"]) and rules.final_round,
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
    pool = WorkerPool(games, threads, progress)
    seating_for(rules, names)
    total, lock = np.zeros(len(names), np.int64), Lock()

    def work(start: int, end: int) -> None:
        winners, _ = play_games(names, rules, seed, range(start, end), pool.stop)
        with lock:
            total[:] += np.bincount(winners, minlength=len(names))

    pool.run(work, games, chunk=2000)
    return WinRates(names, tuple(total.tolist()), games)


def play_games(
    bots: Sequence[str], rules: Rules, seed: int, games: range, stop: bytearray
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For checked arguments: the winner of each of these games, and its scores."""
    kinds = np.array([NAMES.index(name) for name in bots], dtype=np.int32)
    winners, scores = np.zeros(len(games), np.int64), np.zeros((len(games), len(bots)), np.int64)
    play(seating_for(rules, bots)(), kinds, seed, games.start, stop, winners, scores)
    return winners, scores
