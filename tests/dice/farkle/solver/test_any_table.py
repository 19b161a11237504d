"""Loaded dice, house rules and three players, against the plain reference."""

import pickle
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from farkle_tables import DEVIL, FAIR, MIXED, ODD, SMALL, cases

from dice import farkle
from dice.farkle import ApproximationWarning, Die, Game, Rules, Scoring, helpers
from dice.farkle.solver.solved_game import solved
from dice.table import TABLE, Chance, IllegalMove
from reference import farkle_dice as plain

pytestmark = pytest.mark.filterwarnings("ignore::dice.farkle.ApproximationWarning")

FAVOURABLE = Die([6, 0, 1, 1, 6, 4], name="Favourable")
TWO_FACES = Die([1, 0, 0, 0, 2, 0])  # six of them are often alike
ONLY_SIX_ONES = Scoring(
    singles=0, triples=0, straight=0, three_pairs=0, six_of_a_kind=(50, 0, 0, 0, 0, 0)
)
FAR = 9000  # points that a turn of these dice all but never adds
DUELS = {
    "loaded": {"loadouts": MIXED},
    "wilds alone": {"loadouts": MIXED[:1], "wilds_score_alone": True, "last_die_bonus": 100},
    "five dice": {"dice": 5, "opening": 300},
    "must roll": {"must_roll_hot_dice": True, "last_die_bonus": 100, "goal": 700},
    "piggyback": {"piggyback": True, "opening": 200, "goal": 900},
    "piggyback, loaded": {"piggyback": True, "loadouts": (MIXED[0],) * 2, "last_die_bonus": 100},
    "piggyback, penalty": {"piggyback": True, "farkle_penalty": 100, "goal": 300},
    "piggyback, final": {"piggyback": True, "final_round": True, "goal": 400, "dice": 2},
    "exact": {"exact_finish": True, "last_die_bonus": 100, "goal": 900},
    "exact, stranded": {"exact_finish": True, "minimum_bank": 300, "must_roll_hot_dice": True},
    "exact, piggyback": {"exact_finish": True, "piggyback": True, "goal": 700},
    "exact, penalty": {"exact_finish": True, "farkle_penalty": 100, "penalty_counts": "any_roll"},
    "exact, six": {
        "exact_finish": True,
        "dice": 6,
        "six_of_a_kind_wins": True,
        "loadouts": [[TWO_FACES] * 6] * 2,
    },
    "loaded, final": {
        "loadouts": MIXED,
        "final_round": True,
        "must_roll_hot_dice": True,
        "goal": 300,
    },
}
THREES = {
    "plain": {},
    "exact": {"exact_finish": True, "minimum_bank": 200, "must_roll_hot_dice": True},
    "opening and bonus": {"opening": 300, "last_die_bonus": 100, "goal": 400},
    "loaded, must roll": {"loadouts": MIXED, "must_roll_hot_dice": True, "goal": 300},
    "final": {"final_round": True, "opening": 200, "goal": 300, "dice": 2},
    "penalty": {"farkle_penalty": 100, "goal": 200, "dice": 2, "penalty_counts": "any_roll"},
}


GAMES = {name: (2, DUELS[name]) for name in DUELS}
GAMES |= {f"three, {name}": (3, THREES[name]) for name in THREES}


@pytest.mark.parametrize("name", cases(GAMES, slow={"loaded, final", "three, final", "five dice"}))
def test_every_position_and_its_advice(name):
    players, changes = GAMES[name]
    rules = replace(SMALL, **changes)
    game = solved(players, rules, floor=-rules.farkle_penalty)
    goes_on = rules.final_round or (rules.must_roll_hot_dice and not rules.exact_finish)
    expected = plain.Game(rules, players, 100, FAR if goes_on else 100 * rules.exact_finish)
    assert game.unsettled == ()
    for seat, standings in expected.positions():
        scores, opened, farkles = zip(*standings, strict=True)
        chances = game.win_probabilities(scores, opened=opened, farkles=farkles, seat=seat)
        expected.chances[seat, standings] = chances
    # The solution is the chances that each player's best reply gives back.
    for (seat, standings), chances in expected.chances.items():
        assert expected.best_reply((seat, standings)) == pytest.approx(chances, abs=1e-9)
        scores, opened, farkles = zip(*standings, strict=True)
        given = {"opened": opened, "farkles": farkles, "seat": seat}
        for move in game.advise([1, 5], 200, scores, places=[0, 1], **given):
            kept = move.places or range(len(move.keep.dice))
            left = tuple(place for place in (0, 1) if place not in kept)
            if move.action == "roll":
                roll = expected.rolls[seat, standings]
                value = roll(200 + move.keep.points, left or tuple(range(rules.dice)), 0)[0]
                if rules.exact_finish and scores[0] + 200 + move.keep.points > rules.goal:
                    value = roll(rules.goal, (0,), 0)[0]  # all that can follow is a farkle
                assert move.value == pytest.approx(value, abs=1e-9)


