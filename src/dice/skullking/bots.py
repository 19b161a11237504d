"""Players for Skull King dice, and games between them."""

from collections.abc import Iterable, Mapping
from typing import cast

from dice.skullking._position import position_in
from dice.skullking.coach import options_in
from dice.skullking.game import Game
from dice.skullking.limits import FEWEST_PLAYERS, MOST_PLAYERS
from dice.skullking.messages import SeatAction, SkullKingView
from dice.skullking.odds import COACH_SAMPLES
from dice.skullking.rules import STANDARD, Rules, checked_rules
from dice.support.checks import items, seed_of, whole
from dice.support.threads import Progress, checked_progress
from dice.table import Bot, Chance
from dice.table.players import checked_bot, name_of, play_out
from dice.table.win_rates import MOST_GAMES, WinRates


def _random(view: SkullKingView, rules: Rules, chance: Chance) -> SeatAction:
    position = position_in(view, rules)
    if not position.bids:
        return {"type": "bid", "tricks": chance.below(position.size + 1)}
    kind = chance.choice(position.bag.book.legal(position.hand, position.dice))
    return {"type": "play", "die": position.bag.names[kind]}


def _rule_based(view: SkullKingView, rules: Rules, chance: Chance) -> SeatAction:
    position = position_in(view, rules)
    if not position.bids:
        return {"type": "bid", "tricks": position.tactics.bid(position.hand)}
    needed = position.bids[position.seat] - position.won[position.seat]
    kind = position.tactics.play(position.hand, position.dice, position.faces, needed)
    return {"type": "play", "die": position.bag.names[kind]}


def _advice(view: SkullKingView, rules: Rules, chance: Chance) -> SeatAction:
    position, seed = position_in(view, rules), chance.below(2**64)
    if position.bids and len(set(position.bag.book.legal(position.hand, position.dice))) == 1:
        return _rule_based(view, rules, chance)
    return cast(SeatAction, options_in(view, rules, seed, COACH_SAMPLES)[0]["action"])


BOTS: Mapping[str, Bot[Rules]] = {"random": _random, "rule-based": _rule_based, "advice": _advice}


def simulate(
    bots: Iterable[str | Bot[Rules]],
    games: int = 1000,
    rules: Rules | str = STANDARD,
    seed: int | None = None,
    *,
    progress: Progress | None = None,
) -> WinRates:
    """Play bots, by name or as functions, through `Game`, one seat further in each game."""
    listed = items("bots", bots, FEWEST_PLAYERS, MOST_PLAYERS)
    seated = [checked_bot(bot, BOTS) for bot in listed]
    names = tuple(map(name_of, seated))
    functions = [BOTS[bot] if isinstance(bot, str) else bot for bot in seated]
    games, seed = whole("games", games, 1, MOST_GAMES), seed_of(seed)
    rules = checked_rules(rules)
    checked_progress(progress)
    wins = [0.0] * len(names)
    for number in range(games):
        turn = number % len(names)
        game, order = Game(len(names), rules), functions[turn:] + functions[:turn]
        for seat in play_out(game, order, rules, Chance(seed, f"game {number}")):
            wins[(seat + number) % len(names)] += 1 / len(game.winners)
        if progress is not None:
            progress(number + 1, games)
    return WinRates(names, tuple(wins), games)
