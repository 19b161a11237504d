"""The flags that choose Farkle's rules and dice."""

from dataclasses import replace
from typing import Any

import click

from dice.farkle.die import FAIR
from dice.farkle.rules import DICE, Rules
from dice.farkle.rules_file import rules_from
from dice.support.typed_numbers import read_number
from numgame.cli.farkle.dice_lists import note_disputes, read_dice_list
from numgame.cli.options import HouseRules, given, named_rules, switch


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
        note_disputes(die for dice in loadouts for die in dice)
        changes["loadouts"] = loadouts
    return replace(rules, **changes)


_PRESETS = "standard, simple, commercial, zilch, kingdom-come or a .toml file."
_LOADOUT = (
    'Dice by name, as "Favourable x3, Lucky x3"; by weights, as "6 0 1 1 6 4* x2", where * is '
    "wild; or a .toml file. Repeatable; the rest are fair."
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
        switch("exact-finish", "Only the goal itself wins."),
        click.Option(["--dice"], type=click.IntRange(2, DICE), help="How many dice are rolled."),
        switch("must-roll-hot-dice", "Hot dice cannot be banked."),
        switch("piggyback", "The next player may take over a banked turn."),
        switch("wilds-score-alone", "A wild face needs no combination."),
        click.Option(["--loadout"], multiple=True, help=_LOADOUT),
        click.Option(["--their-loadout"], multiple=True, help="The same for the next player."),
    ],
    _rules,
)
