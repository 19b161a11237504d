"""Totals judged answers for each pupil, model or other group."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import comb
from typing import Any, get_args

import numgame
from dice.support.errors import InputError, InputValueError
from dice.support.phrases import Phrase, Phrasebook
from numgame.cli.output import note, say, say_json, say_table, worded
from numgame.dzialania.checker.extract import calls_impossible
from numgame.dzialania.checker.verdict import Reason
from numgame.dzialania.effort.grades import Difficulty
from numgame.dzialania.rules import Rules
from numgame.files.deal_reader import BadRow, Deal
from numgame.files.paths import at, column_named, key_of

MOST_GROUPS = 10_000
MOST_LISTED = 200
"""Unreadable answers."""
_LONGEST_SHOWN = 60

_COUNTS = ("answers", "legal", "exact", "points", "bad_rows", "unreadable")
_MEANS = ("percent_of_best", "legal_rate", "exact_rate")
_AUTHORS = ("pupil", "student", "uczeń", "uczen", "player", "model", "modelname", "name")
_UNREADABLE = {"unreadable", "ambiguous", "unbalanced_brackets", "too_long", "too_deep"}
_GRADES = (*get_args(Difficulty), "unknown")
_NO_NAME, _OTHERS = "(no name)", "(others)"

# In English, a heading is the key in JSON, and a fault is its code.
_phrase = Phrasebook(
    {f"summary.{name}": name for name in (*_COUNTS, *_MEANS, "line", "puzzle", "answer")}
    | {f"fault.{name}": str(name) for name in (*Reason, "not_exact", "gave_up")}
    | {f"group.{name}": name for name in (*_GRADES, _NO_NAME, _OTHERS, "All")}
    | {
        "summary.name": "Name",
        "summary.rate": "{rate:.3f}",
        "summary.faults": "Commonest faults",
        "summary.to_look_at": "Unreadable, to look at",
        "summary.more": "and {count:,} more",
    }
)


@dataclass
class _Group:
    totals: Counter[str] = field(default_factory=Counter)
    samples: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """For each deal."""
    exact: Counter[tuple[int, ...]] = field(default_factory=Counter)

    def outcomes(self) -> Counter[tuple[int, int]]:
        """How many deals have so many samples, and so many exact ones."""
        return Counter((count, self.exact[deal]) for deal, count in self.samples.items())


class Summary:
    def __init__(self, by: Sequence[str], pass_at: Sequence[int], most_listed: int) -> None:
        self._by, self._pass_at, self._most_listed = list(dict.fromkeys(by)), pass_at, most_listed
        self._groups: defaultdict[tuple[str, ...], _Group] = defaultdict(_Group)
        self._faults: Counter[str] = Counter()
        self._unreadable: list[dict[str, Any]] = []
        self._graded: set[str] = set()
        self.is_of_pupils = False
        """Their answers are no samples, so the table has pass@k only if it is asked for."""

    def add(self, row: Deal | BadRow, fields: Mapping[str, Any], rules: Rules) -> None:
        names = tuple(_name(self._cell(row, by, rules)) for by in self._by) or (_author(row),)
        is_full = names not in self._groups and len(self._groups) >= MOST_GROUPS
        group = self._groups[len(names) * (_OTHERS,) if is_full else names]
        if isinstance(row, BadRow) or "error" in fields:
            group.totals["bad_rows"] += 1
            return
        totals, fault = group.totals, _fault(fields)
        is_unreadable = fault in _UNREADABLE
        totals["answers"] += 1
        totals["unreadable"] += is_unreadable
        totals["unmarked"] += fields["percent_of_best"] is None
        for name in ("legal", "exact", "points", "percent_of_best"):
            totals[name] += fields[name] or 0
        deal = (*(row.cards if rules.in_order else sorted(row.cards)), row.target)
        group.samples[deal] += 1
        if fields["exact"]:
            group.exact[deal] += 1
        else:
            self._faults[fault] += 1
        if is_unreadable and len(self._unreadable) < self._most_listed:
            puzzle = f"{' '.join(map(str, row.cards))} = {row.target}"
            self._unreadable.append(
                {"name": _author(row), "line": row.line, "puzzle": puzzle}
                | {"answer": _shortened(fields["answer"]), "message": fields["message"]}
            )

    def _cell(self, row: Deal | BadRow, by: str, rules: Rules) -> object:
        """A column of the user's comes before our grade."""
        try:
            return at(row.columns, column_named(by, row.columns))
        except InputValueError as error:
            if key_of(by) in ("grade", "difficulty", "ourgrade"):
                self._graded.add(by)
                return _grade(row.cards, row.target, rules) if isinstance(row, Deal) else None
            if by != "puzzle" and key_of(by) == worded(_phrase("summary.puzzle")):
                return self._cell(row, "puzzle", rules)
            if row.columns and not self._groups:
                advice = "; for several columns, repeat --by" if "," in by else ""
                raise InputValueError(f"{error}{advice}") from None
            return None

    def show(self, as_json: bool) -> None:
        names = sorted(self._groups, key=self._order()) if self._graded else list(self._groups)
        totals = [self._groups[name].totals for name in names]
        outcomes = [self._groups[name].outcomes() for name in names]
        sizes = self._pass_at or _usual_sizes(outcomes)
        totals.append(sum(totals, Counter[str]()))
        outcomes.append(sum(outcomes, Counter[tuple[int, int]]()))
        figures = [_figures(*each, sizes) for each in zip(totals, outcomes, strict=True)]
        for size in self._pass_at:
            if outcomes[-1] and figures[-1][f"pass@{size}"] is None:
                note(f"pass@{size} is left out where a deal has fewer than {size} samples")
        if as_json:
            self._show_json(names, figures)
        else:
            has_samples = sizes != [1] and not self.is_of_pupils
            self._show_totals(names, figures, sizes if has_samples else self._pass_at)
            self._show_faults(totals[-1]["unreadable"])

    def _order(self) -> Any:
        """Our grades rise, and other values stay in the order in which they came."""
        places = [
            {name: place for place, name in enumerate(dict.fromkeys((*first, *column)))}
            for by, column in zip(self._by, zip(*self._groups, strict=True), strict=True)
            for first in [_GRADES if by in self._graded else ()]
        ]
        return lambda names: list(map(dict.get, places, names))

    def _show_json(self, names: list[tuple[str, ...]], figures: list[dict[str, Any]]) -> None:
        groups = [
            {"name": " / ".join(name), **each, "by": dict(zip(self._by, name, strict=False))}
            for name, each in zip(names, figures, strict=False)
        ]
        faults, total = dict(self._faults.most_common()), {"name": "All", **figures[-1]}
        say_json(
            {"groups": groups, "total": total, "faults": faults, "unreadable": self._unreadable}
        )

    def _show_totals(
        self, names: list[tuple[str, ...]], figures: list[dict[str, Any]], sizes: Sequence[int]
    ) -> None:
        first = self._by if len(self._by) > 1 else [worded(_phrase("summary.name"))]
        passes = [f"pass@{size}" for size in sizes]
        labels: list[list[Phrase | str]] = [
            [self._label(*pair) for pair in zip(self._by or [""], each, strict=True)]
            for each in names
        ]
        labels.append([_phrase("group.All"), *(len(first) - 1) * [""]])
        rows = [
            [*label, *(_shown(key, each[key]) for key in (*_COUNTS, *_MEANS, *passes))]
            for label, each in zip(labels, figures, strict=True)
        ]
        header = [*first, *_headings(*_COUNTS, *_MEANS), *passes]
        say_table([header, *(rows[1:] if names == [(_NO_NAME,)] else rows)], len(first))

    def _label(self, by: str, name: str) -> Phrase | str:
        is_ours = by in self._graded or name in (_NO_NAME, _OTHERS)
        return _phrase(f"group.{name}") if is_ours else name

    def _show_faults(self, unreadable: int) -> None:
        if self._faults:
            say()
            faults = [(_phrase(f"fault.{code}"), n) for code, n in self._faults.most_common(10)]
            say_table([_headings("faults", "answers"), *faults])
        if self._unreadable:
            say()
            rows = [
                [self._label("", each["name"]), each["line"], each["puzzle"], each["answer"]]
                for each in self._unreadable
            ]
            say_table([_headings("to_look_at", "line", "puzzle", "answer"), *rows], 4)
        if unreadable > len(self._unreadable):
            say(_phrase("summary.more", count=unreadable - len(self._unreadable)))


