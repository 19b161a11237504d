"""numgame hint."""

import sys

import click

from dice.support.errors import InputValueError
from numgame.cli.dzialania._deals import cards_argument, target_option, typed_deal
from numgame.cli.dzialania.house_rules import rules_command
from numgame.cli.options import json_option, language_option
from numgame.cli.output import say, say_json, say_lines
from numgame.dzialania.effort.hints import hints
from numgame.dzialania.effort.wording import phrase
from numgame.dzialania.rules import Rules

_BEFORE_ANY_STEP = 2


@rules_command()
@cards_argument
@target_option
@click.option("--count", "-n", type=click.IntRange(1), help="How many hints to give; 2 by default.")
@click.option("--all", "every", is_flag=True, help="Give them all, which ends with the answer.")
@language_option
@json_option
def hint(
    rules: Rules,
    cards: tuple[str, ...],
    target: str | None,
    count: int | None,
    every: bool,
    language: str,
    as_json: bool,
) -> None:
    """Give a deal's easiest answer away, a little at a time.

    Give the CARDS with spaces or commas.
    """
    if every and count is not None:
        raise InputValueError("give --count or --all, not both")
    hand, goal = typed_deal(cards, target, rules)
    texts = hints(hand, goal, rules, language=language)
    shown = texts if every else texts[: count or _BEFORE_ANY_STEP]
    left = len(texts) - len(shown)
    if as_json:
        say_json({"cards": hand, "target": goal, "hints": shown, "hints_left": left})
        return
    say_lines(shown)
    if left:
        sys.stdout.flush()
        say(phrase("hints_left", count=left, following=len(shown) + 1), sys.stderr)
