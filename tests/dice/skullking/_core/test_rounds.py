"""The native rounds and the game, on the same dice: every seat's score in every round."""

import random
from dataclasses import replace

import numpy as np
import pytest
from skullking_tables import at_round

from dice.skullking import BOTS, STANDARD
from dice.skullking._core.kernels import Plan
from dice.skullking._position import Position, position_in
from dice.table import TABLE, Chance
from reference import skullking as plain
from reference.random import Stream

SEED, SAMPLES, OWN_CHOICE = 5, 25, -1
NAMES = list(plain.BAG)
CHANGES = {
    "special_lead": "free",
    "bonus_needs_bid": False,
    "pirate_bonus": 7,
    "mermaid_bonus": 11,
    "trick_points": 3,
    "miss_points": 4,
    "zero_bid_points": 5,
}
HAND = ["king", "pirate", "black", "blue", "red"]
TWINS = ["king", "black", "black", "red", "red"]


def native(position, option, at_random=False, samples=SAMPLES):
    """Each sample's scores are what it adds to the tallies."""
    sums = np.zeros((samples + 1, 1, position.players + position.size + 3), np.int64)
    for count in range(1, samples + 1):
        position.rounds().run(
            np.array([option]), at_random, SEED, 0, count, bytearray(1), sums[count]
        )
    return np.diff(sums[:, 0, : position.players], axis=0).tolist()


def deals(position, stream):
    """For each sample, each seat's dice as (name, face), as the kernel's header describes."""
    pool, own = [NAMES[kind] for kind in position.pool()], len(position.hand)
    owners = [seat for seat in position.seats_from_own() for _ in range(position.holding[seat])]
    lacks = [{NAMES[kind] for kind in position.lacks[seat]} for seat in owners] + [set()] * 36

    def shuffle():
        for place in range(own, len(owners)):
            other = place + stream.below(len(pool) - place)
            if pool[other] not in lacks[place] and pool[place] not in lacks[other]:
                pool[place], pool[other] = pool[other], pool[place]

    for _ in range(16 * any(lacks)):
        shuffle()
    while True:
        shuffle()
        hands = []
        for seat in range(position.players):
            rolls, hand = stream.word() >> 3, []
            for die in (pool[place] for place, owner in enumerate(owners) if owner == seat):
                side, rolls = divmod(rolls * 6, 2**61)
                hand.append((die, plain.BAG[die][1][side]))
            hands.append(hand)
        yield hands


def finish(game, rules, hands, first=None, stream=None, plans=()):
    """Play the round out by the rule or a seat's plan, or at random if there is a stream."""
    size, free = game.view(None)["round"], rules.special_lead == "free"
    while len(game.view(None)["pad"]) < size:
        view = game.view(seat := game.to_act[0])
        action, first = first or BOTS["rule-based"](view, rules, Chance(0)), None
        if action["type"] == "bid":
            game.apply(seat, action)
            continue
        held = [die for die, _ in hands[seat]]
        if stream:
            legal = plain.legal(held, [die["die"] for die in view["trick"]], free)
            places = [place for place, die in enumerate(held) if die in legal]
            place = places[stream.word() % 2**32 * len(places) >> 32]
        elif seat in plans:
            now = position_in(view, rules)
            kind, _ = plans[seat].play(now.hand, now.dice, now.faces, now.won[seat])
            place = held.index(NAMES[kind])
        else:
            place = held.index(action["die"])
        die, face = hands[seat].pop(place)
        game.apply(seat, {"type": "play", "die": die})
        game.apply(TABLE, {"type": "face", "face": face})
    return game.view(None)["pad"][-1]["points"]


def refereed(players, seat, rules, bid, at_random=False, samples=SAMPLES, plans=(), hand=HAND):
    stream, scores = Stream.numbered(SEED, 0), []
    dealt = deals(Position(hand, players, seat, rules), stream)
    for _, hands in zip(range(samples), dealt, strict=False):
        game = at_round([[die for die, _ in hand] for hand in hands], rules)
        if bid != OWN_CHOICE:
            game.apply(seat, {"type": "bid", "tricks": bid})
        scores.append(finish(game, rules, hands, None, stream if at_random else None, plans))
    return scores


@pytest.mark.parametrize(
    ("bid", "at_random"), [(OWN_CHOICE, True), (OWN_CHOICE, False), (0, False)]
)
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_whole_rounds(players, bid, at_random):
    position = Position(HAND, players, players - 2, STANDARD)
    assert native(position, bid, at_random) == refereed(
        players, players - 2, STANDARD, bid, at_random
    )


@pytest.mark.parametrize("bid", [0, 2, 4])
def test_a_seat_follows_its_plan(bid):
    position = Position(TWINS, 4, 1, STANDARD)
    position.plans = {bid: Plan(position.tactics, position, bid)}
    scores = native(position, bid)
    assert scores == refereed(4, 1, STANDARD, bid, plans={1: position.plans[bid]}, hand=TWINS)
    assert scores != refereed(4, 1, STANDARD, bid, hand=TWINS)


@pytest.mark.parametrize("name", CHANGES)
def test_each_rule_counts_on_both_sides(name):
    rules = replace(STANDARD, **{name: CHANGES[name]})
    scores = native(Position(HAND, 5, 1, rules), 2, samples=80)
    assert scores == refereed(5, 1, rules, 2, samples=80)
    assert scores != native(Position(HAND, 5, 1, STANDARD), 2, samples=80)


@pytest.mark.parametrize("seed", range(8))
def test_from_the_middle_of_a_round(seed):
    dealer, chance, steps = random.Random(seed), Chance(seed), []
    game = at_round(plain.deal(HAND, 4, 0, dealer))
    for _ in range(4 + 2 * dealer.randrange(3, 14)):
        seat = game.to_act[0] if game.to_act else TABLE
        action = game.draw(chance) if seat is TABLE else dealer.choice(game.legal_actions(seat))
        game.apply(seat, action)
        steps.append((seat, action))
    view, first = game.view(game.to_act[0]), game.legal_actions(game.to_act[0])[-1]
    position, scores = position_in(view, STANDARD), []
    for _, hands in zip(range(SAMPLES), deals(position, Stream.numbered(SEED, 0)), strict=False):
        drawn = [[die for die, _ in hand] for hand in hands]
        for die in view["played"]:
            drawn[die["seat"]].append(die["die"])
        twin = at_round(drawn)
        for step in steps:
            twin.apply(*step)  # which also shows that the deal fits what was played
        scores.append(finish(twin, STANDARD, hands, first))
    assert native(position, NAMES.index(first["die"])) == scores
