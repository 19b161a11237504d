"""The passive state that `Match` and the server drive, its limit of steps, and its tickets."""

import pickle

import pytest
from transports import GAMES, NAMES, OverHttp, OverPipe

from dice.table import IllegalMove
from numgame.referee import Match
from numgame.referee.driver import advance
from numgame.referee.limits import MOST_MATCH_STEPS
from numgame.referee.operations import ON_A_MATCH, new_state
from numgame.referee.questions import BotMove, Draw, Prepare, Question
from numgame.referee.state import replayed
from numgame.referee.timed_match import TimedMatch

PAUSE, RESUME = {"type": "pause"}, {"type": "resume"}
games = pytest.mark.parametrize("game", GAMES)


def elsewhere(question):
    """As another process gets it."""
    assert 0 <= question.seconds() < 60
    return question if isinstance(question, Draw) else pickle.loads(pickle.dumps(question))


@games
def test_answered_elsewhere_it_is_the_same_match(game):
    bots = [{"dzialania": "casual"}.get(game, "random")] * 3
    setup = {"game": game, "players": NAMES, "rules": GAMES[game], "seed": 4, "bots": bots}
    state, kinds = new_state(**setup), set()
    while (question := state.pending()) is not None:
        count = len(state.steps)
        assert (type(state.pending()), len(state.steps)) == (type(question), count)
        state.settle(question, elsewhere(question).answer())
        kinds.add(type(question))
    match = Match(**setup)
    assert (kinds, state.record()) == ({Prepare, Draw, BotMove}, match.record())
    for name, arguments, expected in (
        ("view", (0, 5), match.view(0, at=5)),
        ("record", (), match.record()),
        ("review", (), match.review()),
    ):
        question = ON_A_MATCH[name].run(TimedMatch(state), *arguments)
        assert isinstance(question, Question)
        assert elsewhere(question).answer() == expected


def test_a_new_bot_is_prepared_before_it_moves():
    advance(state := new_state(game="skullking", players=NAMES))
    assert state.pending() is None
    state.take(None, {"type": "set_bot", "seat": 1, "bot": "random"})
    question = state.pending()
    assert question.bots == (None, "random", None)
    state.settle(question, question.answer())
    assert state.pending().seat == 1


def nearly_full(game, steps, **options):
    """A record of so many steps, with a clock running."""
    record = Match(game, NAMES, seed=1, **options).record()
    tick = {"seat": None, "action": {"type": "clock", "seconds": 0}}
    return record | {"steps": record["steps"] + [tick] * (steps - len(record["steps"]))}


@pytest.fixture
def most_steps(monkeypatch):
    for module in ("log", "state"):
        monkeypatch.setattr(f"numgame.referee.{module}.MOST_MATCH_STEPS", 50)
    return 50


@pytest.mark.parametrize("room", [0, 1, 2, 3])
@pytest.mark.parametrize(
    ("game", "options"), [("dzialania", {}), *((game, {"move_seconds": 5}) for game in GAMES)]
)
def test_a_full_match_stands_still_and_can_be_read(most_steps, game, options, room):
    now = [0]
    state = replayed(nearly_full(game, most_steps - room, **options))
    timed = TimedMatch(state, lambda: now[0], drives=True)
    for now[0] in (1000, 2000, 3000, 4000):
        timed.keep_time()
    assert (len(state.steps), timed.time_left, state.pending()) == (most_steps, None, None)
    assert Match.from_record(state.record()).view(0) == timed.view(0)
    with pytest.raises(IllegalMove) as refused:
        timed.apply(0, {"type": "resign"}, None)
    assert (refused.value.code, refused.value.details) == ("match_too_long", {"most": most_steps})


def test_bots_that_can_never_finish_are_stopped(most_steps):
    endless = {"minimum_bank": 1_000_000}
    with pytest.raises(IllegalMove, match="50 steps"):
        Match("farkle", ["Bot"], endless, 1, bots=["random"])
    match = Match("farkle", ["Ala"], endless, 1)
    before = match.record()
    with pytest.raises(IllegalMove, match="50 steps"):
        match.apply(None, {"type": "set_bot", "seat": 0, "bot": "random"})
    assert match.record() == before


@pytest.mark.slow
@pytest.mark.parametrize("room", [0, 1])
def test_a_full_match_through_both_transports(pipe, server, room):
    record = nearly_full("farkle", MOST_MATCH_STEPS - room, move_seconds=1e-9)
    piped = pipe.call("load", record)["match"]
    served = server.call("POST", "/records", body={"record": record}).json()["match"]
    for _ in range(2):
        assert pipe.call("view", piped)["ticket"] == MOST_MATCH_STEPS
        assert server.call("GET", f"/matches/{served}").json()["ticket"] == MOST_MATCH_STEPS


def test_every_action_sent_with_one_ticket_is_applied_once(pipe, server):
    for match in (OverPipe(pipe, "farkle", NAMES), OverHttp(server, "farkle", NAMES)):
        view = match.view(None)
        for action in (PAUSE, RESUME, PAUSE, RESUME, PAUSE):
            match.apply(None, action, view["ticket"])
        kinds = [event["type"] for event in match.events(None, view["last_event"])]
        assert kinds == ["paused", "resumed"]
        # Another ticket, though it is old by now, makes it another pause.
        assert match.apply(None, PAUSE, view["ticket"] + 1)["paused"]
