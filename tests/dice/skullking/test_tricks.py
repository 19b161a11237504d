import pickle
from collections import Counter
from itertools import product

import pytest
from examples import examples
from hypothesis import given
from hypothesis import strategies as st

from dice import skullking
from dice.skullking import Die, Rules, ScorePad, round_score, trick_bonus, trick_winner
from dice.table import IllegalMove
from reference import skullking as plain

FACES = [*range(1, 8), "flag", *plain.SPECIAL]
drawn = st.permutations(plain.DICE)


def test_worked_examples():
    for trick in examples("skullking", "trick"):
        assert trick_winner(trick["faces"]) == trick["winner"]
        assert trick_bonus(trick["faces"]) == trick["bonus"]
    for row in examples("skullking", "round"):
        assert round_score(row["bid"], row["tricks"], row["size"], row["bonus"]) == row["points"]


@pytest.mark.parametrize("size", [3, 4, *(pytest.param(n, marks=pytest.mark.slow) for n in (5, 6))])
def test_every_trick(size):
    for faces in product(FACES, repeat=size):
        if all(faces.count(name) <= plain.BAG[name][0] for name in plain.SPECIAL):
            assert trick_winner(faces) == plain.winner(faces)
            assert trick_bonus(faces) == plain.bonus(faces)
        else:
            with pytest.raises(ValueError, match="in one trick"):
                trick_winner(faces)


@given(drawn, st.integers(0, 8), st.integers(0, 5), st.booleans())
def test_legal_dice(dice, size, before, free):
    hand, played = dice[:size], dice[size : size + before]
    rules = Rules(special_lead="free" if free else "next_sets_colour")
    assert list(skullking.legal_dice(hand, played, rules)) == plain.legal(hand, played, free)


@pytest.mark.parametrize("needs_bid", [True, False])
def test_every_score(needs_bid):
    rules = Rules(bonus_needs_bid=needs_bid)
    for size in range(1, 9):
        for bid, won in product(range(size + 1), repeat=2):
            bonus = 30 if won else 0
            assert round_score(bid, won, size, bonus, rules) == plain.score(
                bid, won, size, bonus, needs_bid
            )


def test_points_are_fields():
    rules = Rules(trick_points=7, miss_points=3, zero_bid_points=2, pirate_bonus=1, mermaid_bonus=0)
    assert [round_score(bid, won, 4, 0, rules) for bid, won in [(2, 2), (3, 1), (0, 0)]] == [
        14,
        -6,
        8,
    ]
    assert [trick_bonus(["king", face], rules) for face in ("pirate", "mermaid")] == [1, 0]


@given(drawn, st.integers(1, 5))
def test_trick_odds(dice, size):
    falls = product(*(plain.BAG[die][1] for die in dice[:size]))
    wins = Counter(map(plain.winner, falls))
    assert skullking.trick_odds(dice[:size]) == tuple(
        wins[place] / 6**size for place in range(size)
    )


def test_names_as_people_write_them():
    assert trick_bonus(["Griffin", " MINOTAUR", "7", "Flag"]) == 30
    assert skullking.legal_dice(["Skull King", "red", "Blue"], ["BLUE"]) == ("king", "blue")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: trick_winner(["king", 3, "king"]), "2 × king in one trick"),
        (lambda: trick_winner([7, 3], dice=["red", "blue"]), "a red die has no 7"),
        (lambda: trick_winner(["flag", "king"], dice=["king", None]), "1 × king"),
        (lambda: trick_winner([8]), "1 × 8"),
        (lambda: trick_winner([True]), "bool"),
        (lambda: trick_winner([2.0]), "a face is"),
        (lambda: trick_winner([]), "1 to 6"),
        (lambda: skullking.trick_odds(["king", "king"]), "only 1 king die"),
        (lambda: skullking.legal_dice(["green"], []), "a die is one of"),
        (lambda: round_score(3, 1, 2), "a bid must be from 0 to 2"),
        (lambda: round_score(0, 0, 2, 30), "only with a trick"),
        (lambda: Rules(rounds=7).rounds_for(6), "need 42 dice"),
        (lambda: Rules(bag=(Die("a", 3, (1,) * 6),) * 2), "same name"),
        (lambda: Die("a", 3, (1,) * 5), "6 items"),
    ],
)
def test_the_impossible_says_why(call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call()


def test_faces_compete_for_the_same_dice():
    rules = Rules(bag=(Die("a", 1, (1, 2) * 3), Die("b", 1, (1, 3) * 3), Die("c", 4, (4,) * 6)))
    assert trick_winner([1, 2], rules) == 1
    with pytest.raises(ValueError, match="too few dice"):
        trick_winner([1, 2, 3], rules)


def test_a_refusal_gives_the_rule():
    with pytest.raises(IllegalMove, match="blue was led and you hold a blue die"):
        skullking.check_play(["blue", "red"], ["pirate", "blue"], "red")


def test_the_pad():
    pad = ScorePad(3, Rules(rounds=2))
    pad.add_round([1, 0, 1], [1, 0, 0], [30, 0, 0])
    with pytest.raises(ValueError, match="add up to 2"):
        pad.add_round([1, 1, 0], [1, 0, 0])
    assert (pad.totals, pad.winners) == ((50, 10, -10), ())
    assert pad.add_round([0, 2, 0], [0, 2, 0]).totals == (70, 50, 10)
    assert pad.winners == (0,)
    assert pickle.loads(pickle.dumps(pad)).rows == pad.rows
    with pytest.raises(ValueError, match="full"):
        pad.add_round([0, 0, 3], [0, 0, 3])


@given(drawn, st.integers(5, 6), st.randoms())
def test_long_tricks(dice, size, chance):
    faces = [chance.choice(plain.BAG[die][1]) for die in dice[:size]]
    assert trick_winner(faces, dice=dice[:size]) == plain.winner(faces)
    assert trick_bonus(faces) == plain.bonus(faces)
