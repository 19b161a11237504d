"""`Match.parse` reads a move as the terminal does."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from transports import GAMES, NAMES, OverHttp, OverPipe

from dice.table import IllegalMove
from numgame.referee import Match


def farkle(**options):
    match = Match("farkle", ["Ala", "Ola"], chance="frontend", **options)
    match.apply(None, {"type": "order", "dice": [6, 1]})
    match.apply(None, {"type": "dice", "dice": [1, 1, 5, 2, 3, 3]})
    return match


def code_of(match, seat, text):
    with pytest.raises(IllegalMove) as refused:
        match.parse(seat, text)
    return refused.value.code


@pytest.mark.parametrize("text", ["115 r", " 1 1 5 R\r\n", "keep 1, 1, 5 and roll", "r", "1-1-5r"])
def test_it_reads_and_does_not_apply(text):
    match = farkle()
    before = match.record()
    assert match.parse(0, text) == {"type": "roll", "keep": [1, 1, 5]}
    assert match.record() == before


@pytest.mark.parametrize(
    ("seat", "text", "code"),
    [
        *(
            (0, text, "unreadable_move")
            for text in ("", " ", "115", "r b", "1" * 10_001, 115, None)
        ),
        (1, "r", "not_your_turn"),
        *((seat, "r", "no_such_seat") for seat in (2, None, "0")),
    ],
    ids=lambda value: repr(value)[:15],
)
def test_a_refusal_names_its_cause(seat, text, code):
    assert code_of(farkle(), seat, text) == code


def test_around_the_game():
    match = Match("skullking", NAMES, wait_for_ready=True)
    assert code_of(match, 0, "1") == "waiting_for_ready"
    match.apply(0, match.parse(0, "Ready"))
    match.pause()
    assert code_of(match, 1, "ready") == "paused"
    for seat in (0, 1):
        match.apply(seat, match.parse(seat, "resign"))
    assert code_of(match, 2, "resign") == "game_over"


MATCHES = [Match(game, NAMES, seed=1) for game in GAMES]
words = st.sampled_from([*"0159rbt@-+!()²٣\0\ud800", " ", "pass", "bid", "9" * 5000])


@given(st.sampled_from(MATCHES), st.lists(words, max_size=6).map("".join) | st.text())
def test_any_text_gives_an_action_or_a_refusal(match, text):
    seat = match.to_act[0]
    try:
        match.copy().apply(seat, match.parse(seat, text))
    except IllegalMove as refusal:
        assert refusal.code not in ("unknown_action", "not_your_turn")


def test_through_both_transports(pipe, server):
    for game, text in (("dzialania", "pass"), ("farkle", "b"), ("skullking", "bid 1")):
        own = Match(game, NAMES, seed=1)
        seat = own.to_act[0]
        for match in OverPipe(pipe, game, NAMES, seed=1), OverHttp(server, game, NAMES, seed=1):
            assert match.parse(seat, text) == own.parse(seat, text)
            assert code_of(match, seat, "?") == "unreadable_move"
