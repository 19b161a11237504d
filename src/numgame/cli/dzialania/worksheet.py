"""numgame worksheet."""

from pathlib import Path

import click

from dice.support.atomic import replacing
from dice.support.errors import InputValueError
from dice.support.text import harmless
from numgame.cli.dzialania._deals import card_pool_option, pools, target_pool_option
from numgame.cli.dzialania.house_rules import rules_command
from numgame.cli.options import path, seed_option
from numgame.cli.output import say
from numgame.dzialania.rules import Rules
from numgame.files.worksheets.pages import WORDS, checked_title, pages
from numgame.files.worksheets.variants import choose_variants


@rules_command()
@click.argument("count", type=int, default=10)
@click.option("--output", "-o", type=path, required=True, help="A .pdf or .html file.")
@click.option(
    "--difficulty",
    "difficulties",
    multiple=True,
    default=["easy,medium,hard"],
    show_default=True,
    help="The grades to mix, in equal parts; also expert and impossible.",
)
@click.option("--rising", is_flag=True, help="Put the puzzles in order, the easiest first.")
@click.option("--variants", type=int, default=1, help="Sheets of different, equally hard puzzles.")
@click.option("--title", help="The heading of each page.")
@click.option("--language", type=click.Choice(list(WORDS), case_sensitive=False), default="en")
@seed_option
@card_pool_option
@target_pool_option
def worksheet(
    rules: Rules,
    count: int,
    output: Path,
    difficulties: tuple[str, ...],
    rising: bool,
    variants: int,
    title: str | None,
    language: str,
    seed: int | None,
    cards: str | None,
    targets: str | None,
) -> None:
    """Write an A4 worksheet with room for working, and its key on a page of its own.

    The COUNT of puzzles is 10 by default, which fills a page.
    """
    if output.suffix.lower() == ".pdf":
        from numgame.files.worksheets.pdf_sheet import pdf_sheet as render
    elif output.suffix.lower() in (".html", ".htm"):
        from numgame.files.worksheets.html_sheet import html_sheet as render
    else:
        raise InputValueError("the name of a worksheet ends in .pdf or .html")
    title = title and checked_title(title)
    names = " ".join(difficulties).lower().replace(",", " ").split() or [""]
    chosen = choose_variants(count, variants, names, rising, rules, seed, *pools(cards, targets))
    sheet = pages(chosen, rules, title, language)
    content = render(sheet, language)
    with replacing(output) as file:
        file.write(content)
    first_key = 1 + sum(not page.is_key for page in sheet)
    say(f"Wrote {harmless(str(output))}: {len(sheet)} pages, with the key from page {first_key}.")
