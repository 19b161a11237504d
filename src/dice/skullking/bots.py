"""Players for Skull King dice, and games between them."""

from collections.abc import Iterable, Mapping

from dice.skullking._position import position_in
from dice.skullking.game import Game
from dice.skullking.messages import SeatAction, SkullKingView
from dice.skullking.odds import advise_bid, advise_play
from dice.skullking.rules import FEWEST_PLAYERS, MOST_PLAYERS, STANDARD, Rules
from dice.support.checks import items, one_of, seed_of, whole
from dice.support.threads import Progress, checked_progress
from dice.table import TABLE, Bot, Chance
from dice.table.win_rates import MOST_GAMES, WinRates

_SAMPLES = 1000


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
    if position.bids:
        return {"type": "play", "die": advise_play(view, rules, seed, samples=_SAMPLES).die}
    place = (position.seat - position.leader) % position.players
    advice = advise_bid(view["hand"], position.players, place, rules, seed, samples=_SAMPLES)
    return {"type": "bid", "tricks": advice.bid}


BOTS: Mapping[str, Bot[Rules]] = {"random": _random, "rule-based": _rule_based, "advice": _advice}


def simulate(
    bots: Iterable[str],
    games: int = 1000,
    rules: Rules = STANDARD,
    seed: int | None = None,
    *,
    progress: Progress | None = None,
) -> WinRates:
    """Play the named bots against each other through `Game`, one seat further in each game."""
    listed = items("bots", bots, FEWEST_PLAYERS, MOST_PLAYERS)
    names = tuple(one_of("a bot", bot, BOTS) for bot in listed)
    games, seed = whole("games", games, 1, MOST_GAMES), seed_of(seed)
    checked_progress(progress)
    wins = [0.0] * len(names)
    for number in range(games):
        game, chance = Game(len(names), rules), Chance(seed, f"game {number}")
        while not game.is_over:
            for seat in game.to_act:
                bot = BOTS[names[(seat + number) % len(names)]]
                game.apply(seat, bot(game.view(seat), rules, chance))
            if game.chance_due:
                game.apply(TABLE, game.draw(chance))
        for seat in game.winners:
            wins[(seat + number) % len(names)] += 1 / len(game.winners)
        if progress is not None:
            progress(number + 1, games)
    return WinRates(names, tuple(wins), games)