def test_the_three_seats_to_500():
    chances = farkle.solve_game(3, Rules(goal=500)).win_probabilities([0, 0, 0])
    assert [round(chance, 8) for chance in chances] == [0.60959457, 0.27043346, 0.11997197]


def test_positions_that_do_not_settle_are_reported():
    game = farkle.solve_game(3, Rules(goal=2500))
    assert 0 < len(game.unsettled) < 50
    assert max(gap for _, gap in game.unsettled) < 1e-3
    assert f"{len(game.unsettled)} positions do not settle" in game.notes[0]


def first_seat_wins(rules, players, games):
    chance, wins = Chance(1), np.zeros(players)
    for _ in range(games):
        game = Game(players, rules)
        game.apply(TABLE, {"type": "order", "dice": [2] + [1] * (players - 1)})
        while not game.is_over:
            for seat in game.to_act:
                game.apply(seat, farkle.BOTS["best-duel"](game.view(seat), rules, chance))
            if game.chance_due:
                game.apply(TABLE, game.draw(chance))
        wins[game.winners] += 1
    return wins / games


@pytest.mark.parametrize(
    ("players", "rules", "games"),
    [
        (3, Rules(goal=600), 400),
        (2, replace(SMALL, goal=600, piggyback=True, final_round=True), 400),
        (2, replace(SMALL, loadouts=MIXED, must_roll_hot_dice=True), 400),
        pytest.param(3, farkle.STANDARD, 20_000, marks=pytest.mark.slow),
    ],
    ids=["three", "piggyback", "loaded", "standard"],
)
def test_real_games_agree_with_the_solver(players, rules, games):
    expected = farkle.solve_game(players, rules).win_probabilities()
    assert first_seat_wins(rules, players, games) == pytest.approx(expected, abs=1.75 / games**0.5)


def test_threads_and_vector_paths_agree_for_three(vector_paths):
    rules = Rules(goal=1200, last_die_bonus=True)
    game = farkle.solve_game(3, rules, 1)
    assert game == farkle.solve_game(3, rules, 3) == pickle.loads(pickle.dumps(game))
    for _ in vector_paths:
        assert np.abs(farkle.solve_game(3, rules)._win - game._win).max() < 1e-9


@pytest.mark.parametrize("changes", [{}, {"loadouts": MIXED}], ids=str)
def test_the_final_round_for_four(changes):
    rules = replace(SMALL, final_round=True, opening=200, **changes)
    scores, opened = [300, 400, 0, 600], [True, True, False, True]
    game = plain.Game(rules, 4, 100, 6000)
    standings = tuple(zip(scores, opened, [0] * 4, strict=True))
    roll = game.last_turn(0, standings)
    for held in (100, 300, 600):
        moves = helpers.advise(rules, [1, 1, 5], held, scores[0], scores[1:])["moves"]
        for move in moves:
            points, kept = held + move["keep"]["points"], move["keep"].get("places")
            left = tuple(set(range(3)) - set(kept or range(len(move["keep"]["dice"]))))
            banked = game.after(0, (scores[0] + points, True, 0), standings[1:])[0]
            expected = banked if move["action"] == "bank" else roll(points, left or (0, 1, 2), 0)[0]
            assert move["value"] == pytest.approx(expected, abs=1e-7)
        view = {"seat": 0, "players": 4, "scores": scores, "opened": opened, "farkles": [0] * 4}
        view |= {"final_round": True, "turn_points": held, "bonuses": 0, "roll": [1, 1, 5]}
        best = farkle.BOTS["best-duel"](view, rules, Chance(1))
        assert (best["type"], best["keep"]) == (moves[0]["action"], moves[0]["keep"]["dice"])


def test_the_last_turn_that_was_misjudged():
    moves = helpers.advise(farkle.COMMERCIAL, [5], 1050, 9000, [9900, 10_000])["moves"]
    assert [(move["action"], round(move["value"], 3)) for move in moves] == [
        ("roll", 0.546),
        ("bank", 0.098),
    ]


