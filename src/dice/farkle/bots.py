"""Players for Farkle, and games between them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from threading import Lock
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.solvers import NAMES, Payoffs, Player, SolvedTurns, Valuation, play
from dice.farkle._core.turn_rules import Rulebook
from dice.farkle.die import Die
from dice.farkle.game import Game, move_for
from dice.farkle.limits import MOST_PLAYERS
from dice.farkle.loadout import loadout_at
from dice.farkle.messages import FarkleView, SeatAction
from dice.farkle.rules import (
    FARKLES_FOR_PENALTY,
    STANDARD,
    Rules,
    check_seats,
    checked_rules,
    for_seats,
    points_unit,
    with_loadouts,
)
from dice.farkle.solver.any_table import odds_at
from dice.farkle.solver.position import Table, table_in
from dice.farkle.solver.turn import plan_for
from dice.farkle.solver.turn_model import model_at
from dice.farkle.solver.valuer import Valuer
from dice.support.checks import items, seed_of, whole
from dice.support.errors import InputError, InputValueError
from dice.support.threads import Progress, WorkerPool
from dice.table import Bot, Chance
from dice.table.players import checked_bot, name_of, play_out
from dice.table.win_rates import MOST_GAMES, WinRates

THRESHOLD = 300

KeptTurns = Callable[[Payoffs], SolvedTurns]
"""Where to keep the turns of one side of a solved game."""


class PlayerMaker(Protocol):
    def __call__(
        self, valuations: dict[Valuer, Valuation], kept: KeptTurns | None = None
    ) -> Player:
        """`valuations` are those of one thread, which the seats there share."""


@lru_cache(maxsize=MOST_PLAYERS)
def _prepared(bot: str, rules: Rules, players: int, seat: int, is_last_turn: bool) -> PlayerMaker:
    """Solves what the bot at this seat needs."""
    if bot == "best-duel" and players == 1:
        bot = "best-points"
    valuer = odds_at(rules, players, seat, is_last_turn).valuer if bot == "best-duel" else None
    return player_maker(bot, rules, seat, valuer)


def player_maker(bot: str, rules: Rules, seat: int, valuer: Valuer | None) -> PlayerMaker:
    """Only `best-duel` has a valuer."""
    model, plans = model_at(rules, seat), []
    for opened in (False, True) if bot == "best-points" else ():
        for farkles in (0, FARKLES_FOR_PENALTY - 1):
            plan = plan_for(for_seats(rules, seat), opened, farkles)
            plans.append((plan.rolls, plan.bust, plan.first_bust))
    threshold = model.units_to_reach(THRESHOLD)
    new_player = partial(Player, model.cup, NAMES.index(bot), model.unit, threshold, plans)

    def make(valuations: dict[Valuer, Valuation], kept: KeptTurns | None = None) -> Player:
        if valuer is None:
            return new_player(None, None)
        if valuer not in valuations:
            valuations[valuer] = valuer.valuation()
        solved = kept(valuer.games[seat]) if kept and valuer.games else None
        return new_player(valuations[valuer], valuer.workspace(seat), solved)

    make({})  # so that rules which a solver refuses fail now
    return make


def seating_for(
    rules: Rules, bots: Sequence[str | None], kept: KeptTurns | None = None
) -> Callable[[], list[Player]]:
    """`bots` has an entry for each seat. The result makes the bots' players, for one thread."""
    check_seats(rules, len(bots))
    makers = [_prepared(bot, rules, len(bots), seat, False) for seat, bot in enumerate(bots) if bot]

    def players() -> list[Player]:
        valuations: dict[Valuer, Valuation] = {}
        return [make(valuations, kept) for make in makers]

    return players


def _maker_at(bot: str, table: Table) -> PlayerMaker:
    rules, position, seats = table
    is_last_turn = position.is_last_turn and bot == "best-duel"
    return _prepared(bot, rules, len(seats), position.seat, is_last_turn)


def _move(bot: str, view: FarkleView, rules: Rules | str, chance: Chance) -> SeatAction:
    table = table_in(view, checked_rules(rules), view["seat"])
    rules, position, _ = table
    loadout, unit = loadout_at(rules, position.seat), points_unit(rules)
    if (offer := view.get("offer")) and rules.piggyback:
        count = whole("dice", offer["dice"], 1, rules.dice - 1)
        hand = loadout.hand(loadout.checked_places(view.get("places"), count))
        offered = whole("points", offer["points"], 0, 2**53) // unit
        if _maker_at(bot, table)({}).accepts(position, offered, hand, chance.below(2**64)):
            return {"type": "take_over"}
        return {"type": "start_afresh"}
    points = whole("turn_points", view["turn_points"], 0, 2**53)
    bonuses = whole("bonuses", view["bonuses"], 0, 10_000 if rules.last_die_bonus else 0)
    if bonuses and Rulebook(rules).bonuses_worth(bonuses) > points:
        raise InputValueError(f"{bonuses} bonuses are more than the turn's {points} points")
    if not view["roll"] or not (
        choices := loadout.choices(roll := loadout.checked_roll(view["roll"], view.get("places")))
    ):
        raise InputValueError("this view has no roll to choose from")
    player, number = _maker_at(bot, table)({}), loadout.number(roll)
    place, banks = player.move(position, points // unit, bonuses, number, chance.below(2**64))
    return move_for(choices[place], banks)


def adviser(rules: Rules, view: FarkleView) -> str:
    """The bot that gives hints: `best-duel`, unless no solver takes these rules."""
    table = table_in(view, rules, view["seat"])
    for bot in ("best-duel", "best-points"):
        with suppress(InputError):
            _maker_at(bot, table)
            return bot
    return "threshold"


BOTS: Mapping[str, Bot[Rules]] = {name: partial(_move, name) for name in NAMES}


def simulate(
    bots: Iterable[str | Bot[Rules]],
    games: int = 10_000,
    rules: Rules | str = STANDARD,
    seed: int | None = None,
    threads: int | None = None,
    *,
    loadouts: Iterable[Iterable[Die] | None] | None = None,
    progress: Progress | None = None,
) -> WinRates:
    """Play bots against each other. The result depends on neither the threads nor the cache.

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
        winners, _ = play_games(seating(), seed, range(start, end), pool.stop)
        with lock:
            total[:] += np.bincount(winners, minlength=len(names))

    pool.run(work, games, chunk=2000)
    return WinRates(names, tuple(total.tolist()), games)


def play_games(
    players: list[Player], seed: int, games: range, stop: bytearray
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For checked arguments: the winner of each of these games, and its scores."""
    winners = np.zeros(len(games), np.int64)
    scores = np.zeros((len(games), len(players)), np.int64)
    play(players, seed, games.start, stop, winners, scores)
    return winners, scores


def stand_in(view: FarkleView, rules: Rules, chance: Chance) -> SeatAction:
    """It needs no solver, so it can play under any rules."""
    return _move("threshold", view, rules, chance)
