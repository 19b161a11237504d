"""The options that choose Działania's rules."""

from functools import partial

import click

from dice.support.errors import InputValueError
from dice.support.presets import from_mapping, with_changes
from dice.support.typed_numbers import read_number
from numgame.cli.options import HouseRules, RulesCommand, given, named_rules, switch
from numgame.dzialania.rules import PRESETS, Rules, is_bounded


def _rules(preset: str, max_factorial: str | None, no_factorial: bool, **fields: object) -> Rules:
    changes = given(**fields)
    if no_factorial and max_factorial is not None:
        raise InputValueError("give --no-factorial or --max-factorial, not both")
    if no_factorial or (str(max_factorial).lower() == "none" and max_factorial is not None):
        changes["max_factorial"] = None
    elif max_factorial is not None:
        changes["max_factorial"] = read_number("--max-factorial", max_factorial)
    rules = with_changes(named_rules(preset, partial(from_mapping, presets=PRESETS)), changes)
    if "max_value" in changes and not is_bounded(rules):
        raise InputValueError(
            "--max-value bounds whole-number rules only, or those with powers, a root or the "
            "double factorial: add --no-fractions"
        )
    return rules


def house_rules(usual: str) -> HouseRules:
    presets = (
        "dzialania, countdown, 24, countdown-tasks, year-game, math-dice, krypto, make-ten, "
        "or a .toml file."
    )
    return HouseRules(
        [
            click.Option(["--rules", "preset"], default=usual, show_default=True, help=presets),
            click.Option(["--all-cards"], help="preferred, required or optional."),
            switch("fractions", "Allow fractions on the way."),
            switch("negatives", "Allow negative values on the way."),
            click.Option(["--max-factorial"], help="The largest factorial, 0 to 100, or none."),
            click.Option(["--no-factorial"], is_flag=True, help="Forbid factorials."),
            switch("multiply", "Allow ×."),
            switch("divide", "Allow ÷."),
            switch("powers", "Allow powers, as in 2 ^ 5."),
            switch("roots", "Allow roots whose index is made of cards."),
            switch("square-roots", "Allow √."),
            switch("double-factorial", "Allow !!."),
            switch("join", "Let cards side by side be one number."),
            switch("decimal-point", "Allow a point before or between cards."),
            switch("in-order", "Keep the cards in the order dealt."),
            switch("leading-minus", "Allow a change of sign that uses no card."),
            click.Option(["--max-value"], type=int, help="The largest value of a step."),
            click.Option(["--misstated"], help="For a wrong stated result: recount or void."),
            click.Option(["--hand-size"], type=int, help="Cards in a deal."),
        ],
        _rules,
    )


rules_command = partial(click.command, cls=RulesCommand, house_rules=house_rules("dzialania"))
