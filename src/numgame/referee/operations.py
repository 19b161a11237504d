"""The operations that the pipe and HTTP both offer. JSON values in, JSON values out."""

import inspect
import secrets
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal

from dice.support.checks import shown
from dice.table import Action
from numgame.referee import registry
from numgame.referee.errors import Refusal
from numgame.referee.match import Match
from numgame.referee.messages import (
    AdvisedMove,
    GameInfo,
    LabelledMove,
    MatchEvent,
    MatchView,
    Review,
    Schemas,
    Seating,
)
from numgame.referee.record import Record, read_seed
from numgame.referee.registry import entry_for, rules_to_json
from numgame.referee.timed_match import TimedMatch

MOST_MATCHES = 100_000

RulesData = str | dict[str, Any] | None


def games() -> dict[str, GameInfo]:
    """Each game's seats, bots, helpers and presets."""
    return {
        name: {
            "fewest_players": entry.players[0],
            "most_players": entry.players[-1],
            "bots": list(entry.bots),
            "usual_bot": entry.usual_bot,
            "usual_players": entry.usual_players,
            "helpers": list(entry.helpers),
            "presets": {name: rules_to_json(rules) for name, rules in entry.presets.items()},
        }
        for name, entry in registry.games().items()
    }


def schemas(game: str) -> Schemas:
    """JSON Schemas of a game's rules, with titles and defaults, its actions, views and events.

    >>> schemas("farkle")["rules"]["properties"]["goal"]
    {'default': 10000, 'title': 'Goal', 'type': 'integer'}
    """
    from numgame.referee.shapes import schemas_of  # it loads pydantic

    return schemas_of(entry_for(game))


def new_match(
    kind: type[Match],
    /,
    game: str,
    players: list[str],
    rules: RulesData = None,
    seed: int | str | None = None,
    bots: list[str | None] | None = None,
    chance: Literal["referee", "frontend"] = "referee",
    wait_for_ready: bool = False,
    hints: bool = True,
    move_seconds: float | None = None,
) -> Match:
    return kind(
        game,
        players,
        rules,
        read_seed(seed),
        bots=bots,
        chance=chance,
        wait_for_ready=wait_for_ready,
        hints=hints,
        move_seconds=move_seconds,
    )


CREATE = inspect.signature(partial(new_match, Match))


def ask_helper(game: str, name: str, /, rules: Any = None, **given: Any) -> Mapping[str, object]:
    entry = entry_for(game)
    return entry.helpers[name](entry.rules(rules), **given)


def no_such_match(name: object) -> Refusal:
    return Refusal("no_such_match", f"there is no match {shown(name)}")


def too_many_matches(most: int) -> Refusal:
    return Refusal("too_many_matches", f"the limit is {most:,} matches: delete one")


class Matches:
    """Matches in memory, for a caller who is trusted with every seat."""

    def __init__(self) -> None:
        self._matches: dict[str, TimedMatch] = {}

    def create(self, **setup: Any) -> Seating:
        return self._add(new_match(Match, **setup))

    def load(self, record: Any) -> Seating:
        return self._add(Match.from_record(record))

    def view(self, match: Any, seat: Any = None, at: Any = None) -> MatchView:
        return self._enter(match).view(seat, at)

    def legal_actions(self, match: Any, seat: Any) -> list[Action]:
        return self._enter(match).match.legal_actions(seat)

    def moves(self, match: Any, seat: Any) -> list[LabelledMove]:
        return self._enter(match).match.moves(seat)

    def apply(self, match: Any, seat: Any, action: Any, ticket: Any = None) -> MatchView:
        (timed := self._enter(match)).apply(seat, action, ticket)
        return timed.view(seat)

    def events(self, match: Any, seat: Any = None, since: Any = 0) -> list[MatchEvent]:
        return self._enter(match).match.events(seat, since)

    def hint(self, match: Any, seat: Any) -> Action:
        return self._enter(match).match.hint(seat)

    def advice(self, match: Any, seat: Any) -> list[AdvisedMove]:
        return self._enter(match).match.advice(seat)

    def review(self, match: Any) -> Review:
        return self._enter(match).match.review()

    def record(self, match: Any) -> Record:
        return self._enter(match).match.record()

    def delete(self, match: Any) -> None:
        self._enter(match)
        del self._matches[match]

    def _add(self, match: Match) -> Seating:
        if len(self._matches) >= MOST_MATCHES:
            raise too_many_matches(MOST_MATCHES)
        self._matches[name := secrets.token_hex(16)] = TimedMatch(match)
        return {"match": name}

    def _enter(self, name: object) -> TimedMatch:
        if not isinstance(name, str) or name not in self._matches:
            raise no_such_match(name)
        self._matches[name].keep_time()
        return self._matches[name]


def helper_signature(helper: Callable[..., object]) -> inspect.Signature:
    """As callers see it: the rules come last by position, as JSON, and may be left out."""
    signature = inspect.signature(helper)
    rules, *others = signature.parameters.values()
    listed = [*others, rules.replace(default=None, annotation=RulesData)]
    return signature.replace(parameters=sorted(listed, key=lambda parameter: parameter.kind))
