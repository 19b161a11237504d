"""What a table does around the game: readiness, pauses, absent players and stand-ins."""

import copy
import json
import pickle
from pathlib import Path

import pytest
from transports import GAMES, NAMES, OverHttp, OverPipe, replayed

from dice import farkle, skullking
from dice.table import Chance, IllegalMove
from numgame.referee import Match
from numgame.referee.match import state_of
from numgame.referee.timed_match import TimedMatch

games = pytest.mark.parametrize("game", GAMES)
READY, RESIGN = {"type": "ready"}, {"type": "resign"}


def refusal(match, seat, action):
    before = match.record(), match.view(0), match.events(0)
    with pytest.raises(IllegalMove) as refused:
        match.apply(seat, action)
    assert (match.record(), match.view(0), match.events(0)) == before
    return refused.value.code


def test_a_deal_and_its_clock_wait_for_everyone():
    match = Match("dzialania", NAMES, seed=1, bots={2: "casual"}, wait_for_ready=True)
    for deal in (1, 2):
        assert (match.to_act, match.legal_actions(0), match.time_left) == ((0, 1), [READY], None)
        match.apply(1, READY)
        assert (match.view(1)["cards"], match.view(1)["waiting_for_ready"]) == ([], True)
        assert refusal(match, 1, READY) == "not_your_turn"
        assert refusal(match, 1, {"type": "done"}) == "waiting_for_ready"
        match.apply(0, READY)
        assert (match.view(0)["deal"], len(match.view(0)["cards"]), match.time_left) == (
            deal,
            6,
            120,
        )
        assert refusal(match, 0, READY) == "not_due"
        match.tick(120)
    assert match.view(0)["last_deal"]["deal"] == 2


def test_a_pause_stops_the_clock_and_takes_no_answer():
    now = [0]
    match = Match("dzialania", NAMES, seed=1)
    timed = TimedMatch(state_of(match), lambda: now[0], drives=True)
    ticket, now[0] = timed.view(0)["ticket"], 30
    timed.apply(None, {"type": "pause"}, 0)
    now[0] = 1000
    timed.keep_time()
    assert (timed.view(0)["time_left"], match.to_act, match.legal_actions(0)) == (90, (), [])
    assert refusal(match, 0, {"type": "answer", "text": "5"}) == "paused"
    assert refusal(match, None, {"type": "pause"}) == "paused"
    timed.apply(None, {"type": "resume"}, None)
    now[0] = 1010
    timed.apply(0, {"type": "answer", "text": "5"}, ticket)
    assert (timed.time_left, refusal(match, None, {"type": "resume"})) == (80, "not_paused")


@games
@pytest.mark.parametrize("waits", [False, True])
def test_absent_players_do_not_end_the_evening(game, waits):
    match = Match(game, NAMES, GAMES[game], seed=1, move_seconds=20, wait_for_ready=waits)
    while not match.is_over:
        before = match.view(None)["last_event"]
        match.tick(19)
        assert (match.time_left, match.view(None)["last_event"]) == (1, before)
        match.tick(1)
        assert match.events(None, before)[0]["type"] == "move_time_up"
    assert replayed(match).view(0) == match.view(0)


def test_an_answer_stands_when_the_time_for_a_move_is_up():
    match = Match("dzialania", ["Ala", "Ola"], seed=1, move_seconds=30)
    match.tick(20)
    match.apply(0, {"type": "answer", "text": "1"})
    match.tick(10)
    assert match.view(0)["last_deal"]["answers"][0] == "1"


@games
def test_who_resigns_cannot_win_and_the_others_play_on(game):
    for seed in range(12):
        match, chance = Match(game, NAMES, GAMES[game], seed=seed), Chance(seed)
        for _ in range(seed % 6):
            match.apply(match.to_act[0], match.legal_actions(match.to_act[0])[-1])
        match.apply(leader := match.scores.index(max(match.scores)), RESIGN)
        assert refusal(match, leader, RESIGN) == "resigned"
        while seats := match.to_act:
            assert leader not in seats
            match.apply(seats[0], chance.choice(match.legal_actions(seats[0])))
        assert match.winners and leader not in match.winners
        assert replayed(match).winners == match.winners