@pytest.mark.parametrize(
    ("loadout", "points"),
    [(None, 564.43762), ([ODD, ODD, Die([7, 2, 2, 2, 2, 4]), FAIR, FAIR, FAIR], 806.13749)],
)
def test_reference_figures_for_loaded_dice(loadout, points):
    assert (
        round(farkle.solve_turn(farkle.KINGDOM_COME, loadout=loadout).expected_points, 5) == points
    )


@pytest.mark.parametrize(
    "changes", [{}, {"must_roll_hot_dice": True}, {"last_die_bonus": 100}], ids=str
)
def test_a_turn_with_loaded_and_wild_dice(changes):
    dice = (ODD, DEVIL, FAVOURABLE, DEVIL)
    rules = replace(SMALL, dice=4, goal=10**6, loadouts=[dice], **changes)
    strategy, expected = farkle.solve_turn(rules), plain.points_a_turn(rules, 25_000)
    points, chances = np.array(strategy.distribution).T
    assert strategy.expected_points == pytest.approx(expected(), abs=1e-7)
    assert (chances.sum(), points @ chances) == pytest.approx((1, expected()))
    advice = strategy.advise([1, 1, 1], 300, places=[2, 0, 1])
    assert {move.places for move in advice} == {(0,), (2,), (0, 2), (0, 1, 2)}
    for move in (move for move in advice if move.action == "roll"):
        left = tuple(place for place in range(3) if place not in move.places) or (0, 1, 2, 3)
        assert move.value == pytest.approx(expected(300 + move.keep.points, left))


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize("rules", [farkle.KINGDOM_COME, farkle.ZILCH], ids=repr)
def test_every_keep_with_wilds(rules, alone):
    dice = (DEVIL, Die([1] * 6, wilds=[2, 3]), FAIR, DEVIL, ODD, Die([3] * 6, wilds=[6]))
    rules = replace(rules, wilds_score_alone=alone, six_of_a_kind_wins=True, loadouts=[dice])
    chance, everything = Chance(1), tuple(range(6))
    for faces in [
        [1, 2, 4, 1, 4, 6],
        *(chance.choices([1, 1, 2, 3, 4, 5, 6, 6], 6) for _ in range(150)),
    ]:
        scored = helpers.score(rules, faces)
        expected = plain.keeps(rules, plain.dice_of(rules, 0), everything, faces)
        for keep in scored["keeps"]:
            assert expected[tuple(keep["places"])] == keep["points"]
        distinct = {
            tuple(sorted((dice.index(dice[p]), faces[p]) for p in kept)) for kept in expected
        }
        assert len(scored["keeps"]) == len(distinct)
        shown = plain.counted(plain.dice_of(rules, 0), everything, faces)
        assert scored["wins_the_game"] == plain.wins(rules, shown)


def test_dice_that_never_farkle_stop_at_the_goal():
    ones, rules = Die([1, 0, 0, 0, 1, 0]), replace(farkle.KINGDOM_COME, goal=2000)
    with pytest.warns(ApproximationWarning, match="never farkle, so the turn stops at the goal"):
        strategy = farkle.solve_turn(rules, loadout=[ones] * 6)
    assert strategy.expected_points == pytest.approx(2000)
    assert strategy.farkle_probability == 0
    assert strategy.advise([1] * 6)[0].action == "bank"
    assert farkle.solve_duel(rules, loadouts=[[ones] * 6]).win_probability() == pytest.approx(1)
    rates = farkle.simulate(["best-points", "best-points"], 400, rules, 1, loadouts=[[ones] * 6])
    assert rates.rates[0] > 0.9


def test_the_best_loadout(monkeypatch):
    owned, calls = [FAIR, FAIR, ODD, ODD, DEVIL, FAVOURABLE, Die([0, 1, 1, 1, 0, 1])], []
    points = {
        dice: farkle.solve_turn(SMALL, loadout=dice).expected_points
        for dice in combinations(owned, 3)
    }
    best = farkle.best_loadout(owned, SMALL, progress=lambda *call: calls.append(call))
    assert farkle.solve_turn(SMALL, loadout=best).expected_points == pytest.approx(
        max(points.values())
    )
    assert calls[-1] == (18, 18)
    monkeypatch.setattr("dice.farkle.solver.best_loadout.MOST_LOADOUTS_TRIED", 5)
    with pytest.warns(ApproximationWarning, match="no single swap"):
        assert farkle.best_loadout(owned, SMALL) == best
    with pytest.raises(ValueError, match="2 dice, and 3 are needed"):
        farkle.best_loadout(owned[:2], SMALL)


