"""Each bot's choices against the plain reference, in the positions of random games."""

from dataclasses import replace
from functools import cache
from itertools import takewhile
from math import prod
from types import SimpleNamespace

import pytest
from farkle_tables import COARSE, SPECIAL, cases

from dice.farkle import BOTS, COMMERCIAL
from dice.table import Chance
from reference import farkle as plain
from reference.random import Stream

tables = pytest.mark.parametrize("name", SPECIAL)


def in_random_games(check, rules, players, games=20):
    def bot(view, rules, stream):
        check(view)
        return plain.random_bot(view, rules, stream)

    for number in range(games):
        plain.game(rules, [bot] * players, Stream.numbered(1, number))


@tables
def test_random_and_threshold(name):
    rules, seeds = replace(COARSE, **SPECIAL[name] | {"goal": 2000}), Stream(1)

    def check(view):
        seed = seeds.word()
        chance = SimpleNamespace(below=lambda count: seed)
        for bot, twin in (("random", plain.random_bot), ("threshold", plain.threshold_bot)):
            assert BOTS[bot](view, rules, chance) == twin(view, rules, Stream(seed))

    in_random_games(check, rules, 3)


@tables
def test_best_points(name):
    rules = replace(COARSE, **SPECIAL[name] | {"goal": 2000})
    for_points = replace(rules, six_of_a_kind_wins=False)

    @cache
    def plan(opened, farkles):
        bust = -rules.farkle_penalty * (farkles == 2 and rules.penalty_counts == "any_roll")
        return plain.rolling(for_points, plain.least_of(rules, opened), 20_000, float, 0, bust)

    def check(view):
        (least, enough), (keep, most, _, _) = plain.aims(view, rules), plain.moves(view, rules)[0]
        roll = plan(view["opened"][view["seat"]], view["farkles"][view["seat"]])
        best = plain.best_moves(view, rules, least, float, roll)
        expected = [plain.action(keep, True)] if most >= enough else best
        assert BOTS["best-points"](view, rules, Chance(1)) in expected

    in_random_games(check, rules, 3)


@pytest.mark.parametrize(
    "name",
    cases(
        ["opening", "last die", "any roll", "final round"],
        slow={"last die", "any roll", "final round"},
    ),
)
def test_best_duel(name):
    rules = replace(COARSE, **SPECIAL[name])
    floor, beyond = -4 * rules.farkle_penalty, 12_000 * rules.final_round
    win = plain.duel(rules, floor, 100, beyond)

    @cache
    def turn(me, them):
        least = plain.least_of(rules, me[1])
        if them[0] >= rules.goal:  # the last turn
            least = max(least, them[0] + 1 - me[0])
            return least, lambda _: 1, plain.rolling(rules, least, least, lambda _: 1, 0, 0)
        bank, *busts = plain.payoffs(rules, floor, 100, win, me, them)
        return least, bank, plain.rolling(rules, least, rules.goal + beyond - me[0], bank, *busts)

    def check(view):
        players = list(zip(view["scores"], view["opened"], view["farkles"], strict=True))
        if min(view["scores"]) >= floor:
            best = plain.best_moves(view, rules, *turn(*players[:: 1 - 2 * view["seat"]]))
            assert BOTS["best-duel"](view, rules, Chance(1)) in best

    in_random_games(check, rules, 2, games=200)


@pytest.mark.parametrize("games", [6, pytest.param(40, marks=pytest.mark.slow)])
def test_a_last_turn_counts_who_is_still_to_roll(games):
    rules = replace(COARSE, **SPECIAL["final round"])
    checked = []

    @cache
    def turn(score, least, later):
        def bank(points):
            needs = (max(score + points + 100 - s, plain.least_of(rules, o)) for s, o in later)
            return prod(1 - plain.chase(rules, needed) for needed in needs)

        return least, bank, plain.rolling(rules, least, least + 12_000, bank, 0, 0)

    def check(view):
        seat, players = view["seat"], list(zip(view["scores"], view["opened"], strict=True))
        others = players[seat + 1 :] + players[:seat]
        later = tuple(takewhile(lambda player: player[0] < rules.goal, others))
        if view["final_round"] and later:
            values = turn(players[seat][0], plain.aims(view, rules)[0], later)
            assert BOTS["best-duel"](view, rules, Chance(1)) in plain.best_moves(
                view, rules, *values
            )
            checked.append(view)

    in_random_games(check, rules, 3, games)
    assert len(checked) > games / 2


def test_a_thin_lead_is_not_banked_with_hot_dice():
    view = {"seat": 0, "players": 3, "scores": [9000, 9900, 10_000], "opened": 3 * [True]}
    view |= {"farkles": [0, 0, 0], "final_round": True, "turn_points": 1050, "bonuses": 0}
    assert BOTS["best-duel"](view | {"roll": [5]}, COMMERCIAL, Chance(1))["type"] == "roll"
