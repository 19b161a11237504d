"""Writes the sheet into which a teacher types a class's answers, and reads it back."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import ascii_uppercase

from dice.support.catalogues import ENGLISH, catalogue
from dice.support.checks import shown
from dice.support.errors import InputValueError
from dice.support.phrases import Phrasebook
from numgame.dzialania.rules import Rules
from numgame.files.row_writer import format_of, row_writer
from numgame.files.rows import Row, Table
from numgame.files.sheet_headings import heading_of, is_stamp, puzzle_in, stamp_of

_ANSWER = ("puzzle", "cards", "target", "answer")
_EXAMPLE = "1) 2 5 8 9 = 24"

_phrase = Phrasebook(
    {
        "answer_sheet.pupil": "Pupil",
        "answer_sheet.format": "the name of an answer sheet ends in .xlsx, .csv or .tsv",
        "answer_sheet.heading": "the heading {given} is not like {example}",
        "answer_sheet.later_heading": "line {line}: a heading is not like {example}",
    }
)


def write_answer_sheet(
    path: Path,
    variants: Sequence[Sequence[tuple[Sequence[int], int]]],
    rules: Rules,
    pupils: Sequence[str],
    language: str,
) -> None:
    """Each variant lists its cards and targets. The pupils take the variants in turn."""
    if format_of(path, False) in ("jsonl", "parquet"):
        raise InputValueError(_phrase("answer_sheet.format"))
    title, stamp = _phrase("answer_sheet.pupil").say(language), stamp_of(rules)
    letters = ascii_uppercase if len(variants) > 1 else [""]
    headings = [
        [title, *(heading_of(f"{letter}{n}", *deal) for n, deal in enumerate(deals, 1)), stamp]
        for letter, deals in zip(letters, variants, strict=False)
    ]
    # Where numbers have a decimal comma, Excel parts the cells of a .csv file at semicolons.
    separator = ";" if language != ENGLISH and catalogue(language).point == "," else ","
    with row_writer(path, False, headings[0], is_form=True, separator=separator) as write:
        for place, cells in enumerate(headings):
            if place:
                write(dict(zip(headings[0], cells, strict=True)))
            for pupil in pupils[place :: len(variants)]:
                write({title: pupil or None})


def by_answer(sheet: Table) -> Table:
    """With a row for each pupil and puzzle, as any other file of answers has."""
    header = sheet.header or []
    own = [name for name in header if not puzzle_in(name) and not is_stamp(name)]
    for name in own:
        if re.match(r"[A-Z]?[0-9]+[.)] +[0-9]", name):
            raise InputValueError(
                _phrase("answer_sheet.heading", given=shown(name), example=_EXAMPLE)
            )
    own = [name for name in own if name not in _ANSWER]
    return Table([*own, *_ANSWER], _answers(sheet.rows, header, own), sheet.types)


def _answers(rows: Iterator[Row], header: list[str], own: list[str]) -> Iterator[Row]:
    puzzles = {name: found for name in header if (found := puzzle_in(name))}
    for row in rows:
        cells = {name: row.cells.get(name) for name in own}
        if row.problem:
            yield Row(row.line, cells, row.problem)
            continue
        headings = {name: found for name in puzzles if (found := puzzle_in(row.cells[name]))}
        if len(headings) == len(puzzles) and all(each.puzzle for each in headings.values()):
            puzzles = headings  # those of the next variant
        elif headings and row.cells[header[0]] == header[0]:
            raise InputValueError(
                _phrase("answer_sheet.later_heading", line=row.line, example=_EXAMPLE)
            )
        else:
            for place, (name, (puzzle, cards, target)) in enumerate(puzzles.items(), 1):
                answer = puzzle or str(place), cards, target, row.cells[name]
                yield Row(row.line, cells | dict(zip(_ANSWER, answer, strict=True)))
