"""The files that a teacher gives to `numgame worksheet`: chosen deals, and the class's names."""

import unicodedata
from contextlib import suppress
from itertools import islice
from pathlib import Path

from dice.support.checks import whole
from dice.support.encodings import as_text, open_bytes
from dice.support.errors import InputValueError
from dice.support.text import harmless
from dice.support.typed_numbers import read_number
from numgame.cli.output import note
from numgame.dzialania.dealer import Dealt
from numgame.dzialania.rules import Rules
from numgame.files.deal_reader import read_deals
from numgame.files.worksheets.variants import MOST_PUZZLES
from numgame.files.worksheets.wording import phrase

MOST_PUPILS = 1000
_UNNAMED_ROWS = 30
_LONGEST_NAME = 100


def chosen_deals(file: Path, rules: Rules, count: int | None, encoding: str | None) -> list[Dealt]:
    """The first `count`, or all. A deal that is repeated, as in a file of answers, comes once."""
    most = MOST_PUZZLES + 1 if count is None else whole("the count", count, 1, MOST_PUZZLES)
    deals: dict[Dealt, None] = {}
    for deal in read_deals(file, rules, encoding=encoding):
        deals[deal.cards, deal.target] = None
        if len(deals) == most:
            break
    if len(deals) > MOST_PUZZLES:
        raise InputValueError(phrase("sheet_error.many_deals", most=MOST_PUZZLES))
    if len(deals) < (count or 1):
        raise InputValueError(phrase("sheet_error.few_deals", found=len(deals)))
    return list(deals)


def pupils_from(given: str | None, encoding: str | None) -> list[str]:
    """From how many they are, or from a text file with a name on each line."""
    if given is None:
        return _UNNAMED_ROWS * [""]
    if given.strip().lstrip("-").isdecimal():
        count = whole("--pupils", read_number("--pupils", given), 1, MOST_PUPILS)
        return [str(number) for number in range(1, count + 1)]
    if Path(given).suffix.lower() in (".xlsx", ".xls", ".ods", ".docx", ".pdf"):
        raise InputValueError(phrase("sheet_error.pupils_format"))
    with open_bytes(Path(given)) as raw:
        text = as_text(raw, encoding, note)
        lines = iter(lambda: text.readline(_LONGEST_NAME + 2), "")
        names = list(islice(filter(None, map(_name, lines)), MOST_PUPILS + 1))
    if not 0 < len(names) <= MOST_PUPILS:
        raise InputValueError(phrase("sheet_error.pupils_count", most=MOST_PUPILS))
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputValueError(phrase("sheet_error.same_name", name=repeated[0]))
    return names


def _name(line: str) -> str:
    """A spreadsheet may have saved it in quotes, or as two cells."""
    if len(line.rstrip("\r\n")) > _LONGEST_NAME:
        raise InputValueError(phrase("sheet_error.long_name", most=_LONGEST_NAME))
    words = unicodedata.normalize("NFC", line).translate(str.maketrans('",;\ufeff', "    ")).split()
    return harmless(" ".join(words))


def check_replaceable(sheet: Path, others: list[Path | None], rules: Rules) -> None:
    """Refuse to write an answer sheet over the command's other files, or over typed answers."""
    if any(other is not None and other.resolve() == sheet.resolve() for other in others):
        raise InputValueError(phrase("sheet_error.in_use"))
    is_filled = False
    if sheet.is_file():
        with suppress(InputValueError):  # it is no answer sheet
            is_filled = any(deal.answer for deal in read_deals(sheet, rules))
    if is_filled:
        raise InputValueError(phrase("sheet_error.filled", name=str(sheet)))
