"""A worksheet as one HTML file, ready to print."""

from collections.abc import Iterator, Sequence
from html import escape

from numgame.files.worksheets.pages import MARGIN, PAPERS, Look, Page

_STYLE = """
body { font: 11pt/1.3 system-ui, sans-serif; max-width: 180mm; margin: auto }
section + section { break-before: page }
@media screen { section { margin: 15mm 0 } }
header, .blanks, .goal { display: flex; justify-content: space-between; gap: 6mm }
header { align-items: baseline }
header strong { white-space: nowrap }
h1 { font-size: 16pt; margin: 0 0 4mm; overflow-wrap: anywhere }
.blanks span { flex: 1; border-bottom: 1px dotted }
.blanks span:first-child { flex: 2 }
.sheet { display: flex; flex-direction: column }
.sheet p { margin: 0 0 3mm }
.tasks { flex: 1; display: grid; grid-template: repeat(5, 1fr) / 1fr 1fr; gap: 3mm }
.task { border: 1px solid #888; padding: 2mm; break-inside: avoid }
.card { display: inline-block; border: 1px solid; border-radius: 1mm; margin: 1mm 1mm 0 0;
  padding: 0.5mm 1mm; min-width: 6mm; text-align: center; font-size: 13pt }
small { color: #555 }
table { width: 100% }
td { padding: 1mm 3mm 1mm 0; vertical-align: top }
td:first-child { width: 7mm }
td:last-child { padding-right: 0; text-align: right; white-space: nowrap }
.steps { display: block; white-space: pre-wrap }
"""


def html_sheet(pages: Sequence[Page], look: Look) -> bytes:
    room = PAPERS[look.paper][1] - 2 * MARGIN - 1  # so that rounding starts no further page
    paper = (
        f"@page {{ size: {look.paper}; margin: {MARGIN}mm }}\n.sheet {{ min-height: {room:g}mm }}"
    )
    lines = [
        f'<!doctype html>\n<html lang="{look.language}">\n<meta charset="utf-8">',
        f"<title>{escape(pages[0].title)}</title>\n<style>{paper}{_STYLE}</style>",
        *(line for page in pages for line in _section(page)),
        "</html>\n",
    ]
    return "\n".join(lines).encode()


def _section(page: Page) -> Iterator[str]:
    yield "<section>" if page.is_key else '<section class="sheet">'
    yield f"<header><h1>{escape(page.title)}</h1><strong>{page.label}</strong></header>"
    if page.is_key:
        yield "<table>"
        for task in page.tasks:
            steps = "".join(f'\n<small class="steps">{line}</small>' for line in task.steps)
            yield f"<tr><td>{task.number}.<td>{task.answer}{steps}"
            yield f"<td><small>{task.difficulty}</small>"
        yield "</table>"
    else:
        blanks = "".join(f"<span>{blank}:</span>" for blank in page.blanks)
        yield f'<p class="blanks">{blanks}</p>\n<p>{page.instructions}</p>\n<div class="tasks">'
        for task in page.tasks:
            goal = f"<b>{task.number}. {task.target}</b><small>{task.difficulty}</small>"
            cards = " ".join(f'<span class="card">{card}</span>' for card in task.cards)
            yield f'<div class="task"><div class="goal">{goal}</div>{cards}</div>'
        yield "</div>"
    yield "</section>"
