"""The operations that the pipe and HTTP both offer. JSON values in, JSON values out."""

import inspect
import secrets
from collections.abc import Callable, Mapping
from typing import Any

from dice.table import TABLE, Action
from numgame.referee._refusals import Refusal
from numgame.referee._registry import GAMES, Entry, entry_for, rules_to_json
from numgame.referee._rooms import Rooms, digest
from numgame.referee.match import Match, checked_bots
from numgame.referee.record import Record, checked_record, read_seed

RulesData = str | dict[str, Any] | None


class Service:
    """Where `shared`, strangers call it: seats get tokens, and work and records are held back."""

    def __init__(self, rooms: Rooms, shared: bool) -> None:
        self._rooms, self._shared = rooms, shared

    def games(self) -> dict[str, Any]:
        return {
            name: {
                "fewest_players": entry.players[0],
                "most_players": entry.players[-1],
                "bots": list(entry.bots),
                "helpers": list(entry.helpers),
                "presets": {name: rules_to_json(rules) for name, rules in entry.presets.items()},
            }
            for name, entry in GAMES.items()
        }

    def create(
        self,
        game: Any,
        players: Any,
        rules: Any = None,
        seed: Any = None,
        bots: Any = None,
        chance: Any = "referee",
    ) -> dict[str, Any]:
        rules = self._admit(game, players, rules, bots)
        return self._seat(Match(game, players, rules, read_seed(seed), bots=bots, chance=chance))

    def load(self, record: Any) -> dict[str, Any]:
        record = checked_record(record)
        self._admit(*(record[name] for name in ("game", "players", "rules", "bots")))
        return self._seat(Match.from_record(record))

    def _admit(self, game: object, players: object, rules: object, bots: object) -> object:
        """The rules as the game's own object, if the match is within the limits."""
        self._rooms.check_space()
        entry = entry_for(game)
        seated = checked_bots(bots, len(entry.seats(players)), entry)
        rules = entry.rules(rules)
        self._check_work(entry, rules, {"bots": list(seated.values())})
        return rules

    def _check_work(self, entry: Entry, rules: object, request: Mapping[str, Any]) -> None:
        if self._shared and (limit := entry.excess(rules, request)):
            raise Refusal("too_much_work", f"the limit on this server is {limit}")

    def _seat(self, match: Match) -> dict[str, Any]:
        if not self._shared:
            return {"match": self._rooms.add(match, {})}
        table = secrets.token_urlsafe(32)
        tokens = [None if bot else secrets.token_urlsafe(32) for bot in match.bots]
        seats = {token: seat for seat, token in enumerate(tokens) if token}
        name = self._rooms.add(match, {table: TABLE, **seats})
        return {"match": name, "tokens": tokens, "table_token": table}

    def seat_of(self, match: Any, token: str) -> int | None:
        with self._rooms.enter(match) as room:
            if digest(token) not in room.tokens:
                raise Refusal("bad_token", "this token belongs to no seat of this match")
            return room.tokens[digest(token)]

    def view(self, match: Any, seat: Any = None) -> dict[str, Any]:
        with self._rooms.enter(match) as room:
            return room.view(seat)

    def legal_actions(self, match: Any, seat: Any) -> list[Action]:
        with self._rooms.enter(match) as room:
            return room.match.legal_actions(seat)

    def apply(self, match: Any, seat: Any, action: Any, ticket: Any = None) -> dict[str, Any]:
        with self._rooms.enter(match) as room:
            room.apply(seat, action, ticket)
            return room.view(seat)

    def events(self, match: Any, seat: Any = None, since: Any = 0) -> list[dict[str, Any]]:
        with self._rooms.enter(match) as room:
            return room.match.events(seat, since)

    def hint(self, match: Any, seat: Any) -> Action:
        with self._rooms.enter(match) as room:
            return room.match.hint(seat)

    def record(self, match: Any) -> Record:
        with self._rooms.enter(match) as room:
            if self._shared and not room.match.is_over:
                raise Refusal("forbidden", "the record holds secrets until the match is over")
            return room.match.record()

    def delete(self, match: Any) -> None:
        self._rooms.delete(match)

    def helper(self, game: str, name: str) -> Callable[..., Mapping[str, Any]]:
        entry = GAMES[game]

        def ask(rules: Any = None, **given: Any) -> Mapping[str, Any]:
            rules = entry.rules(rules)
            self._check_work(entry, rules, given)
            return entry.helpers[name](rules, **given)

        return ask


def helper_signature(helper: Callable[..., object]) -> inspect.Signature:
    """As callers see it: the rules come last, as JSON, and may be left out."""
    signature = inspect.signature(helper)
    rules, *others = signature.parameters.values()
    return signature.replace(
        parameters=[*others, rules.replace(default=None, annotation=RulesData)]
    )