def _headings(*names: str) -> list[Phrase]:
    return [_phrase(f"summary.{name}") for name in names]


def _shown(name: str, figure: float | None) -> Phrase | str:
    if figure is None:
        return "-"
    if name in _COUNTS:
        return str(figure)
    return f"{figure:.0f}" if name == "percent_of_best" else _phrase("summary.rate", rate=figure)


def _fault(fields: Mapping[str, Any]) -> str:
    """Of an answer that is not exact."""
    if fields["reason"] in _UNREADABLE and calls_impossible(str(fields["answer"])):
        return "gave_up"
    return str(fields["reason"] or "not_exact")


def _author(row: Deal | BadRow) -> str:
    cells = {key_of(name): cell for name, cell in row.columns.items()}
    return _name(next((cells[name] for name in _AUTHORS if name in cells), row.id))


def _name(cell: object) -> str:
    return _NO_NAME if cell in (None, "") else " ".join(str(cell)[:200].split())


def _shortened(answer: object) -> str:
    text = " ".join(str(answer).split())
    return text if len(text) <= _LONGEST_SHOWN else f"{text[: _LONGEST_SHOWN - 1]}…"


@lru_cache(maxsize=65_536)
def _grade(cards: tuple[int, ...], target: int, rules: Rules) -> str:
    try:
        graded = numgame.grade(cards, target, rules)
    except InputError:  # too many cards
        return "unknown"
    return graded.difficulty


def _usual_sizes(outcomes: Iterable[Counter[tuple[int, int]]]) -> list[int]:
    """1, 2, 4 and so on, up to the samples that each deal of some group has."""
    most = max((min(each)[0] for each in outcomes if each), default=1)
    return sorted({most, *(2**power for power in range(most.bit_length()))})


def _figures(
    totals: Counter[str], outcomes: Counter[tuple[int, int]], sizes: Sequence[int]
) -> dict[str, Any]:
    def mean(name: str) -> float | None:
        return totals[name] / totals["answers"] if totals["answers"] else None

    return {
        **{name: totals[name] for name in _COUNTS},
        "percent_of_best": None if totals["unmarked"] else mean("percent_of_best"),
        "legal_rate": mean("legal"),
        "exact_rate": mean("exact"),
        "deals": outcomes.total(),
        **{f"pass@{size}": _pass_at(size, outcomes) for size in sizes},
    }


def _pass_at(size: int, outcomes: Counter[tuple[int, int]]) -> float | None:
    """The chance that one is exact, of so many samples drawn from a deal's; the mean over deals."""
    if not outcomes or min(outcomes)[0] < size:
        return None
    missed = (
        deals * (comb(samples - exact, size) / comb(samples, size))
        for (samples, exact), deals in outcomes.items()
    )
    return 1 - sum(missed) / outcomes.total()
