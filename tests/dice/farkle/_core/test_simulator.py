"""The simulator, the game and the plain reference, on the same dice."""

from dataclasses import replace

import pytest

from dice import farkle
from dice.farkle import Game, Rules, Scoring
from dice.farkle.bots import play_games, seating_for
from dice.table import TABLE, Chance
from reference import farkle as plain
from reference.random import Stream

SEED = 13  # one with six of a kind in the first games
GAMES = 40
BOTS = ["threshold", "random", "best-points"]
# With few ways to score, three first rolls running do farkle.
EVERY_RULE = Rules(
    scoring=Scoring(singles=(100, 0, 0, 0, 0, 0)),
    goal=2500,
    opening=600,
    minimum_bank=150,
    farkle_penalty=300,
    last_die_bonus=200,
    six_of_a_kind_wins=True,
    final_round=True,
)
CHANGES = {
    "opening": 0,
    "minimum_bank": 0,
    "farkle_penalty": 0,
    "penalty_counts": "any_roll",
    "last_die_bonus": 0,
    "six_of_a_kind_wins": False,
    "final_round": False,
}


def bot_named(name):
    """The native random bot draws from the dice's own stream, as only its twin can."""
    if name == "random":
        return plain.random_bot
    chance = Chance(0)
    return lambda view, rules, stream: farkle.BOTS[name](view, rules, chance)


def refereed(rules, bots, stream):
    game, starter = Game(len(bots), rules), stream.below(len(bots))
    game.apply(TABLE, {"type": "order", "dice": [1 + (n == starter) for n in range(len(bots))]})
    while not game.is_over:
        for seat in game.to_act:
            view = game.view(seat)
            least = plain.least_of(rules, view["opened"][seat])
            banks = [keep for keep, points, _, _ in plain.moves(view, rules) if points >= least]
            assert [a["keep"] for a in game.legal_actions(seat) if a["type"] == "bank"] == banks
            game.apply(seat, bots[seat](view, rules, stream))
        if game.chance_due:
            game.apply(TABLE, game.draw(stream))
    return *game.winners, list(game.scores)


def simulated(rules, names, games):
    winners, scores = play_games(seating_for(rules, names)(), SEED, range(games), bytearray(1))
    return list(zip(winners.tolist(), scores.tolist(), strict=True))


def played(play, rules, names, games):
    bots = list(map(bot_named, names))
    return [play(rules, bots, Stream.numbered(SEED, number)) for number in range(games)]


@pytest.mark.parametrize("games", [GAMES, pytest.param(5000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("change", [{}, *({name: CHANGES[name]} for name in CHANGES)], ids=str)
def test_every_game_ends_alike(change, games):
    rules = replace(EVERY_RULE, **change)
    expected = played(plain.game, rules, BOTS, games)
    assert simulated(rules, BOTS, games) == expected
    assert played(refereed, rules, BOTS, games) == expected


@pytest.mark.parametrize("name", CHANGES)
def test_each_rule_shows_in_those_games(name):
    """These bots do not plan by the rules, so only the rule itself can make the difference."""
    changed = replace(EVERY_RULE, **{name: CHANGES[name]})
    assert simulated(changed, BOTS[:2], 300) != simulated(EVERY_RULE, BOTS[:2], 300)
    assert simulated(changed, BOTS, GAMES) != simulated(EVERY_RULE, BOTS, GAMES)


@pytest.mark.parametrize("rules", [farkle.STANDARD, farkle.COMMERCIAL, farkle.ZILCH], ids=repr)
@pytest.mark.parametrize("players", [3, 4])
def test_the_duel_bot_plays_alike_in_both(rules, players):
    rules, names = replace(rules, goal=1000), ["best-points"] + ["best-duel"] * (players - 1)
    games = simulated(rules, names, 8)
    assert games == played(refereed, rules, names, 8)
    wins = [sum(winner == seat for winner, _ in games) for seat in range(players)]
    assert list(farkle.simulate(names, 8, rules, SEED).wins) == wins


ODD, DEVIL = farkle.Die([4, 1, 4, 1, 4, 1]), farkle.Die([2, 0, 1, 1, 1, 3], wilds=[1])
MIXED = [ODD, DEVIL, farkle.Die([1] * 6), ODD, DEVIL, farkle.Die([1, 2, 3, 4, 5, 6])]


@pytest.mark.parametrize(
    "change",
    [
        {"dice": 5, "must_roll_hot_dice": True},
        {"piggyback": True},
        {"piggyback": True, "loadouts": [MIXED] * 3, "final_round": False},
        {"loadouts": [MIXED, None, [DEVIL] * 6], "wilds_score_alone": True, "final_round": False},
    ],
    ids=lambda change: ", ".join(change),
)
def test_other_dice_and_tables_end_alike(change):
    rules, names = replace(EVERY_RULE, **change), ["threshold", "best-points", "best-points"]
    games = [
        play_out(Game(3, rules), rules, names, Stream.numbered(SEED, number))
        for number in range(20)
    ]
    assert simulated(rules, names, 20) == games != simulated(EVERY_RULE, names, 20)


def play_out(game, rules, names, stream):
    starter = stream.below(3)
    game.apply(TABLE, {"type": "order", "dice": [1 + (n == starter) for n in range(3)]})
    while not game.is_over:
        for seat in game.to_act:
            game.apply(seat, bot_named(names[seat])(game.view(seat), rules, stream))
        if game.chance_due:
            game.apply(TABLE, game.draw(stream))
    return *game.winners, list(game.scores)
