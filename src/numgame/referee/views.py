"""What one seat, or a spectator, is shown of a match."""

import marshal
from collections.abc import Mapping
from typing import Any, cast

from dice.support.checks import whole
from dice.support.json_values import copy_json
from dice.support.languages import translated
from dice.support.phrases import said
from dice.table import Action
from dice.table.coach import label_fields
from numgame.referee.log import Log
from numgame.referee.messages import LabelledMove, MatchEvent, MatchView
from numgame.referee.wording import phrase


def view_of(log: Log, seat: int | None) -> MatchView:
    setup, game, controls = log.setup, log.game, log.controls
    return {
        "game": setup.game,
        "names": list(setup.names),
        **game.view(seat),
        "to_act": list(controls.to_act(game)),
        "chance_due": controls.chance_due(game),
        "last_event": len(log.events),
        "ticket": log.ticket(seat),
        "rules": marshal.loads(log.packed_rules),
        "bots": list(controls.bots),
        "options": {**setup.options, "move_seconds": controls.move_seconds},
        "chance": setup.chance,
        "paused": controls.paused,
        "waiting_for_ready": controls.ready is not None,
        "move_time_left": controls.move_time_left(game),
    }


def events_of(
    log: Log, seat: int | None, since: int, most: int | None, language: str
) -> list[MatchEvent]:
    if seat is not None:
        log.game.checked_seat(seat)
    since = whole("since", since, 0, 2**53)
    events, end = [], None if most is None else since + whole("most", most, 0, 2**53)
    for number, event in enumerate(log.events[since:end], since + 1):
        seen = {"number": number, **copy_json(event.seen_by(seat))}
        if "text" not in seen:
            seen["text"] = said(log.screen.sentence(seen), language)
        events.append(cast(MatchEvent, seen))
    return translated(events, language)


def results_of(log: Log, language: str) -> list[list[object]]:
    """The rows of a spreadsheet, from what a spectator has seen and was not undone."""
    standing: list[tuple[int, Mapping[str, Any]]] = []
    for number, event in enumerate(log.events, 1):
        seen: Mapping[str, Any] = event.public
        while seen["type"] == "undo" and standing and standing[-1][0] > seen["back_to"]:
            standing.pop()
        standing.append((number, seen))
    return log.setup.screen(language).results(log.game.view(None), [e for _, e in standing])


def legal_actions_of(log: Log, seat: int) -> list[Action]:
    actions, controls = log.game.legal_actions(seat), log.controls
    if controls.paused or controls.ready is not None:
        return [{"type": "ready"}] if seat in controls.to_act(log.game) else []
    return actions


def moves_of(log: Log, seat: int) -> list[LabelledMove]:
    actions, view, screen = legal_actions_of(log, seat), log.game.view(seat), log.screen
    is_waiting = log.controls.ready is not None
    return [
        {
            "action": dict(action),
            **label_fields(phrase("ready") if is_waiting else screen.label(action, view)),
            "points": None if is_waiting else screen.points(action, view),
        }
        for action in actions
    ]
