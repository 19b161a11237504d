import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from transports import GAMES, NAMES, play_out, replayed

from dice import farkle, skullking
from dice.table import Chance, IllegalMove
from numgame.referee import Match, RecordError
from numgame.referee.match import state_of

SAMPLES = Path(__file__).parent / "samples"
values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 7) | st.floats() | st.text(max_size=3)
    | st.sampled_from(["red", "king", "flag", "5+5", 10**400]),
    lambda inner: st.lists(inner, max_size=6),
    max_leaves=6,
)  # fmt: skip
FIELDS = {
    "answer": "text",
    "roll": "keep",
    "bank": "keep",
    "bid": "tricks",
    "play": "die",
    "clock": "seconds",
    "dice": "dice",
    "draw": "dice",
    "face": "face",
    "cards": "cards",
    "starter": "seat",
    "order": "dice",
}
wild_actions = st.one_of(
    *(
        st.fixed_dictionaries({"type": st.just(kind), name: values})
        for kind, name in FIELDS.items()
    ),
    st.dictionaries(
        st.sampled_from(["type", "keep", 1]), values | st.sampled_from(["done", "undo"])
    ),
    values,
)


def everything(match):
    seats = range(len(match.players))
    return (
        match.record(),
        [(match.view(seat), match.events(seat)) for seat in (None, *seats)],
        [match.legal_actions(seat) for seat in seats],
    )


class Matches(RuleBasedStateMachine):
    @initialize(
        game=st.sampled_from(list(GAMES)),
        seed=st.integers(0, 99),
        real=st.booleans(),
        bot=st.booleans(),
    )
    def start(self, game, seed, real, bot):
        bots = {2: {"dzialania": "casual"}.get(game, "random")} if bot else None
        chance = "frontend" if real else "referee"
        self.match, self.chance = (
            Match(game, NAMES, GAMES[game], seed, bots=bots, chance=chance),
            Chance(seed),
        )

    @rule(count=st.integers(1, 12))
    def play(self, count):
        for _ in range(count):
            if self.match.chance_due:
                self.match.apply(None, state_of(self.match).log.game.draw(self.chance))
            elif self.match.to_act:
                seat = self.chance.choice(self.match.to_act)
                self.match.apply(seat, self.chance.choice(self.match.legal_actions(seat)))

    @rule(seat=st.sampled_from([None, 0, 0, 1, 1, 2, 3, -1, True, "0"]), action=wild_actions)
    def try_anything(self, seat, action):
        before = everything(self.match)
        try:
            self.match.apply(seat, action)
        except IllegalMove as refusal:
            assert refusal.code.isidentifier()
            assert everything(self.match) == before

    @precondition(lambda self: self.match.chance_due)
    @rule()
    def mistype_and_undo(self):
        def views():
            return [self.match.view(seat) | {"ticket": 0, "last_event": 0} for seat in range(3)]

        before = views()
        self.match.apply(None, state_of(self.match).log.game.draw(self.chance))
        self.match.undo()
        assert views() == before

    @invariant()
    def a_replay_equals_the_match(self):
        assert everything(replayed(self.match)) == everything(self.match)
        assert (
            json.loads(json.dumps(everything(self.match)[1][0], allow_nan=False))[0]
            == self.match.view()
        )
        assert (
            self.match.is_over or self.match.to_act or self.match.record()["chance"] == "frontend"
        )


TestMatches = Matches.TestCase
TestMatches.settings = settings(
    max_examples=settings.default.max_examples // 5, stateful_step_count=25
)


@pytest.mark.parametrize("game", GAMES)
def test_a_resumed_match_goes_on_as_the_first(game):
    bots = {1: {"dzialania": "casual"}.get(game, "random")}
    match = Match(game, NAMES, GAMES[game], 5, bots=bots)
    match.apply(match.to_act[0], match.hint(match.to_act[0]))
    copies = replayed(match), pickle.loads(pickle.dumps(match))
    assert [play_out(copy).record() for copy in copies] == [play_out(match).record()] * 2