@pytest.mark.parametrize(
    ("solve", "words"),
    [
        (lambda: farkle.solve_game(3, farkle.ZILCH), "too many for memory"),
        (lambda: farkle.solve_game(3, Rules(goal=500, piggyback=True)), "two players"),
        (lambda: farkle.solve_game(4), "from 2 to 3"),
        (lambda: farkle.solve_duel(Rules(piggyback=True, goal=20_000)), "turns to take over"),
        (lambda: farkle.solve_duel(Rules(scoring=ONLY_SIX_ONES)), "can bank"),
        (lambda: farkle.solve_game(3, Rules(scoring=ONLY_SIX_ONES)), "can bank"),
        (lambda: farkle.solve_duel(loadouts=[[FAIR] * 5]), "must hold 6 dice, not 5"),
        (lambda: farkle.solve_duel(loadouts=[None] * 3), "3 loadouts for 2"),
        (lambda: Game(2, Rules(piggyback=True), loadouts=[[ODD] * 6]), "one loadout"),
        (lambda: Die([0] * 6), "above 0"),
        (lambda: Die([1, 1, 1, 1, 1, float("nan")]), "a weight"),
        (lambda: Die([1] * 6, wilds=[7]), "a wild face"),
        (lambda: farkle.solve_turn(loadout=[ODD] + [FAIR] * 5).advise([1, 5]), "give the places"),
        (lambda: farkle.solve_turn(loadout=[FAVOURABLE] * 6).advise([2, 5]), "never shows a 2"),
    ],
)
def test_refusals_name_the_cause(solve, words):
    with pytest.raises(ValueError, match=words):
        solve()


def test_a_keep_names_its_dice_only_where_that_matters():
    game = Game(1, loadouts=[[ODD, FAIR, FAIR, FAIR, FAIR, FAIR]])
    game.apply(TABLE, {"type": "dice", "dice": [1, 1, 1, 5, 2, 3]})
    for action, code in [
        ({"keep": [1]}, "ambiguous_keep"),
        ({"keep": [1], "places": [3]}, "not_rolled"),
        ({"keep": [2], "places": [4]}, "does_not_score"),
        ({"keep": [1, 1], "places": [0, 0]}, "malformed_action"),
    ]:
        with pytest.raises(IllegalMove) as refused:
            game.apply(0, {"type": "roll", **action})
        assert refused.value.code == code
    game.apply(0, {"type": "roll", "keep": [5, 1], "places": [2, 3]})
    assert game.view(0)["places"] == [0, 1, 4, 5]
    game.apply(TABLE, {"type": "dice", "dice": [2, 5, 3, 3]})
    game.apply(0, {"type": "roll", "keep": [5]})
    assert game.view(0)["places"] == [0, 4, 5]


def test_loaded_dice_roll_by_their_weights():
    game, chance = Game(1, loadouts=[[FAIR, FAVOURABLE, ODD, FAIR, FAVOURABLE, DEVIL]]), Chance(1)
    rolls = np.array([game.draw(chance)["dice"] for _ in range(4000)])
    for place, die in enumerate([FAIR, FAVOURABLE, ODD, FAIR, FAVOURABLE, DEVIL]):
        shares = np.bincount(rolls[:, place], minlength=7)[1:] / 4000
        assert shares == pytest.approx(die.chances, abs=0.03)
    assert 2 not in rolls[:, 1]


def test_piggyback_and_hot_dice_at_the_table():
    game = Game(2, Rules(dice=5, piggyback=True, must_roll_hot_dice=True))
    game.apply(TABLE, {"type": "order", "dice": [2, 1]})
    game.apply(TABLE, {"type": "dice", "dice": [1, 1, 1, 5, 5]})
    with pytest.raises(IllegalMove, match="hot dice must be rolled"):
        game.apply(0, {"type": "bank", "keep": [1, 1, 1, 5, 5]})
    game.apply(0, {"type": "bank", "keep": [1, 1, 1]})
    assert game.view(1)["offer"] == {"points": 1000, "dice": 2}
    game.apply(1, {"type": "take_over"})
    game.apply(TABLE, {"type": "dice", "dice": [5, 2]})
    game.apply(1, {"type": "bank", "keep": [5]})
    game.apply(0, {"type": "start_afresh"})
    assert (game.scores, game.chance_due["send"]) == ((1000, 1050), {"dice": "5 dice"})
