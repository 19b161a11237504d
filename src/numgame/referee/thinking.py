"""The part of a match that may take long: its bots, hints and advice.

A question holds all that its answer needs and no more, so another process can give it.
"""

from typing import Any, NamedTuple

from dice.table import Chance, IllegalMove
from dice.table.coach import label_fields
from numgame.referee.registry import entry_for


class Question(NamedTuple):
    about: str
    """One of "prepare", "hint", "advice", "ready" and "stand-in", or "bot" and a bot's name."""
    game: str
    rules: Any
    known: Any
    """One seat's view; to prepare, the bot at each seat."""
    chance: Chance | None = None


def think(question: Question) -> object:
    about, game, rules, view, chance = question
    entry = entry_for(game)
    if chance is None:
        entry.prepare(rules, view)
        return None
    if about == "ready":
        return {"type": "ready"}
    if about == "advice":
        options = entry.coach(rules, view["players"]).advice(view, chance)
        screen = entry.screen([], rules)
        return [{**option, **label_fields(screen.label(option["action"], view))} for option in options]
    if about == "stand-in":
        try:
            return (entry.stand_in or entry.bots[entry.usual_bot])(view, rules, chance)
        except IllegalMove:  # a hand that only the table knows
            return None
    bot = entry.hinting_bot(rules, view) if about == "hint" else about.removeprefix("bot ")
    return entry.bots[bot](view, rules, chance)
