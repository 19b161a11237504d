"""A worksheet as a PDF. Lengths are in millimetres."""

from collections.abc import Sequence

from dice.support.errors import InputValueError
from numgame._extras import needing
from numgame.files.worksheets.pages import (
    LINES_IN_A_KEY,
    MARGIN,
    PAPERS,
    PUZZLES_ON_A_PAGE,
    Look,
    Page,
    Task,
)
from numgame.files.worksheets.wording import phrase

with needing("pdf"):
    from font_source_sans_pro import font_files_ttf
    from fpdf import FPDF

_FONT = "sans"
_GAP, _PADDING, _INDENT = 3, 2.5, 6
_GREY = 100
_CARDS_IN_A_ROW = 10


def pdf_sheet(pages: Sequence[Page], look: Look) -> bytes:
    pdf = FPDF(format=PAPERS[look.paper])
    pdf.set_margin(MARGIN)
    pdf.set_auto_page_break(False)
    pdf.alias_nb_pages("")  # or a title's "{nb}" would turn into the number of pages
    pdf.c_margin = 0
    pdf.add_font(_FONT, "", font_files_ttf["SourceSansPro"])
    pdf.add_font(_FONT, "B", font_files_ttf["SourceSansProSemibold"])
    title, letters = pages[0].title, pdf.fonts[f"{_FONT}B"].cmap  # type: ignore[union-attr]
    if missing := [char for char in title if ord(char) not in letters]:
        raise InputValueError(phrase("sheet_error.no_letter", given=missing[0]))
    pdf.set_title(title)
    pdf.set_lang(look.language)
    for page in pages:
        pdf.add_page()
        _heading(pdf, page)
        (_key if page.is_key else _puzzles)(pdf, page)
    return bytes(pdf.output())


def _heading(pdf: FPDF, page: Page) -> None:
    pdf.set_font(_FONT, "B", 12)
    label = pdf.get_string_width(page.label)
    pdf.text(MARGIN + pdf.epw - label, MARGIN + 5, page.label)
    pdf.set_font(_FONT, "B", 17)
    pdf.multi_cell(pdf.epw - label - 2 * _GAP, 7, page.title, align="L", new_x="LMARGIN")
    pdf.ln(_GAP)
    pdf.set_font(_FONT, "", 11)


def _puzzles(pdf: FPDF, page: Page) -> None:
    pdf.set_draw_color(_GREY)
    for blank, share in zip(page.blanks, (2 / 3, 1 / 3), strict=True):
        pdf.cell(share * pdf.epw - _GAP, 7, f"{blank}:", border="B")
        pdf.set_x(pdf.x + 2 * _GAP)
    pdf.ln(10)
    pdf.multi_cell(pdf.epw, 5, page.instructions, align="L")
    top, width = pdf.y + _GAP, (pdf.epw - _GAP) / 2
    height = (pdf.h - MARGIN - top + _GAP) / (PUZZLES_ON_A_PAGE // 2)
    for place, task in enumerate(page.tasks):
        x, y = MARGIN + place % 2 * (width + _GAP), top + place // 2 * height
        pdf.rect(x, y, width, height - _GAP)
        _task(pdf, task, x + _PADDING, y + _PADDING, width - 2 * _PADDING)


def _task(pdf: FPDF, task: Task, x: float, y: float, width: float) -> None:
    pdf.set_font(_FONT, "B", 13)
    pdf.text(x, y + 4, f"{task.number}. {task.target}")
    _difficulty(pdf, task, x + width, y + 4)
    cut = len(task.cards) if len(task.cards) <= _CARDS_IN_A_ROW else -(-len(task.cards) // 2)
    _cards(pdf, task.cards[:cut], x, y + 6.5, width)
    if task.cards[cut:]:
        _cards(pdf, task.cards[cut:], x, y + 15.5, width)


def _cards(pdf: FPDF, cards: Sequence[int], x: float, y: float, width: float) -> None:
    pdf.set_font(_FONT, "", 13)
    widths = [max(7, pdf.get_string_width(str(card))) + 3 for card in cards]
    scale = min(1, width / (sum(widths) + 1.5 * len(widths)))
    pdf.set_font_size(13 * scale)
    for card, size in zip(cards, widths, strict=True):
        pdf.rect(x, y, size * scale, 8, round_corners=True, corner_radius=1)
        pdf.set_xy(x, y)
        pdf.cell(size * scale, 8, str(card), align="C")
        x += (size + 1.5) * scale


def _key(pdf: FPDF, page: Page) -> None:
    y = pdf.y + 2 * _GAP
    height = (pdf.h - MARGIN - y) / LINES_IN_A_KEY
    for task in page.tasks:
        _difficulty(pdf, task, MARGIN + pdf.epw, y)
        _line(pdf, f"{task.number}.  {task.answer}", 12, MARGIN, y, pdf.epw - 32)
        pdf.set_text_color(_GREY)
        for place, line in enumerate(task.steps, 1):  # close under their answer
            _line(pdf, line, 10, MARGIN + _INDENT, y + 0.7 * place * height, pdf.epw - _INDENT)
        pdf.set_text_color(0)
        y += (1 + len(task.steps)) * height


def _line(pdf: FPDF, text: str, size: float, x: float, y: float, width: float) -> None:
    """In smaller type, if it would not fit."""
    pdf.set_font(_FONT, "", size)
    pdf.set_font_size(size * min(1, width / pdf.get_string_width(text)))
    pdf.text(x, y, text)


def _difficulty(pdf: FPDF, task: Task, right: float, y: float) -> None:
    pdf.set_font(_FONT, "", 9)
    pdf.set_text_color(_GREY)
    pdf.text(right - pdf.get_string_width(task.difficulty), y, task.difficulty)
    pdf.set_text_color(0)
