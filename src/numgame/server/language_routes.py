"""The routes from which the page gets its own texts."""

from collections.abc import Iterator
from typing import TypedDict

from babel import Locale

from dice.support.catalogues import ENGLISH, catalogue, languages
from dice.support.languages import checked_language
from numgame.referee.shapes import shape
from numgame.server.routing import Call, Route


class PageTexts(TypedDict):
    signs: dict[str, str]
    messages: dict[str, str | dict[str, str]]


def language_routes() -> Iterator[Route]:
    yield Route("GET", "/languages", _names, shape(dict[str, str]))
    yield Route("GET", "/languages/{code}", _page_texts, shape(PageTexts))


async def _names(call: Call) -> dict[str, str]:
    """Each language's code, and its own name for itself."""
    return {code: Locale.parse(code).display_name or code for code in languages()}


async def _page_texts(call: Call) -> PageTexts:
    """How the language writes × and ÷, and the page's texts by their English."""
    if (language := checked_language(call["code"])) == ENGLISH:
        return {"signs": {}, "messages": {}}
    return {"signs": catalogue(language).signs, "messages": catalogue(language).page_texts()}
