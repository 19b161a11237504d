"""A file as rows of named cells, whatever its format, and where a table's header is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from dice.support.errors import InputError, InputValueError
from numgame.files.columns import Columns
from numgame.files.headings import CARD_NAMES, NESTING_NAMES
from numgame.files.limits import LONGEST_LINE, MOST_COLUMNS
from numgame.files.paths import key_of, position_of
from numgame.files.sheet_headings import heads_a_sheet

TOO_LONG = f"the limit of a row is {LONGEST_LINE:,} characters"


class Row(NamedTuple):
    line: int
    cells: dict[str, Any]
    problem: str | None = None


class Table(NamedTuple):
    header: list[str] | None
    """None where each row names its own cells."""
    rows: Iterator[Row]
    types: Mapping[str, Any] | None = None
    """The Arrow types of the columns that have one. None where every cell is text, as in CSV."""


def names_of(cells: Sequence[object]) -> list[str]:
    """A heading for each cell. One that is blank or comes twice gets spaces after it."""
    if len(cells) > MOST_COLUMNS:
        raise InputValueError(
            f"the limit of a table is {MOST_COLUMNS:,} columns, and this has {len(cells):,}"
        )
    names: dict[str, None] = {}
    for place, cell in enumerate(cells, 1):
        name = str(cell or "").strip().strip("\ufeff") or f"column {place}"
        while name in names:
            name += " "
        names[name] = None
    return list(names)


def is_header(cells: Sequence[object], columns: Columns) -> bool:
    """Whether it names the cards' column or puzzles, or has no number at the cards' position."""
    if (position := position_of(columns.cards)) and columns.cards not in cells:
        text = str(cells[position - 1]) if position <= len(cells) else ""
        return sum(map(str.isalpha, text)) > 4 * sum(map(str.isdigit, text))
    if len(cells) > MOST_COLUMNS:  # which `names_of` then refuses
        keys = {key_of(str(cell)[:200]) for cell in cells}
        return bool(keys & {*CARD_NAMES, "card1", key_of(columns.cards or "cards")})
    if columns.cards is None and heads_a_sheet(cells):
        return True
    try:
        has_cards = Columns(columns.rules, cards=columns.cards).find(_blank(cells)).cards
        is_nesting = len(cells) > 1 and NESTING_NAMES.intersection(map(key_of, names_of(cells)))
        return bool(has_cards or is_nesting)
    except InputError:  # a chosen column is not there, or two could be the same one
        return columns.cards is None or key_of(columns.cards) in map(key_of, names_of(cells))


def _blank(cells: Sequence[object]) -> dict[str, None]:
    return dict.fromkeys(names_of(cells))


def rows_under(header: list[str], records: Iterable[tuple[int, list[Any] | str]]) -> Iterator[Row]:
    """A record is its cells, or what is wrong with it. Blank rows and repeated headers are left."""
    keys = list(map(key_of, header))
    for line, cells in records:
        if isinstance(cells, str):
            yield Row(line, {}, cells)
            continue
        cells = [cell.strip().removeprefix("'") if type(cell) is str else cell for cell in cells]
        row = dict(zip(header, cells + len(header) * [""], strict=False))
        if any(cells[len(header) :]):
            problem = f"{len(cells)} cells under {len(header)} headings: put a list in quotes"
            yield Row(line, row, problem)
        elif any(cells) and not _repeats(keys, cells):
            yield Row(line, row)


def _repeats(keys: list[str], cells: list[Any]) -> bool:
    pairs = zip(keys, cells, strict=False)
    return all(key_of(str(cell)[:200]) == key for key, cell in pairs if cell)
