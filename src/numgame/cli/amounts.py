"""Chances and points as people read them."""

from dice.support.phrases import Phrasebook, Words
from dice.table.messages import Unit
from numgame.cli.output import worded

_phrase = Phrasebook({"amount.about": "about {value}", "amount.chance": "{value:.1%}"})


def about(text: Words, exact: bool) -> str:
    return worded(text) if exact else worded(_phrase("amount.about", value=text))


def amount(value: float, unit: Unit, exact: bool = True) -> str:
    is_chance = unit == "win_probability"
    return about(
        worded(_phrase("amount.chance", value=value)) if is_chance else f"{value:.0f}", exact
    )
