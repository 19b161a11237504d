"""The operations that the pipe and HTTP both offer. JSON values in, JSON values out."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any, Protocol

from dice.table import Action
from dice.table.entry import Helper
from numgame.referee.match import Match, checked_bots
from numgame.referee.messages import GameInfo, MatchEvent, MatchView, Seating
from numgame.referee.record import Record, checked_record, read_seed
from numgame.referee.registry import Entry, entry_for, games, rules_to_json

RulesData = str | dict[str, Any] | None


class HeldMatch(Protocol):
    """A match that keeps its own clock, and knows the actions that were sent before."""

    match: Match

    def view(self, seat: int | None) -> MatchView: ...
    def apply(self, seat: int | None, action: object, ticket: object) -> None: ...


class Matches(Protocol):
    """Where matches are kept between requests, under names that it chooses."""

    def check_space(self) -> None: ...
    def add(self, match: Match) -> str: ...
    def enter(self, name: object) -> AbstractContextManager[HeldMatch]: ...
    def delete(self, name: object) -> None: ...


class Operations:
    """For a caller who is trusted with every seat. The server's subclass serves strangers."""

    def __init__(self, matches: Matches) -> None:
        self._matches = matches

    def games(self) -> dict[str, GameInfo]:
        return {
            name: {
                "fewest_players": entry.players[0],
                "most_players": entry.players[-1],
                "bots": list(entry.bots),
                "helpers": list(entry.helpers),
                "presets": {name: rules_to_json(rules) for name, rules in entry.presets.items()},
            }
            for name, entry in games().items()
        }

    def create(
        self,
        game: Any,
        players: Any,
        rules: Any = None,
        seed: Any = None,
        bots: Any = None,
        chance: Any = "referee",
    ) -> Seating:
        rules = self._admit(game, players, rules, bots)
        return self._seat(Match(game, players, rules, read_seed(seed), bots=bots, chance=chance))

    def load(self, record: Any) -> Seating:
        record = checked_record(record)
        self._admit(*(record[name] for name in ("game", "players", "rules", "bots")))
        return self._seat(Match.from_record(record))

    def _admit(self, game: object, players: object, rules: object, bots: object) -> object:
        """The rules as the game's own object, if the match is within the limits."""
        self._matches.check_space()
        entry = entry_for(game)
        seated = checked_bots(bots, len(entry.seats(players)), entry)
        rules = entry.rules(rules)
        self._check_work(entry, rules, {"bots": list(seated.values())})
        return rules

    def _check_work(self, entry: Entry, rules: object, request: Mapping[str, Any]) -> None:
        """A trusted caller may ask for any amount."""

    def _seat(self, match: Match) -> Seating:
        return {"match": self._matches.add(match)}

    def view(self, match: Any, seat: Any = None) -> MatchView:
        with self._matches.enter(match) as held:
            return held.view(seat)

    def legal_actions(self, match: Any, seat: Any) -> list[Action]:
        with self._matches.enter(match) as held:
            return held.match.legal_actions(seat)

    def apply(self, match: Any, seat: Any, action: Any, ticket: Any = None) -> MatchView:
        with self._matches.enter(match) as held:
            held.apply(seat, action, ticket)
            return held.view(seat)

    def events(self, match: Any, seat: Any = None, since: Any = 0) -> list[MatchEvent]:
        with self._matches.enter(match) as held:
            return held.match.events(seat, since)

    def hint(self, match: Any, seat: Any) -> Action:
        with self._matches.enter(match) as held:
            return held.match.hint(seat)

    def record(self, match: Any) -> Record:
        with self._matches.enter(match) as held:
            return held.match.record()

    def delete(self, match: Any) -> None:
        self._matches.delete(match)

    def helper(self, game: str, name: str) -> Helper:
        entry = entry_for(game)

        def ask(rules: Any = None, **given: Any) -> Mapping[str, object]:
            rules = entry.rules(rules)
            self._check_work(entry, rules, given)
            return entry.helpers[name](rules, **given)

        return ask


def helper_signature(helper: Callable[..., object]) -> inspect.Signature:
    """As callers see it: the rules come last by position, as JSON, and may be left out."""
    signature = inspect.signature(helper)
    rules, *others = signature.parameters.values()
    listed = [*others, rules.replace(default=None, annotation=RulesData)]
    return signature.replace(parameters=sorted(listed, key=lambda parameter: parameter.kind))