def test_without_a_seed_matches_differ():
    assert len({str(play_out(Match("farkle", ["A"])).record()["steps"]) for _ in range(3)}) == 3


def test_the_record_holds_the_full_rules():
    bag = (skullking.Die("white", 9, (1, 2, 3, 4, 5, "flag")),)
    table = farkle.Scoring(other={"1234": 300})
    for game, rules in [
        ("skullking", skullking.Rules(bag=bag)),
        ("farkle", farkle.Rules(scoring=table)),
    ]:
        assert replayed(Match(game, NAMES, rules)).rules == rules


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("record-*.json")), ids=lambda path: path.stem)
def test_released_records_open(path):
    sample = json.loads(path.read_text())
    match = Match.from_record(sample["record"])
    assert (list(match.scores), match.record()["steps"]) == (
        sample["scores"],
        sample["record"]["steps"],
    )


def test_replay_names_the_first_wrong_step():
    record = play_out(Match("farkle", NAMES, GAMES["farkle"], 1)).record()
    wrong = [number for number, step in enumerate(record["steps"], 1) if step["seat"] is not None][
        3:5
    ]
    for number in wrong:
        record["steps"][number - 1]["action"]["keep"] = []
    with pytest.raises(RecordError, match=f"step {wrong[0]} is wrong: at least one") as caught:
        Match.from_record(record)
    assert caught.value.step == pickle.loads(pickle.dumps(caught.value)).step == wrong[0]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 4}, "version 4"),
        ({"format": "x"}, "not a match record"),
        ({"seed": None}, "no 'seed'"),
        ({"game": "chess"}, "unknown game"),
        ({"rules": {"goal": -1}}, "goal"),
        ({"steps": [3]}, "step 1"),
    ],
)
def test_a_spoilt_record_is_refused(change, words):
    with pytest.raises(RecordError, match=words):
        Match.from_record(Match("farkle", NAMES).record() | change)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"players": "Ala"}, "must be a list"),
        ({"players": ["Ala", " "]}, "1 to 100 characters"),
        ({"players": []}, "1 to 32"),
        ({"rules": skullking.STANDARD}, "rules must be"),
        ({"bots": {0: "wizard"}}, "a bot must be one of"),
        ({"bots": {3: "random"}}, "from 0 to 2"),
        ({"seed": -1}, "seed"),
    ],
)
def test_a_bad_match_is_refused(options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        Match("farkle", **{"players": NAMES} | options)


def test_an_interrupted_bot_changes_nothing(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    match = Match("skullking", NAMES, seed=1, bots=[None, "random", "random"])
    monkeypatch.setitem(skullking.BOTS, "random", interrupt)
    with pytest.raises(KeyboardInterrupt):
        while True:
            before = everything(match)
            match.apply(0, match.legal_actions(0)[0])
    assert everything(match) == before


def test_nothing_handed_in_or_out_is_shared():
    match = Match("farkle", ["Ala"], chance="frontend")
    dice = np.array([1, 5, 2, 3, 3, 4])
    match.apply(None, {"type": "dice", "dice": dice})
    before = json.dumps(everything(match))
    dice[0] = 6
    for handed in (
        match.view(0)["roll"],
        match.events(0)[0]["dice"],
        match.record()["steps"][0]["action"],
    ):
        handed.clear()
    assert json.dumps(everything(match)) == before


def test_only_real_dice_can_be_undone():
    with pytest.raises(IllegalMove, match="real dice"):
        Match("farkle", NAMES).undo()
    with pytest.raises(IllegalMove, match="nothing has been entered"):
        Match("farkle", NAMES, chance="frontend").undo()


def test_a_hint_where_the_points_are_too_fine_for_the_solvers():
    rules = farkle.Rules(scoring=farkle.Scoring(singles=(101, 0, 0, 0, 50, 0)))
    match = Match("farkle", ["Ala", "Ola"], rules, seed=1)
    seat = match.to_act[0]
    assert match.hint(seat) in match.legal_actions(seat)
