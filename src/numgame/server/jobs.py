"""What a worker process does with a whole record. The results are ready to store or to send."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from numgame.referee.errors import Refusal
from numgame.referee.log import Taken
from numgame.referee.record import checked_record
from numgame.referee.registry import Entry
from numgame.referee.review import review_in
from numgame.referee.state import MatchState, replayed
from numgame.server.bodies import checked_body
from numgame.server.store import Stored


class Packed(NamedTuple):
    header: str
    rows: str
    bots: tuple[str | None, ...]
    is_over: bool


def check_work(entry: Entry, rules: object, request: Mapping[str, Any]) -> None:
    if limit := entry.excess(rules, request):
        raise Refusal("too_much_work", f"the limit on this server is {limit}")


def rows_of(steps: Sequence[Taken], before: int, tickets: Mapping[int, int]) -> str:
    numbered = enumerate(steps, before + 1)
    return json.dumps([(n, seat, json.dumps(act), tickets.get(n)) for n, (seat, act) in numbered])


def header_of(match: MatchState) -> str:
    return json.dumps(match.header())


def pack_record(body: bytes, content_type: str) -> Packed:
    record = checked_record(checked_body(body, content_type, ["record"], ["record"])["record"])
    match = replayed({**record, "steps": []})
    entry = match.entry
    check_work(entry, match.setup.rules, {"bots": match.bots})
    header, match = header_of(match), replayed(record)
    check_work(entry, match.setup.rules, {"bots": match.bots})
    return Packed(header, rows_of(match.steps, 0, {}), match.bots, match.is_over)


def record_of(stored: Stored) -> bytes:
    return json.dumps(replayed(stored.record()).record()).encode()


def review_of(stored: Stored) -> bytes:
    return json.dumps(review_in(replayed(stored.record()).log)).encode()


def past_view(stored: Stored, seat: int | None, at: int) -> bytes:
    return json.dumps(replayed(stored.record()).past_view(seat, at).answer()).encode()
