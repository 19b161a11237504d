"""numgame farkle score, advise, strategy and loadout."""

import warnings
from collections.abc import Mapping
from functools import partial
from typing import Any

import click

from dice.farkle import Rules, helpers
from dice.farkle.loadout import loadout_at
from dice.farkle.rules import FARKLES_FOR_PENALTY, for_seats
from dice.farkle.screen import counted_from_one, read_dice, read_places
from dice.support.errors import InputValueError
from dice.support.text import spaced
from numgame.cli.farkle.house_rules import HOUSE_RULES, read_dice_list
from numgame.cli.options import RulesCommand, json_option
from numgame.cli.output import note, progress_bar, say, say_json, say_table

farkle = click.Group("farkle", help="Score a roll of Farkle, and play it best.")
_command = partial(farkle.command, cls=RulesCommand, house_rules=HOUSE_RULES)
_roll = click.argument("roll", nargs=-1, required=True)
_places = click.option("--places", help="Which dice of the loadout were rolled, from 1: 2,5,6.")
_opened = click.option("--opened/--no-opened", default=None, help="Whether you have banked yet.")
_farkles = partial(
    click.option,
    type=click.IntRange(0, FARKLES_FOR_PENALTY - 1),
    default=0,
    help="Farkles towards the penalty.",
)


def _kept(keep: Mapping[str, Any]) -> str:
    which = f" (dice {counted_from_one(keep['places'])})" if "places" in keep else ""
    return spaced(keep["dice"]) + which


def _read_roll(
    rules: Rules, roll: tuple[str, ...], places: str | None
) -> tuple[list[int], list[int] | None]:
    dice = read_dice(" ".join(roll))
    if places is None and loadout_at(rules, 0).is_mixed and len(dice) < rules.dice:
        raise InputValueError(f"your dice differ: say by --places which {len(dice)} were rolled")
    return dice, None if places is None else read_places(places, rules.dice)


@_command()
@_roll
@_places
@json_option
def score(rules: Rules, roll: tuple[str, ...], places: str | None, as_json: bool) -> None:
    """What a roll scores, and each way to keep dice from it.

    The ROLL is 1 1 5 2 3 4, or 115234.
    """
    dice, rolled = _read_roll(rules, roll, places)
    scored = helpers.score(rules, dice, places=rolled)
    if as_json:
        say_json(scored)
    elif scored["wins_the_game"]:
        say("Six of a kind wins the game.")
    elif not scored["keeps"]:
        say("Farkle: nothing scores.")
    else:
        say(f"{scored['points']} points: {scored['keeps'][0]['explanation']}\n")
        rows = [(_kept(keep), keep["explanation"], keep["points"]) for keep in scored["keeps"]]
        say_table([("Keep", "As", "Points"), *rows], left=2)


@_command()
@_roll
@click.option("--turn-points", default=0, help="Points set aside before this roll.")
@click.option("--mine", type=int, help="Your score, to play to win.")
@click.option("--theirs", "opponents", type=int, multiple=True, help="Each other score, in turn.")
@click.option("--bonuses", default=0, help="Last-die bonuses won in this turn.")
@_farkles("--farkles")
@_farkles("--their-farkles", multiple=True, default=())
@_places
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
    their_farkles: tuple[int, ...],
    places: str | None,
    opened: bool | None,
    as_json: bool,
) -> None:
    """Rank every move for a roll: by points, or with the scores given, by the chance to win."""
    dice, rolled = _read_roll(rules, roll, places)
    scored = helpers.score(rules, dice, places=rolled)
    if len(their_farkles) > max(1, len(opponents)):
        raise InputValueError("give --their-farkles at most once for each --theirs")
    theirs, runs = list(opponents) or None, (farkles, *(their_farkles or [0]))
    with progress_bar("Solving the game") as progress:
        advice = helpers.advice_with(
            progress, rules, dice, turn_points, mine, theirs, bonuses, runs, [opened, None], rolled
        )
    for text in advice["notes"]:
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
                _kept(move["keep"]),
                move["action"],
                shown(move["value"]),
                shown(best - move["value"]),
            )
            for move in advice["moves"]
        ]
        say_table([("Keep", "Then", "Points" if for_points else "Wins", "Cost"), *rows], left=2)


@_command()
@_opened
@_farkles("--farkles")
@json_option
def strategy(rules: Rules, opened: bool | None, farkles: int, as_json: bool) -> None:
    """One page to take to the table: when to bank, and what to keep."""
    from dice.farkle.solver.strategy_page import strategy_page
    from dice.farkle.solver.turn import turn_strategy

    best = turn_strategy(for_seats(rules, 0), opened is not False, farkles)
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
            counted_from_one(row["places"]) if "places" in row else row["dice"],
            f"{row['farkle_probability']:.1%}",
            "never" if row["bank_at"] is None else row["bank_at"],
        )
        for row in page["dice"]
    ]
    say_table([("Dice to roll", "Farkle", "Bank at"), *rows])
    if loadout_at(rules, 0).is_mixed:
        say("\nDice are named by their place in the loadout. For the keep, use advise.")
        return
    say("\nFind each keep's turn points and dice left. Take the highest; * says bank.\n")
    grid = [
        (
            row["points"],
            *(f"{cell['value']:.0f}{'*' if cell['bank'] else ' '}" for cell in row["by_dice"]),
        )
        for row in page["worth"]
    ]
    say_table(
        [
            ("Turn points", "1 die ", *(f"{count} dice " for count in range(2, rules.dice + 1))),
            *grid,
        ]
    )


@_command()
@click.argument("inventory", nargs=-1, required=True)
@json_option
def loadout(rules: Rules, inventory: tuple[str, ...], as_json: bool) -> None:
    """Choose the dice that make the most points from those that you own.

    The INVENTORY is .toml files, or dice as for --loadout: "6 0 1 1 6 4 x2" "fair x6".
    """
    from dataclasses import asdict

    from dice.farkle import best_loadout, solve_turn

    owned = read_dice_list(inventory)
    with warnings.catch_warnings(record=True) as caught, progress_bar("Trying dice") as progress:
        warnings.simplefilter("always")
        best = best_loadout(owned, rules, progress=progress)
        points = solve_turn(rules, loadout=best).expected_points
    notes = [str(warning.message) for warning in caught]
    for text in notes:
        note(text)
    if as_json:
        say_json({"dice": list(map(asdict, best)), "expected_points": points, "notes": notes})
        return
    say_table(list(enumerate(best, 1)), left=2)
    say(f"\nThese make {points:.1f} points a turn.")
