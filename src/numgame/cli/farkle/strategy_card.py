"""The strategy card, for the terminal or as a page to print."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

from dice.farkle.screen import counted_from_one
from dice.support.text import table_lines

Page = Mapping[str, Any]

_STYLE = """
@page { margin: 12mm }
body { font: 9.5pt/1.3 system-ui, sans-serif; color: #000; background: #fff }
main { columns: 85mm; column-gap: 8mm }
section { break-inside: avoid; margin-bottom: 4mm }
h1 { font-size: 16pt; margin: 0 0 3mm }
h2 { font-size: 11pt; margin: 0 }
p { margin: 1mm 0 }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { text-align: right; padding: 0 1mm; border-bottom: 0.2mm solid #bbb; white-space: pre }
th:first-child, td:first-child { text-align: left }
"""


class Section(NamedTuple):
    heading: str
    lines: Sequence[str] = ()
    table: Sequence[Sequence[object]] = ()
    """Its first row has the heads of the columns."""


def card_lines(page: Page) -> Iterator[str]:
    yield page["title"]
    for heading, lines, table in _sections(page):
        yield from ("", heading, *lines, *table_lines(table))


def card_html(page: Page) -> str:
    def row(tag: str, cells: Sequence[object]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    title = escape(page["title"])
    parts = [
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>',
        f"<style>{_STYLE}</style><h1>{title}</h1><main>",
    ]
    for heading, lines, table in _sections(page):
        parts.append(f"<section><h2>{escape(heading)}</h2>")
        parts += (f"<p>{escape(line)}</p>" for line in lines)
        if table:
            parts += "<table>", row("th", table[0]), *(row("td", c) for c in table[1:]), "</table>"
        parts.append("</section>")
    return "\n".join([*parts, "</main></html>\n"])


def _sections(page: Page) -> Iterator[Section]:
    yield Section(
        "What to expect",
        [
            f"The most points: {page['expected_points']:.1f} a turn.",
            f"{page['farkle_probability']:.1%} of turns end in a farkle.",
        ],
    )
    yield Section("Rules", page["rules"])
    scoring = [(row["name"], row["points"]) for row in page["scoring"]]
    yield Section("Scoring", (), [("Dice", "Points"), *scoring])
    yield _when_to_bank(page)
    if "places" not in page["dice"][0]:
        yield _what_to_keep("What to keep" + " before any bonus" * bool(page["after_bonus"]), page)
        for tables in page["after_bonus"]:
            yield _what_to_keep(f"What to keep after bonus {tables['bonuses']}", tables)
    yield Section("Caveats", page["caveats"])


def _when_to_bank(page: Page) -> Section:
    later = page["after_bonus"]
    rows: list[Sequence[object]] = [
        ("Dice to roll", "Farkle", "Bank at", *(f"After bonus {t['bonuses']}" for t in later))
    ]
    for own in zip(*(tables["dice"] for tables in (page, *later)), strict=True):
        hand = counted_from_one(own[0]["places"]) if "places" in own[0] else own[0]["dice"]
        thresholds = ("never" if each["bank_at"] is None else each["bank_at"] for each in own)
        rows.append((hand, f"{own[0]['farkle_probability']:.1%}", *thresholds))
    mixed = "Dice are named by their place in the loadout. For the keep, use advise."
    return Section("When to bank", [mixed] * ("places" in page["dice"][0]), rows)


def _what_to_keep(heading: str, tables: Page) -> Section:
    heads = ("Turn points", "1 die ", *(f"{row['dice']} dice " for row in tables["dice"][1:]))
    rows = [
        (row["points"], *(f"{c['value']:.0f}{'*' if c['bank'] else ' '}" for c in row["by_dice"]))
        for row in tables["worth"]
    ]
    how = "Find each keep's turn points and dice left. Take the highest; * says bank."
    return Section(heading, [how], [heads, *rows])
