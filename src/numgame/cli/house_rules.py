"""The options that choose Działania's rules."""

from typing import Annotated

from dice.support.errors import InputValueError
from dice.support.presets import from_mapping
from dice.support.typed_numbers import read_number
from numgame.cli.options import given, rules_option
from numgame.dzialania.rules import PRESETS, Rules


def house_rules(
    preset: Annotated[
        str, rules_option("--rules", help="dzialania (the default), countdown or 24.")
    ] = "dzialania",
    all_cards: Annotated[str | None, rules_option(help="preferred, required or optional.")] = None,
    fractions: Annotated[bool | None, rules_option(help="Allow fractions on the way.")] = None,
    negatives: Annotated[
        bool | None, rules_option(help="Allow negative values on the way.")
    ] = None,
    max_factorial: Annotated[
        str | None, rules_option(help="The largest factorial, 0 to 100, or none.")
    ] = None,
    no_factorial: Annotated[
        bool, rules_option("--no-factorial", help="Forbid factorials.")
    ] = False,
    multiply: Annotated[bool | None, rules_option(help="Allow ×.")] = None,
    divide: Annotated[bool | None, rules_option(help="Allow ÷.")] = None,
    max_value: Annotated[
        int | None, rules_option(help="The largest value on the way, without fractions.")
    ] = None,
    misstated: Annotated[
        str | None, rules_option(help="For a wrong stated result: recount or void.")
    ] = None,
    hand_size: Annotated[int | None, rules_option(help="Cards in a deal.")] = None,
) -> Rules:
    changes = given(
        preset=preset,
        all_cards=all_cards,
        fractions=fractions,
        negatives=negatives,
        multiply=multiply,
        divide=divide,
        max_value=max_value,
        misstated=misstated,
        hand_size=hand_size,
    )
    if no_factorial and max_factorial is not None:
        raise InputValueError("give --no-factorial or --max-factorial, not both")
    if no_factorial or (str(max_factorial).lower() == "none" and max_factorial is not None):
        changes["max_factorial"] = None
    elif max_factorial is not None:
        changes["max_factorial"] = read_number("--max-factorial", max_factorial)
    rules = from_mapping(changes, PRESETS)
    if rules.fractions and max_value is not None:
        raise InputValueError("--max-value bounds whole-number rules only: add --no-fractions")
    return rules