def test_the_last_one_left_wins_and_a_resigned_leader_loses_the_final_round():
    for names, winners in ((["A"], ()), (["A", "B"], (1,))):
        (match := Match("farkle", names)).apply(0, RESIGN)
        assert (match.is_over, match.winners, refusal(match, 0, RESIGN)) == (
            True,
            winners,
            "game_over",
        )
    match = Match("farkle", NAMES, {"goal": 500, "final_round": True}, chance="frontend")
    match.apply(None, {"type": "order", "dice": [6, 1, 1]})
    for seat, dice in enumerate(([1, 1, 1], [5], [1])):
        match.apply(None, {"type": "dice", "dice": [*dice, 2, 3, 4, 3, 4][:6]})
        if seat == 1:
            match.apply(0, RESIGN)
        match.apply(seat, {"type": "bank", "keep": dice})
    assert (match.scores, match.winners) == ((1000, 50, 100), (2,))


def test_a_seat_goes_to_a_bot_and_back():
    match = Match("skullking", NAMES, seed=1)
    match.apply(None, {"type": "set_bot", "seat": 1, "bot": "rule-based"})
    assert (match.to_act, match.view(0)["bots"]) == ((0, 2), [None, "rule-based", None])
    match.apply(None, {"type": "set_bot", "seat": 1, "bot": None})
    while 1 not in match.to_act:
        match.apply(match.to_act[0], match.legal_actions(match.to_act[0])[0])
    for wrong in ({"seat": 3, "bot": None}, {"seat": 0, "bot": "custom"}, {"seat": 0}):
        assert refusal(match, None, {"type": "set_bot", **wrong}) == "malformed_action"
    assert refusal(match, None, {"type": "set_move_time", "seconds": 0}) == "malformed_action"
    assert refusal(match, 0, {"type": "pause"}) in ("unknown_action", "not_your_turn")
    assert (match.record()["version"], replayed(match).view(1)) == (2, match.view(1))


@games
def test_a_table_without_hints(game):
    match = Match(game, NAMES, hints=False)
    for ask in (match.hint, match.advice, replayed(match).hint):
        with pytest.raises(IllegalMove) as refused:
            ask(match.to_act[0])
        assert refused.value.code == "no_hints"


def timid(view, rules, chance):
    return {"type": "bank", "keep": list(farkle.keeps(view["roll"], rules)[0].dice)}


def test_a_bot_may_be_any_function():
    match = Match("farkle", ["Ala", "Tim"], seed=1, bots={1: timid})
    match.apply(0, match.legal_actions(0)[-1])
    record = json.loads(json.dumps(match.record()))
    twins = Match.from_record(record, bots={1: timid}), pickle.loads(pickle.dumps(match))
    for each in (match, *twins, bare := Match.from_record(record)):
        each.apply(0, each.legal_actions(0)[-1])
        while each is bare and each.to_act == (0,):  # until the bot has a choice
            each.apply(0, each.legal_actions(0)[-1])
    assert (match.bots, bare.to_act) == ((None, "custom"), (1,))
    assert [twin.record() for twin in twins] == [match.record()] * 2
    rates = farkle.simulate([timid, "best-points"], 60, farkle.Rules(goal=3000), seed=1)
    assert (rates.bots[0], rates.rates[1] > 0.6) == ("timid", True)
    assert skullking.simulate([skullking.BOTS["random"], "random", "random"], 3, seed=1).wins == (
        skullking.simulate(["random"] * 3, 3, seed=1).wins
    )
    with pytest.raises(IllegalMove):
        Match("skullking", NAMES, bots={0: lambda *_: {"type": "bid", "tricks": 9}})


