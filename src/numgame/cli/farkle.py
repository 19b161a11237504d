"""numgame farkle score, advise and strategy."""

from dataclasses import replace
from functools import partial
from typing import Any

import click

from dice.farkle import Rules, helpers
from dice.farkle.rules import FARKLES_FOR_PENALTY
from dice.farkle.rules_file import rules_from
from dice.farkle.screen import read_dice
from dice.support.errors import InputValueError
from dice.support.text import spaced
from dice.support.typed_numbers import read_number
from numgame.cli.options import HouseRules, RulesCommand, given, json_option, named_rules, switch
from numgame.cli.output import note, progress_bar, say, say_json, say_table


def _rules(preset: str, goal: str | None, **switches: bool | None) -> Rules:
    rules, flags = named_rules(preset, rules_from), given(**switches)
    # A rule that is on already keeps its own points.
    changes: dict[str, Any] = {
        name: on for name, on in flags.items() if on != bool(getattr(rules, name))
    }
    return replace(
        rules, goal=rules.goal if goal is None else read_number("--goal", goal), **changes
    )


_PRESETS = "standard, simple, commercial, zilch, kingdom-come or a .toml file."
_HOUSE_RULES = HouseRules(
    [
        click.Option(["--rules", "preset"], default="standard", help=_PRESETS),
        click.Option(["--goal"], help="The points that end the game."),
        switch("opening", "A first bank needs 500."),
        switch("farkle-penalty", "Three farkles cost 1,000."),
        switch("last-die-bonus", "Two tries at the last die."),
        switch("six-of-a-kind-wins", "Six equal dice win."),
        switch("final-round", "The others get a last turn."),
    ],
    _rules,
)

farkle = click.Group("farkle", help="Score a roll of Farkle, and play it best.")
_command = partial(farkle.command, cls=RulesCommand, house_rules=_HOUSE_RULES)
_roll = click.argument("roll", nargs=-1, required=True)
_opened = click.option("--opened/--no-opened", default=None, help="Whether you have banked yet.")
_farkles = partial(
    click.option,
    type=click.IntRange(0, FARKLES_FOR_PENALTY - 1),
    default=0,
    help="Farkles towards the penalty.",
)


@_command()
@_roll
@json_option
def score(rules: Rules, roll: tuple[str, ...], as_json: bool) -> None:
    """What a roll scores, and each way to keep dice from it.

    The ROLL is 1 1 5 2 3 4, or 115234.
    """
    scored = helpers.score(rules, read_dice(" ".join(roll)))
    if as_json:
        say_json(scored)
    elif scored["wins_the_game"]:
        say("Six of a kind wins the game.")
    elif not scored["keeps"]:
        say("Farkle: nothing scores.")
    else:
        say(f"{scored['points']} points: {scored['keeps'][0]['explanation']}\n")
        rows = [
            (spaced(keep["dice"]), keep["explanation"], keep["points"]) for keep in scored["keeps"]
        ]
        say_table([("Keep", "As", "Points"), *rows], left=2)


@_command()
@_roll
@click.option("--turn-points", default=0, help="Points set aside before this roll.")
@click.option("--mine", type=int, help="Your score, to play a duel to win.")
@click.option("--theirs", "opponents", type=int, multiple=True, help="Your opponent's score.")
@click.option("--bonuses", default=0, help="Last-die bonuses won in this turn.")
@_farkles("--farkles")
@_farkles("--their-farkles")
@_opened
@json_option
def advise(
    rules: Rules,
    roll: tuple[str, ...],
    turn_points: int,
    mine: int | None,
    opponents: tuple[int, ...],
    bonuses: int,
    farkles: int,
    their_farkles: int,
    opened: bool | None,
    as_json: bool,
) -> None:
    """Rank every move for a roll: by points, or with the scores given, by the chance to win."""
    dice, both_opened = read_dice(" ".join(roll)), None
    scored = helpers.score(rules, dice)
    if len(opponents) > 1:
        raise InputValueError("advice is for two players: give --theirs once")
    theirs = opponents[0] if opponents else None
    said = () if mine is None and theirs is None else _solve_aloud(rules)
    if opened is not None:
        both_opened = opened, (mine is None and theirs is None) or _has_opened(rules, theirs or 0)
    advice = helpers.advise(
        rules, dice, turn_points, mine, theirs, bonuses, (farkles, their_farkles), both_opened
    )
    for text in advice["notes"][len(said) :]:
        note(text)
    if as_json:
        say_json(advice)
    elif not advice["moves"]:
        say(
            "Six of a kind wins the game." if scored["wins_the_game"] else "Farkle: nothing scores."
        )
    else:
        for_points, best = advice["measure"] == "expected_points", advice["moves"][0]["value"]
        shown = ("{:.1f}" if for_points else "{:.2%}").format
        rows = [
            (
                spaced(move["keep"]["dice"]),
                move["action"],
                shown(move["value"]),
                shown(best - move["value"]),
            )
            for move in advice["moves"]
        ]
        say_table([("Keep", "Then", "Points" if for_points else "Wins", "Cost"), *rows], left=2)


def _has_opened(rules: Rules, score: int) -> bool:
    from dice.farkle.solver.duel import seems_opened, usual_duel

    return seems_opened(usual_duel(rules), score)


def _solve_aloud(rules: Rules) -> tuple[str, ...]:
    from dice.farkle.solver.duel import duel_notes, usual_duel

    for text in duel_notes(rules):
        note(text)
    with progress_bar("Solving the duel") as progress:
        return usual_duel(rules, progress).notes


@_command()
@_opened
@_farkles("--farkles")
@json_option
def strategy(rules: Rules, opened: bool | None, farkles: int, as_json: bool) -> None:
    """One page to take to the table: when to bank, and what to keep."""
    from dice.farkle.solver.strategy_page import strategy_page
    from dice.farkle.solver.turn import turn_strategy

    best = turn_strategy(rules, opened is not False, farkles)
    page = strategy_page(best)
    for text in best.notes:
        note(text)
    if as_json:
        say_json(page)
        return
    say(f"The most points: {best.expected_points:.1f} a turn.")
    say(f"{best.farkle_probability:.1%} of turns end in a farkle.\n")
    rows = [
        (
            row["dice"],
            f"{row['farkle_probability']:.1%}",
            "never" if row["bank_at"] is None else row["bank_at"],
        )
        for row in page["dice"]
    ]
    say_table([("Dice to roll", "Farkle", "Bank at"), *rows])
    say("\nFind each keep's turn points and dice left. Take the highest; * says bank.\n")
    grid = [
        (
            row["points"],
            *(f"{cell['value']:.0f}{'*' if cell['bank'] else ' '}" for cell in row["by_dice"]),
        )
        for row in page["worth"]
    ]
    say_table([("Turn points", "1 die ", *(f"{count} dice " for count in range(2, 7))), *grid])
