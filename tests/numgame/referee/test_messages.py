"""Views, actions and events are just what their TypedDicts say, and games can be copied."""

import pickle
from copy import deepcopy
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints, is_typeddict

import pytest
from transports import GAMES, NAMES, play_out

from dice.table import TABLE, Chance
from numgame.referee import Match
from numgame.referee.messages import MatchView
from numgame.referee.registry import entry_for

RULES = {
    "dzialania": [
        {"deals": 2},
        {"preset": "countdown", "deals": 2},
        {"deals": 1, "difficulty": "easy"},
    ],
    "farkle": [
        {
            "goal": 3000,
            "scoring": {"singles": [100, 0, 0, 0, 0, 0]},
            "farkle_penalty": 50,
            "penalty_counts": "any_roll",
            "final_round": True,
        },
        {"goal": 20_000, "last_die_bonus": True, "six_of_a_kind_wins": True},
        {"goal": 3000, "piggyback": True},
    ],
    "skullking": [{"rounds": 3}],
}


def fits(value, hint):
    origin, parts = get_origin(hint), get_args(hint)
    if hint is Any:
        return True
    if is_typeddict(hint):
        hints = get_type_hints(hint)
        return (
            type(value) is dict
            and hint.__required_keys__ <= value.keys() <= hints.keys()
            and all(fits(item, hints[name]) for name, item in value.items())
        )
    if origin is Literal:
        return value in parts
    if origin is list:
        return type(value) is list and all(fits(item, parts[0]) for item in value)
    if origin is dict:
        return type(value) is dict and all(fits(item, parts[1]) for item in value.values())
    if origin is UnionType:
        return any(fits(value, part) for part in parts)
    return type(value) in {float: (int, float), None: (NoneType,)}.get(hint, (hint,))


def steps(game, chance):
    """Take random steps to the end, and yield each with its events."""
    while not game.is_over:
        seat = game.to_act[0] if game.to_act else TABLE
        if seat is TABLE:
            action = game.draw(chance)
            if action["type"] == "dice" and not chance.below(60):  # too rare to wait for
                action["dice"] = action["dice"][:1] * len(action["dice"])
        elif game.time_left and not chance.below(4):
            seat, action = TABLE, {"type": "clock", "seconds": 1000}
        else:
            written = [{"type": "answer", "text": "1 / 2 = 1/2"}] * bool(game.time_left)
            action = chance.choice([*game.legal_actions(seat), *written])
        yield action, game.apply(seat, action)


@pytest.mark.parametrize("name", RULES)
def test_every_message_has_its_type_and_every_type_occurs(name):
    entry, chance, actions, events = entry_for(name), Chance(1), set(), set()
    for rules in RULES[name] * 3:
        game = entry.new_game(3, entry.rules(rules))
        for action, happened in steps(game, chance):
            assert fits(action, entry.actions[action["type"]]), action
            actions.add(action["type"])
            for seat in (0, None):
                assert fits(game.view(seat), entry.view)
                for event in (event.seen_by(seat) for event in happened):
                    assert fits(event, entry.events[event["type"]]), event
                    events.add(event["type"])
    assert (actions, events) == (set(entry.actions) - set(entry.reports), set(entry.events))
    view = Match(name, NAMES).view(0)
    assert view.keys() == MatchView.__required_keys__ | entry.view.__required_keys__
    assert fits({field: view[field] for field in get_type_hints(MatchView)}, MatchView)


copies = pytest.mark.parametrize(
    "copy", [deepcopy, lambda value: pickle.loads(pickle.dumps(value))], ids=["deep", "pickle"]
)


@copies
@pytest.mark.parametrize("name", RULES)
def test_a_copy_of_a_game_goes_on_alike_and_apart(name, copy):
    entry = entry_for(name)
    game = entry.new_game(3, entry.rules(RULES[name][0]))
    for number, _ in enumerate(steps(game, Chance(1))):
        if number % 9 == 2:
            before, twins = game.view(0), [copy(game), copy(game)]
            assert twins[0].view(0) == before
            first, second = (list(steps(twin, Chance(2))) for twin in twins)
            assert (first, game.view(0)) == (second, before)


@copies
@pytest.mark.parametrize("name", GAMES)
def test_a_copy_of_a_match_goes_on_alike_and_apart(name, copy):
    match = Match(name, NAMES, GAMES[name], seed=1, bots={2: entry_for(name).usual_bot})
    match.apply(match.to_act[0], match.hint(match.to_act[0]))
    before, twin = match.record(), copy(match)
    assert (twin.view(0), twin.events(0)) == (match.view(0), match.events(0))
    assert play_out(twin).is_over
    assert match.record() == before
    assert play_out(match).record() == twin.record()