def test_a_copy_draws_fresh_dice():
    match = Match("farkle", ["Ala"], seed=1)
    before, move = match.record(), match.legal_actions(0)[-1]
    twins = [
        copy.deepcopy(match),
        copy.deepcopy(match),
        match.copy(2),
        match.copy(2),
        match.copy(3),
    ]
    for twin in twins:
        twin.apply(0, move)
    rolls = [twin.events(0, match.view(0)["last_event"]) for twin in twins]
    assert rolls[0] == rolls[1] != rolls[2] == rolls[3] != rolls[4]
    assert match.record() == before


def test_an_undo_replays_no_earlier_deal(monkeypatch):
    match, chance, scored = (
        Match("dzialania", ["Ala"], "countdown", chance="frontend"),
        Chance(1),
        [],
    )
    views = []
    while match.view(0)["deal"] < 4:
        views.append(state_of(match).log.game.view(0))
        match.apply(
            *(
                (None, state_of(match).log.game.draw(chance))
                if match.chance_due
                else (0, {"type": "done"})
            )
        )
    monkeypatch.setattr("numgame.dzialania.game.score_deal", lambda *deal: scored.append(deal))
    for view in reversed(views):
        match.undo()
        assert state_of(match).log.game.view(0) == view
    assert scored == []


@games
def test_undo_among_settings(game):
    match, chance = (
        Match(game, NAMES, GAMES[game], chance="frontend", wait_for_ready=True),
        Chance(2),
    )
    history = []
    for _ in range(150):
        view = {k: v for k, v in match.view(0).items() if k not in ("ticket", "last_event")}
        if history and not chance.below(4):
            if not match.is_over:
                match.pause()
                match.resume()
            match.undo()
            assert history.pop().items() <= match.view(0).items()
        elif not match.is_over:
            history.append(view)
            seat = match.to_act[0] if match.to_act else None
            match.apply(
                seat,
                state_of(match).log.game.draw(chance)
                if seat is None
                else match.legal_actions(seat)[0],
            )
        else:
            break
    assert replayed(match).view(0) == match.view(0)


@games
def test_three_transports_host_one_evening(pipe, server, game):
    options = {"rules": GAMES[game], "seed": 3, "wait_for_ready": True}
    if game == "dzialania":  # the other two have a real clock
        options["rules"] = {"deals": 2, "time_limit": None}
    seen = []
    for match in (
        Match(game, NAMES, **options),
        OverPipe(pipe, game, NAMES, **options),
        OverHttp(server, game, NAMES, **options),
    ):
        told, bot = [], "casual" if game == "dzialania" else "random"
        for action in (
            {"type": "pause"},
            {"type": "set_bot", "seat": 2, "bot": bot},
            {"type": "resume"},
        ):
            match.apply(None, action)
        match.apply(1, RESIGN)
        while not (view := match.view(0))["is_over"]:
            told.append(match.moves(0))
            told.append(None if view["waiting_for_ready"] else match.advice(0))
            match.apply(0, told[-2][-1]["action"])
        past = match.view(0, at=9) if isinstance(match, Match) else match.past(0, 9)
        seen.append((told, past, match.review(), match.events(0), match.record()))
    assert seen[0] == seen[1] == seen[2]


def test_the_stored_sample_has_every_control():
    record = json.loads((Path(__file__).parent / "samples/record-2-controls.json").read_text())[
        "record"
    ]
    kinds = {step["action"]["type"] for step in record["steps"]}
    assert kinds > {"ready", "resign", "pause", "resume", "set_bot", "set_move_time", "clock"}
    assert Match.from_record(record).record()["steps"] == record["steps"]


def test_only_a_table_with_real_dice_reports_a_turn():
    report = {"type": "whole_turn", "points": 350}
    assert refusal(Match("farkle", ["Ala"]), None, report) == "not_due"
    match = Match("farkle", ["Ala"], chance="frontend")
    assert match.record()["version"] == 1
    match.apply(None, report)
    assert (match.record()["version"], replayed(match).scores) == (3, (350,))
