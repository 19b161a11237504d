"""Players for Farkle, and games between them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.solvers import NAMES, Lead, Payoffs, Players, Seat, play
from dice.farkle._core.turn_rules import Rulebook
from dice.farkle.die import Die
from dice.farkle.game import Game, move_for
from dice.farkle.loadout import loadout_at
from dice.farkle.messages import FarkleView, SeatAction
from dice.farkle.rules import (
    FARKLES_FOR_PENALTY,
    MOST_PLAYERS,
    STANDARD,
    Rules,
    check_seats,
    for_seats,
    points_unit,
    with_loadouts,
)
from dice.farkle.solver.solved_game import payoffs_of, usual_game
from dice.farkle.solver.turn import plan_for
from dice.farkle.solver.turn_model import model_at
from dice.farkle.workload import plays_three
from dice.support.checks import flag, instance, items, seed_of, whole
from dice.support.errors import InputValueError
from dice.support.threads import Progress, WorkerPool
from dice.table import Bot, Chance
from dice.table.players import checked_bot, name_of, play_out
from dice.table.win_rates import MOST_GAMES, WinRates

THRESHOLD = 300
_LEAD_TOLERANCE = 1e-9  # of a win, in a last turn


def _games(rules: Rules, seat: int, players: int, three: bool) -> list[tuple[Payoffs, int]]:
    """Against each seat."""
    if three or players == 2:
        return [payoffs_of(usual_game(players, rules), seat)] * players
    rivals = [(seat + 1) % players if rival == seat else rival for rival in range(players)]
    return [payoffs_of(usual_game(2, for_seats(rules, seat, rival)), 0) for rival in rivals]


@lru_cache(maxsize=16)
def _seating(
    rules: Rules, bots: tuple[str | None, ...], three: bool, last_turn: bool
) -> Callable[[], Players]:
    """Solve what the bots need once; the result makes a `Players` for each thread."""
    unit, rows, seats = points_unit(rules), 1, []
    is_chased = rules.final_round and "best-duel" in bots
    for seat, bot in enumerate(bots):
        model, plans, games = model_at(rules, seat), [], []
        for opened in (False, True) if bot == "best-points" else ():
            for farkles in (0, FARKLES_FOR_PENALTY - 1):
                plan = plan_for(for_seats(rules, seat), opened, farkles)
                plans.append((plan.rolls, plan.bust, plan.first_bust))
        if bot == "best-duel" and not last_turn:
            for payoffs, rows in _games(rules, seat, len(bots), three):  # noqa: B007 (it is kept)
                games.append(payoffs)
        chaser, kind = model.chaser if is_chased else None, NAMES.index(bot or "random")
        seats.append(
            partial(Seat, model.cup, kind, plans, games, chaser, is_chased and len(bots) > 2)
        )
    horizon = max(model_at(rules, seat).horizon(0) for seat in range(len(bots))) if is_chased else 0

    def players() -> Players:
        lead, threshold = Lead(horizon + 1, _LEAD_TOLERANCE), -(-THRESHOLD // unit)
        return Players(
            [seat() for seat in seats], Rulebook(rules, unit), unit, threshold, rows, lead
        )

    return players


def seating_for(
    rules: Rules, bots: Sequence[str | None], last_turn: bool = False
) -> Callable[[], Players]:
    """`bots` has an entry for each seat. For a `last_turn` alone, no whole game is solved."""
    check_seats(instance("rules", rules, Rules), len(bots))
    if list(bots) == ["best-duel"]:
        bots = ["best-points"]
    three = "best-duel" in bots and not last_turn and plays_three(len(bots), rules)
    return _seating(rules, tuple(bots), three, last_turn)


def _move(bot: str, view: FarkleView, rules: Rules, chance: Chance) -> SeatAction:
    position = _position(view, instance("rules", rules, Rules))
    seat, offer = position["seat"], view.get("offer")
    bots = [bot if other == seat else None for other in range(position["players"])]
    loadout = loadout_at(rules, seat)
    if offer and rules.piggyback:
        count = whole("dice", offer["dice"], 1, rules.dice - 1)
        position["hand"] = loadout.hand(loadout.checked_places(view.get("places"), count))
        position["held"] = whole("points", offer["points"], 0, 2**53) // points_unit(rules)
        players = seating_for(rules, bots, position["final_round"])()
        if players.accepts(position, chance.below(2**64)):
            return {"type": "take_over"}
        return {"type": "start_afresh"}
    if not view["roll"] or not (
        choices := loadout.choices(roll := loadout.checked_roll(view["roll"], view.get("places")))
    ):
        raise InputValueError("this view has no roll to choose from")
    position["hand"] = loadout.hand(roll.places)
    players = seating_for(rules, bots, position["final_round"])()
    place, banks = players.move(position, loadout.number(roll), chance.below(2**64))
    return move_for(choices[place], banks)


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
    bots: Iterable[str | Bot[Rules]],
    games: int = 10_000,
    rules: Rules = STANDARD,
    seed: int | None = None,
    threads: int | None = None,
    *,
    loadouts: Iterable[Iterable[Die] | None] | None = None,
    progress: Progress | None = None,
) -> WinRates:
    """Play bots against each other. The result does not depend on the threads.

    A bot is a name, or a function like those in `BOTS`; with one of these, `Game` runs the games.

    >>> simulate(["best-points", "random"], 1000, seed=1).rates[0] > 0.9
    True
    """
    seated = [checked_bot(bot, NAMES) for bot in items("bots", bots, 2, MOST_PLAYERS)]
    names, rules = tuple(map(name_of, seated)), with_loadouts(rules, loadouts)
    games, seed = whole("games", games, 1, MOST_GAMES), seed_of(seed)
    pool = WorkerPool(games, threads, progress)
    total, lock = np.zeros(len(names), np.int64), Lock()
    if any(map(callable, seated)):
        functions = [BOTS[bot] if isinstance(bot, str) else bot for bot in seated]
        for number in range(games):
            chance = Chance(seed, f"game {number}")
            total[play_out(Game(len(names), rules), functions, rules, chance)] += 1
            pool.advance(1)
        return WinRates(names, tuple(total.tolist()), games)
    seating = seating_for(rules, names)

    def work(start: int, end: int) -> None:
        winners, _ = play_games(seating(), len(names), seed, range(start, end), pool.stop)
        with lock:
            total[:] += np.bincount(winners, minlength=len(names))

    pool.run(work, games, chunk=2000)
    return WinRates(names, tuple(total.tolist()), games)


def play_games(
    players: Players, seats: int, seed: int, games: range, stop: bytearray
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For checked arguments: the winner of each of these games, and its scores."""
    winners, scores = np.zeros(len(games), np.int64), np.zeros((len(games), seats), np.int64)
    play(players, seed, games.start, stop, winners, scores)
    return winners, scores


def stand_in(view: FarkleView, rules: Rules, chance: Chance) -> SeatAction:
    """It needs no solver, so it can play under any rules."""
    return _move("threshold", view, rules, chance)
