"""numgame worksheet."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from dice.support.atomic import replacing
from dice.support.errors import InputValueError
from dice.support.phrases import Phrase
from dice.support.text import harmless
from numgame.cli.dzialania._class_files import check_replaceable, chosen_deals, pupils_from
from numgame.cli.dzialania._deals import card_pool_option, pools, target_pool_option
from numgame.cli.dzialania._files import keep_apart
from numgame.cli.dzialania.house_rules import rules_command
from numgame.cli.options import given, language_option, path, seed_option
from numgame.cli.output import note, say
from numgame.dzialania.dealer import Pools
from numgame.dzialania.rules import Rules
from numgame.files.answer_sheet import write_answer_sheet
from numgame.files.worksheets.pages import PAPERS, Look, Page, checked_title, pages
from numgame.files.worksheets.variants import Chosen, Mix, choose_variants, graded, hardness
from numgame.files.worksheets.wording import phrase

_USUAL_COUNT = 10
_USUAL_MIX = "easy,medium,hard"


@rules_command()
@click.argument("count", type=int, required=False)
@click.option("--output", "-o", type=path, required=True, help="A .pdf or .html file.")
@click.option(
    "--difficulty",
    multiple=True,
    help=f"The grades to mix in equal parts: {_USUAL_MIX} by default; also expert and impossible.",
)
@click.option("--variants", type=int, help="Sheets of different, equally hard puzzles.")
@seed_option
@card_pool_option
@target_pool_option
@click.option("--file", "-f", type=path, help="A file of deals to print, in place of random ones.")
@click.option("--rising", is_flag=True, help="Put the puzzles in order, the easiest first.")
@click.option("--title", help="The heading of each page.")
@language_option
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
    help="Letter is US Letter.",
)
@click.option("--grades/--no-grades", default=True, help="Show the pupils each puzzle's grade.")
@click.option("--steps/--no-steps", default=True, help="Give each answer's steps in the key.")
@click.option(
    "--answer-sheet", type=path, help="Also write an .xlsx or .csv table for the class's answers."
)
@click.option("--pupils", help="For that table: how many, or a file with a name on each line.")
@click.option("--encoding", help="That of --file and --pupils, such as cp1250; guessed by default.")
def worksheet(
    rules: Rules,
    count: int | None,
    output: Path,
    file: Path | None,
    rising: bool,
    title: str | None,
    language: str,
    paper: str,
    grades: bool,
    steps: bool,
    answer_sheet: Path | None,
    pupils: str | None,
    encoding: str | None,
    **random: Any,
) -> None:
    """Write a worksheet with room for working, and its key on a page of its own.

    The COUNT of puzzles is 10 by default, which fills a page; with --file, it is all of them.
    """
    render = _renderer(output)
    look = Look(title and checked_title(title), language, paper, grades, steps)
    if answer_sheet is None and pupils is not None:
        raise InputValueError(phrase("sheet_error.no_answer_sheet"))
    names = pupils_from(pupils, encoding)
    if answer_sheet is not None:
        check_replaceable(answer_sheet, [output, file, Path(pupils) if pupils else None], rules)
    if file is None:
        chosen = _drawn(rules, _USUAL_COUNT if count is None else count, **random)
    elif clashing := [name for name, value in given(**random).items() if value != ()]:
        raise InputValueError(phrase("sheet_error.not_random", flag=clashing[0]))
    else:
        keep_apart(file, output)
        chosen = [graded(chosen_deals(file, rules, count, encoding), rules)]
    if rising:
        chosen = [sorted(puzzles, key=hardness) for puzzles in chosen]
    sheet = pages(chosen, rules, look)
    content = render(sheet, look)
    with replacing(output) as written:  # so that neither file is written without the other
        written.write(content)
        if answer_sheet is not None:
            deals = [[(each.cards, each.target) for each in puzzles] for puzzles in chosen]
            write_answer_sheet(answer_sheet, deals, rules, names, language)
    first_key = 1 + sum(not page.is_key for page in sheet)
    say(phrase("sheet_written", name=harmless(str(output)), count=len(sheet), key=first_key))
    if answer_sheet is not None:
        say(phrase("sheet_written.answers", name=harmless(str(answer_sheet))))


def _renderer(output: Path) -> Callable[[Sequence[Page], Look], bytes]:
    if output.suffix.lower() == ".pdf":
        from numgame.files.worksheets.pdf_sheet import pdf_sheet

        return pdf_sheet
    if output.suffix.lower() in (".html", ".htm"):
        from numgame.files.worksheets.html_sheet import html_sheet

        return html_sheet
    raise InputValueError(phrase("sheet_error.format"))


def _drawn(
    rules: Rules,
    count: int,
    difficulty: tuple[str, ...],
    variants: int | None,
    seed: int | None,
    cards: str | None,
    targets: str | None,
) -> list[list[Chosen]]:
    names = " ".join(difficulty or [_USUAL_MIX]).lower().replace(",", " ").split() or [""]
    sheets = 1 if variants is None else variants
    mix = choose_variants(count, sheets, names, rules, seed, Pools(*pools(cards, targets)))
    if mix.too_rare:
        note(_what_is_mixed(mix))
    return mix.variants


def _what_is_mixed(mix: Mix) -> Phrase:
    counts = Counter(puzzle.graded.difficulty for puzzle in sorted(mix.variants[0], key=hardness))
    parts = [
        phrase("sheet_mix.part", count=count, grade=phrase(f"sheet_grade.{name}"))
        for name, count in counts.items()
    ]
    missing = [phrase(f"sheet_grade.{name}") for name in mix.too_rare]
    return phrase("sheet_mix", missing=missing, mix=parts)
