"""A match's answers and points as a workbook, for the host to keep."""

import io
from collections.abc import Sequence
from functools import partial

from starlette.responses import Response

from dice.table import TABLE
from numgame.referee.errors import Refusal
from numgame.referee.views import results_of
from numgame.server.errors import CONFLICT
from numgame.server.live_matches import LiveMatches
from numgame.server.routing import Call, Route
from numgame.server.tokens import seat_of
from numgame.server.wording import phrase

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_CONTENT = {_XLSX: {"schema": {"type": "string", "format": "binary"}}}
_SECONDS_TO_LOAD, _SECONDS_FOR_A_CELL = 0.3, 1e-4
_SECONDS_FOR_AN_EVENT = 1e-4  # an answer is marked
_WIDEST = 45  # characters in a column


def results_route(matches: LiveMatches) -> Route:
    async def results(call: Call) -> Response:
        """Each seat's place and total, and in Działania its answers. For the table's token."""
        async with matches.enter(call["match"]) as live:
            if seat_of(call.token, live.tokens) is not TABLE:
                raise Refusal(phrase("forbidden.results"))
            log = live.state.log
            listing = partial(results_of, log, call.language)
            rows = await matches.workers.step(len(log.events) * _SECONDS_FOR_AN_EVENT, listing)
        seconds = _SECONDS_TO_LOAD + len(rows) * len(rows[0]) * _SECONDS_FOR_A_CELL
        headers = {
            "cache-control": "no-store",
            "content-disposition": f'attachment; filename="{log.setup.game}.xlsx"',
        }
        body = await matches.workers.run(seconds, partial(_workbook, rows))
        return Response(body, headers=headers, media_type=_XLSX)

    return Route(
        "GET",
        "/matches/{match}/results",
        results,
        None,
        token="required",
        refusals=(404, CONFLICT),
        can_be_left=True,
        more={"responses": {"200": {"description": "A workbook", "content": _CONTENT}}},
    )


def _workbook(rows: Sequence[Sequence[object]]) -> bytes:
    from numgame.files.xlsx import xlsx_writer  # only a worker loads openpyxl

    columns, file = list(map(str, rows[0])), io.BytesIO()
    lengths = (max(len(str(cell or "")) for cell in column) for column in zip(*rows, strict=True))
    widths = [min(length + 2, _WIDEST) for length in lengths]
    with xlsx_writer(file, columns, is_form=False, widths=widths) as write:
        for row in rows[1:]:
            write(dict(zip(columns, row, strict=True)))
    return file.getvalue()
