"""A match as the database holds it, and the checks that show whether it is whole.

Two CRC-32s cover all of it. One is of what never changes: the id, the header and the tokens. The
other is written with each new step. It runs over the steps, as lines such as
`[3,0,{"type": "bid", "tricks": 1},2]`, and then over the clock and whether the match is over.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple
from zlib import crc32

from dice.support.phrases import Phrase
from dice.table import Action
from numgame.referee.errors import Refusal
from numgame.server.wording import phrase

Tokens = dict[str, int | None]
"""The seat of each token's digest. The table's is None."""


class Tally(NamedTuple):
    """Of a match's steps so far."""

    steps: int = 0
    checksum: int = 0

    def with_state(self, turn_started: float, is_over: int | None) -> int:
        state = f"{float(turn_started)!r} {None if is_over is None else int(is_over)}"
        return crc32(state.encode(), self.checksum)


class NewSteps(NamedTuple):
    rows: str
    """The JSON of a list: for each step its number, seat, action as text, and ticket."""
    tally: Tally
    """After them."""


def new_steps(
    tally: Tally, steps: Sequence[tuple[int | None, Action]], tickets: Mapping[int, int]
) -> NewSteps:
    """For the steps that follow `tally`. `tickets` is by the number of the step."""
    rows, checksum = [], tally.checksum
    for number, (seat, action) in enumerate(steps, tally.steps + 1):
        text, ticket = json.dumps(action), tickets.get(number)
        line = f"[{number},{_or_null(seat)},{text},{_or_null(ticket)}]\n"
        checksum = crc32(line.encode(), checksum)
        rows.append((number, seat, text, ticket))
    return NewSteps(json.dumps(rows), Tally(tally.steps + len(rows), checksum))


def _or_null(number: int | None) -> object:
    return "null" if number is None else number


def setup_checksum(match: str, header: bytes, tokens: bytes) -> int:
    return crc32(b"\n".join([match.encode(), header, tokens]))


class Stored(NamedTuple):
    header: bytes
    """The JSON of the record without its steps."""
    lines: bytes
    tokens: Tokens
    turn_started: float
    is_over: bool | None
    """None until a match of version 1 has been replayed."""
    tally: Tally

    def rows(self) -> Iterator[list[Any]]:
        """Each step's number from 1, seat, action and ticket."""
        for number, line in enumerate(self.lines.splitlines(), 1):
            if (row := json.loads(line.decode()))[0] != number:
                raise damaged(phrase("damage.missing_step", step=number))
            yield row

    def steps(self) -> NewSteps:
        """All of them, to be stored again."""
        rows = list(self.rows())
        tickets = {number: ticket for number, _, _, ticket in rows}
        return new_steps(Tally(), [(seat, action) for _, seat, action, _ in rows], tickets)

    def record(self) -> dict[str, Any]:
        steps = [{"seat": seat, "action": action} for _, seat, action, _ in self.rows()]
        return {**json.loads(self.header), "steps": steps}


def tokens_in(text: bytes | None) -> Tokens | None:
    """None if they cannot be read."""
    try:
        tokens = json.loads(text or b"")
    except ValueError:
        return None
    return tokens if isinstance(tokens, dict) else None


def table_digest(tokens: Tokens | None) -> str | None:
    return next((digest for digest, seat in (tokens or {}).items() if seat is None), None)


def damaged(cause: Phrase | str) -> Refusal:
    return Refusal(phrase("damaged_match", cause=cause))


@contextmanager
def replaying() -> Iterator[None]:
    """Damage from before a file had checksums shows only when the rules refuse a step."""
    try:
        yield
    except Refusal:
        raise
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise damaged(str(error)[:200]) from None
