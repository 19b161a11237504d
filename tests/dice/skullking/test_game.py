import random
from collections import Counter

import pytest

from dice import skullking
from dice.skullking import BOTS, STANDARD, Game, Rules
from dice.table import TABLE, Chance, IllegalMove
from reference import skullking as plain


def play(players, rules, seed):
    """A random game, with each step checked against the rule book."""
    game, chance, pick = Game(players, rules), Chance(seed), random.Random(seed).choice
    seats, free = range(players), rules.special_lead == "free"
    starter = game.apply(TABLE, game.draw(chance))[0].public["leader"]
    totals = [0] * players
    for size in range(1, {3: 8, 4: 8, 5: 7, 6: 6}[players] + 1):
        hands = [game.apply(TABLE, game.draw(chance))[0].secret["dice"] for _ in seats]
        bag = Counter(plain.DICE) - Counter(die for hand in hands for die in hand)
        bids = [pick(range(size + 1)) for _ in seats]
        assert game.to_act == tuple(seats)
        for seat in seats:
            game.apply(seat, {"type": "bid", "tricks": bids[seat]})
        leader, won, bonuses = (starter + size - 1) % players, [0] * players, [0] * players
        for _ in range(size):
            out = [die for seat in seats for die in game.view(seat)["hand"]]
            out += [die["die"] for die in game.view(None)["played"]]
            assert bag + Counter(out) == Counter(plain.DICE)
            dice, faces = [], []
            for seat in ((leader + step) % players for step in seats):
                assert game.to_act == (seat,)
                actions = game.legal_actions(seat)
                assert {action["die"] for action in actions} == set(
                    plain.legal(hands[seat], dice, free)
                )
                action = pick(actions)
                game.apply(seat, action)
                hands[seat].remove(action["die"])
                dice.append(action["die"])
                faces.append(game.apply(TABLE, game.draw(chance))[0].public["face"])
                assert faces[-1] in plain.BAG[dice[-1]][1]
            leader = (leader + plain.winner(faces)) % players
            won[leader] += 1
            bonuses[leader] += plain.bonus(faces)
        for seat in seats:
            totals[seat] += plain.score(
                bids[seat], won[seat], size, bonuses[seat], rules.bonus_needs_bid
            )
        row = game.view(None)["pad"][-1]
        assert (row["tricks"], row["totals"], list(game.scores)) == (won, totals, totals)
    assert game.winners == tuple(seat for seat in seats if totals[seat] == max(totals))


@pytest.mark.parametrize("games", [12, pytest.param(1000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_games_keep_the_invariants(players, games):
    for seed in range(games):
        lead = "free" if seed % 2 else "next_sets_colour"
        play(players, Rules(special_lead=lead, bonus_needs_bid=seed % 3 > 0), seed)


def refusal(game, seat, action):
    with pytest.raises(IllegalMove) as caught:
        game.apply(seat, action)
    return caught.value.code, caught.value.message


def all_that_shows(game, seat):
    legal = game.legal_actions(seat)
    tries = [{"type": "play", "die": die} for die in plain.BAG]
    tries += [{"type": "bid", "tricks": tricks} for tricks in range(-1, 10)]
    view = game.view(seat)
    return (
        view,
        game.view(None),
        game.chance_due,
        legal,
        [refusal(game, seat, action) for action in tries if action not in legal],
        [bot(view, STANDARD, Chance(1)) for bot in BOTS.values() if legal],
    )


def twin_with_other_secrets(steps, chance):
    """The same public history, with other dice in the other hands and other unrevealed bids."""
    start = max(number for number, step in enumerate(steps) if step[1]["type"] == "draw") - 3
    hands = [action["dice"] for _, action in steps[start : start + 4]]
    played = [[a["die"] for s, a in steps[start:] if s == seat and "die" in a] for seat in range(4)]
    revealed = sum(action["type"] == "bid" for _, action in steps[start:]) == 4
    for _ in range(200):
        seen = hands[0] + [die for dice in played[1:] for die in dice]
        bag = list((Counter(plain.DICE) - Counter(seen)).elements())
        chance.shuffle(bag)
        changed = list(steps)
        for seat in (1, 2, 3):
            dice = played[seat] + [bag.pop() for _ in hands[0][len(played[seat]) :]]
            changed[start + seat] = TABLE, {"type": "draw", "dice": dice}
        for number, (seat, action) in enumerate(steps[start:], start):
            if seat and action["type"] == "bid" and not revealed:
                changed[number] = seat, action | {"tricks": (action["tricks"] + 1) % 2}
        twin = Game(4)
        try:
            events = [event.seen_by(0) for step in changed for event in twin.apply(*step)]
        except IllegalMove:  # a seat would have had to follow
            continue
        return (twin, events) if changed != steps else None
    return None


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 20))]
)
def test_nothing_leaks(seed):
    game, chance, picker = Game(4), Chance(seed), random.Random(seed)
    steps, events, compared = [], [], 0
    while not game.is_over:
        if game.to_act and (found := twin_with_other_secrets(steps, picker)):
            assert (all_that_shows(found[0], 0), found[1]) == (all_that_shows(game, 0), events)
            compared += 1
        seat = picker.choice(game.to_act) if game.to_act else TABLE
        action = game.draw(chance) if seat is TABLE else picker.choice(game.legal_actions(seat))
        steps.append((seat, action))
        events += [event.seen_by(0) for event in game.apply(seat, action)]
    assert compared > 120


def test_outcomes_are_checked():
    game = Game(3)
    game.apply(TABLE, {"type": "starter", "seat": 2})
    game.apply(TABLE, {"type": "draw", "dice": ["king"]})
    assert refusal(game, TABLE, {"type": "draw", "dice": ["Minotaur"]})[0] == "impossible_outcome"
    for _ in range(2):
        game.apply(TABLE, {"type": "draw", "dice": ["red"]})
    assert refusal(game, 0, {"type": "play", "die": "king"})[0] == "wrong_phase"
    for seat in range(3):
        game.apply(seat, {"type": "bid", "tricks": 0})
    game.apply(2, {"type": "play", "die": "red"})
    assert "has no 7" in refusal(game, TABLE, {"type": "face", "face": 7})[1]


@pytest.mark.parametrize(
    ("bot", "others", "rounds", "games", "least"),
    [
        ("rule-based", "random", 8, 40, 0.5),
        ("advice", "random", 3, 24, 0.25),
        pytest.param("rule-based", "random", 8, 4000, 0.75, marks=pytest.mark.slow),
        pytest.param("advice", "rule-based", 8, 4000, 0.35, marks=pytest.mark.slow),
    ],
)
def test_the_bots_are_worth_playing(bot, others, rounds, games, least):
    result = skullking.simulate([bot, *[others] * 3], games, Rules(rounds=rounds), seed=1)
    assert result.intervals[0][0] > least
    assert sum(result.rates) == pytest.approx(1)
