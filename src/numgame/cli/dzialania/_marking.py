"""Judges a file of answers, and totals them for each pupil or model."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

import numgame
from dice.support.errors import InputValueError
from numgame.cli.dzialania._deals import FileOptions
from numgame.cli.dzialania._files import run_file
from numgame.cli.output import say, say_json, say_table
from numgame.dzialania.checker.verdict import verdict_data
from numgame.dzialania.rules import Rules
from numgame.dzialania.scoring import points_alone
from numgame.files.deal_reader import BadRow, Deal
from numgame.files.paths import at, column_named, key_of

MOST_GROUPS = 10_000
_RESULTS = ["answer", "legal", "value", "distance", "claimed", "reason", "message"]
_TOTALS = ("answers", "legal", "exact", "points", "bad_rows")
_AUTHORS = ("pupil", "student", "uczeń", "uczen", "player", "model", "modelname", "name")


def check_file(
    files: FileOptions,
    rules: Rules,
    target: str | None,
    as_json: bool,
    extracts: bool,
    summarises: bool,
    by: str | None,
) -> int:
    def judged(deal: Deal) -> dict[str, Any]:
        text = deal.answer
        text = numgame.extract_answer(text) if extracts and isinstance(text, str) else text
        verdict = numgame.check(text, deal.cards, deal.target, rules)
        points = points_alone(verdict.distance, len(verdict.cards_used), len(deal.cards), rules)
        fields: dict[str, Any] = {"answer": text, **verdict_data(verdict), "points": points}
        del fields["code"], fields["details"]
        return fields

    summary, results = _Summary(by), [*_RESULTS, "exact", "points"]
    status = run_file(
        files,
        rules,
        target,
        as_json,
        results,
        judged,
        needs_answer=True,
        extracts=extracts,
        tally=summary.add if summarises else None,
    )
    if summarises:
        summary.show(as_json)
    return status


class _Summary:
    def __init__(self, by: str | None) -> None:
        self._by = by
        self._totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._faults: Counter[str] = Counter()

    def add(self, row: Deal | BadRow, fields: Mapping[str, Any]) -> None:
        name = self._author(row)
        is_full = name not in self._totals and len(self._totals) >= MOST_GROUPS
        totals = self._totals["(others)" if is_full else name]
        if "error" in fields:
            totals["bad_rows"] += 1
            return
        totals["answers"] += 1
        totals.update({total: int(fields[total]) for total in ("legal", "exact", "points")})
        if not fields["exact"]:
            self._faults[fields["reason"] or "not_exact"] += 1

    def _author(self, row: Deal | BadRow) -> str:
        if self._by is None:
            cells = {key_of(name): cell for name, cell in row.columns.items()}
            author = next((cells[name] for name in _AUTHORS if name in cells), row.id)
        else:
            try:
                author = at(row.columns, column_named(self._by, row.columns))
            except InputValueError:
                if row.columns and not self._totals:
                    raise
                author = None
        return "(no name)" if author in (None, "") else " ".join(str(author)[:200].split())

    def show(self, as_json: bool) -> None:
        everyone = sum(self._totals.values(), Counter[str]())
        groups = [*self._totals.items(), ("All", everyone)]
        rows = [(name, *(totals[total] for total in _TOTALS)) for name, totals in groups]
        if as_json:
            *each, total = (dict(zip(("name", *_TOTALS), row, strict=True)) for row in rows)
            say_json({"groups": each, "total": total, "faults": dict(self._faults.most_common())})
            return
        say_table(
            [("Name", *_TOTALS), *(rows[1:] if list(self._totals) == ["(no name)"] else rows)]
        )
        if self._faults:
            say()
            say_table([("Commonest faults", "answers"), *self._faults.most_common(10)])
