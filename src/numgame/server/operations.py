"""The operations as strangers may call them: seats get tokens, and work and records are limited."""

import secrets
from collections.abc import Mapping
from typing import Any

from dice.table import TABLE
from numgame.referee.errors import Refusal
from numgame.referee.match import Match
from numgame.referee.messages import Seating
from numgame.referee.operations import Operations
from numgame.referee.record import Record
from numgame.referee.registry import Entry
from numgame.server.live_matches import LiveMatches, digest


class SharedOperations(Operations):
    _matches: LiveMatches

    def seat_of(self, match: Any, token: str) -> int | None:
        with self._matches.enter(match) as live:
            if digest(token) not in live.tokens:
                raise Refusal("bad_token", "this token belongs to no seat of this match")
            return live.tokens[digest(token)]

    def record(self, match: Any) -> Record:
        with self._matches.enter(match) as live:
            if not live.match.is_over:
                raise Refusal("forbidden", "the record holds secrets until the match is over")
            return live.match.record()

    def _check_work(self, entry: Entry, rules: object, request: Mapping[str, Any]) -> None:
        if limit := entry.excess(rules, request):
            raise Refusal("too_much_work", f"the limit on this server is {limit}")

    def _seat(self, match: Match) -> Seating:
        table = secrets.token_urlsafe(32)
        tokens = [None if bot else secrets.token_urlsafe(32) for bot in match.bots]
        seats = {token: seat for seat, token in enumerate(tokens) if token}
        name = self._matches.add(match, {table: TABLE, **seats})
        return {"match": name, "tokens": tokens, "table_token": table}
