"""Matches in memory take no more than they are counted as, and no more than the limit."""

import gc
import json
import random
import tracemalloc
import weakref

import load
import pytest
from in_process import InProcess
from transports import OverHttp

from dice.table import Chance, IllegalMove
from numgame.referee.driver import play, start
from numgame.referee.operations import new_state
from numgame.referee.timed_match import TimedMatch
from numgame.server import limits
from numgame.server.match_cache import Gate, LiveMatch, MatchCache
from numgame.server.stored import Tally, new_steps


def live_match(name, game, players, moves, **options):
    state, chance = (
        start(new_state(game=game, players=["A"] * players, seed=1, **options)),
        Chance(1),
    )
    for number in range(moves):
        if state.is_over:
            break
        if not state.to_act:
            play(state, None, state.log.game.draw(chance))
        elif (send := state.view(seat := state.to_act[0]).get("send")) is not None:
            play(state, seat, send | {"text": f"1 + {number}"})
        else:
            play(state, seat, chance.choice(state.legal_actions(seat)))
    rows, tally = new_steps(Tally(), state.steps, {})
    header = json.dumps(state.header())
    return LiveMatch(name, Gate(), TimedMatch(state), {}, tally, len(header), len(rows))


def many_targets(chance):
    return {"targets": chance.sample(range(1, 10_001), 9999)}


KINDS = {
    "a new match": ("farkle", 2, 0, lambda chance: None),
    "many targets": ("dzialania", 2, 0, many_targets),
    "deals": ("dzialania", 6, 60, lambda chance: None),
    "tricks": ("skullking", 6, 150, lambda chance: None),
    "own scoring": ("farkle", 2, 100, lambda c: {"scoring": {"straight": 50 * c.randint(9, 99)}}),
    "loaded dice": ("farkle", 32, 150, lambda chance: load.loaded_table(chance)["rules"]),
}


@pytest.mark.counts_memory
@pytest.mark.parametrize("source", ["referee", "frontend"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_match_is_counted_as_at_least_what_it_takes(kind, source):
    (*setup, rules), chance = KINDS[kind], random.Random(kind + source)
    live_match("", *setup, rules=rules(chance), chance=source)  # it loads what all matches share
    tracemalloc.start()
    try:
        live = live_match("", *setup, rules=rules(chance), chance=source)
        live.state.view(None), live.state.events(None)
        gc.collect(0)
        taken, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert taken < live.size() < 7 * taken


def test_large_and_finished_matches_push_out_none_in_play(monkeypatch):
    for name in ("BYTES_IN_PLAY", "BYTES_FINISHED", "BYTES_LARGE", "LARGE_MATCH_BYTES"):
        monkeypatch.setattr(limits, name, 100_000)
    cache, chance = MatchCache(), random.Random(1)
    cache.keep(playing := live_match("playing", "farkle", 2, 1))
    for number in range(12):
        cache.keep(over := live_match(f"over {number}", "farkle", 2, 99, rules={"goal": 50}))
    cache.keep(large := live_match("large", "dzialania", 2, 0, rules=many_targets(chance)))
    assert list(map(cache.get, ["playing", "over 11", "large"])) == [playing, over, large]
    assert over.state.is_over and cache.get("over 0") is None
    cache.keep(live_match("next", "dzialania", 2, 0, rules=many_targets(chance)))
    assert cache.get("large") is None


def test_a_match_that_is_pushed_out_is_freed_and_comes_back(monkeypatch):
    monkeypatch.setattr(limits, "BYTES_IN_PLAY", 1_500_000)

    async def state_of(match):
        async with server.matches.enter(match.path.rpartition("/")[2]) as live:
            return weakref.ref(live.state)

    with InProcess() as server:
        chance, matches, states = random.Random(1), [], []
        for _ in range(5):
            matches.append(OverHttp(server, "dzialania", ["Ala"], rules=many_targets(chance)))
            states.append(server.loop.call(state_of, matches[-1]))
        assert [state() is not None for state in states] == [False, False, False, True, True]
        assert matches[0].apply(0, {"type": "done"})["deal"] == 2


def test_a_match_cannot_outgrow_a_record(monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_MATCH", 5000)
    with InProcess() as server:
        match = OverHttp(server, "dzialania", ["Ala"])
        match.apply(0, {"type": "answer", "text": "1" * 3000})
        with pytest.raises(IllegalMove, match="5,000 bytes"):
            match.apply(0, {"type": "answer", "text": "2" * 3000})
        assert match.view(0)["answer"] == "1" * 3000
