"""The flags that choose Farkle's rules and dice."""

import re
from dataclasses import replace
from typing import Any

import click

from dice.farkle.die import FAIR, Die, dice_from
from dice.farkle.rules import DICE, Rules
from dice.farkle.rules_file import load_dice, rules_from
from dice.support.checks import shown
from dice.support.errors import InputValueError
from dice.support.typed_numbers import read_number, read_words
from numgame.cli.options import HouseRules, given, named_rules, switch

_WEIGHT = re.compile(r"([0-9]{1,12}(?:\.[0-9]{0,12})?|\.[0-9]{1,12})%?(\*?)")
_COUNT = re.compile(r"\s*[x×X]\s*([0-9]{1,3})\s*$")


def read_dice_list(texts: tuple[str, ...]) -> tuple[Die, ...]:
    """Each is a TOML file, or six weights with * for wild and any count: "6 0 1 1 6 4* x2"."""
    dice: list[Die] = []
    for text in texts:
        if text.lower().endswith(".toml"):
            dice += load_dice(text)
            continue
        count = _COUNT.search(text)
        words = read_words(text[: count.start()] if count else text)
        faces = [_WEIGHT.fullmatch(word) for word in (["1"] * 6 if words == ["fair"] else words)]
        if len(faces) != 6 or not all(faces):
            raise InputValueError(
                f'a die is six weights, such as "6 0 1 1 6 4", or a .toml file, not {shown(text)}'
            )
        entry = {
            "weights": [float(face[1]) for face in faces if face],
            "wilds": [number for number, face in enumerate(faces, 1) if face and face[2]],
            "count": int(count[1]) if count else 1,
        }
        dice += dice_from("dice", [entry])
    return tuple(dice)


def _rules(
    preset: str,
    goal: str | None,
    dice: int | None,
    loadout: tuple[str, ...],
    their_loadout: tuple[str, ...],
    **switches: bool | None,
) -> Rules:
    rules, flags = named_rules(preset, rules_from), given(**switches)
    # A rule that is on already keeps its own points.
    changes: dict[str, Any] = {
        name: on for name, on in flags.items() if on != bool(getattr(rules, name))
    }
    changes |= given(goal=goal and read_number("--goal", goal), dice=dice)
    if loadout or their_loadout:
        size, loadouts = dice or rules.dice, list(rules.loadouts)
        loadouts += [(FAIR,) * size] * (1 + bool(their_loadout) - len(loadouts))
        for seat, texts in enumerate((loadout, their_loadout)):
            if listed := read_dice_list(texts):
                loadouts[seat] = listed + (FAIR,) * (size - len(listed))
        changes["loadouts"] = loadouts
    return replace(rules, **changes)


_PRESETS = "standard, simple, commercial, zilch, kingdom-come or a .toml file."
_LOADOUT = (
    'A .toml file, or weights as "6 0 1 1 6 4* x2"; * is wild. Repeatable; the rest are fair.'
)
HOUSE_RULES = HouseRules(
    [
        click.Option(["--rules", "preset"], default="standard", help=_PRESETS),
        click.Option(["--goal"], help="The points that end the game."),
        switch("opening", "A first bank needs 500."),
        switch("farkle-penalty", "Three farkles cost 1,000."),
        switch("last-die-bonus", "Two tries at the last die."),
        switch("six-of-a-kind-wins", "Six equal dice win."),
        switch("final-round", "The others get a last turn."),
        click.Option(["--dice"], type=click.IntRange(2, DICE), help="How many dice are rolled."),
        switch("must-roll-hot-dice", "Hot dice cannot be banked."),
        switch("piggyback", "The next player may take over a banked turn."),
        switch("wilds-score-alone", "A wild face needs no combination."),
        click.Option(["--loadout"], multiple=True, help=_LOADOUT),
        click.Option(["--their-loadout"], multiple=True, help="The same for the next player."),
    ],
    _rules,
)
