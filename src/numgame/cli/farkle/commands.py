"""numgame farkle score, advise, strategy, loadout and dice."""

import re
import warnings
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from dice.farkle import Rules, helpers
from dice.farkle.die import FAIR
from dice.farkle.loadout import loadout_at
from dice.farkle.rules import FARKLES_FOR_PENALTY, for_seats
from dice.farkle.rules_in_force import die_in_words
from dice.farkle.screen import counted_from_one, read_dice, read_places
from dice.support import typed_numbers
from dice.support.errors import InputValueError
from dice.support.phrases import Phrase, Phrasebook
from dice.support.text import spaced
from numgame.cli.amounts import about
from numgame.cli.farkle.dice_lists import note_disputes, read_dice_list, save_dice
from numgame.cli.farkle.house_rules import HOUSE_RULES
from numgame.cli.options import RulesCommand, json_option, language_option, path
from numgame.cli.output import note, progress_bar, say, say_json, say_lines, say_table, worded

if TYPE_CHECKING:
    from pathlib import Path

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

_phrase = Phrasebook(
    {
        "roll.wins": "Six of a kind wins the game.",
        "roll.farkle": "Farkle: nothing scores.",
        "roll.scores": "{points} points: {explanation}",
        "roll.places": (" (die {numbers})", " (dice {numbers})"),
        "roll.places_needed": "your dice differ: say by --places which {count} were rolled",
        "roll.then_bank": "bank",
        "roll.then_roll": "roll",
        "roll.then_overshoot": "lose the turn",
        "roll.in_points": "{value:.1f}",
        "roll.in_chances": "{value:.2%}",
        "roll_column.keep": "Keep",
        "roll_column.as": "As",
        "roll_column.points": "Points",
        "roll_column.then": "Then",
        "roll_column.wins": "Wins",
        "roll_column.cost": "Cost",
    }
)


def _heads(*columns: str) -> list[Phrase]:
    return [_phrase(f"roll_column.{column}") for column in columns]


def _kept(rules: Rules, dice: list[int], rolled: list[int] | None, keep: Mapping[str, Any]) -> str:
    loadout = loadout_at(rules, 0)
    roll = loadout.checked_roll(dice, rolled)
    named = loadout.named_keep(roll, loadout.choice(roll, keep["dice"], keep.get("places")))
    numbers, count = counted_from_one(keep.get("places", ())), len(keep["dice"])
    which = worded(_phrase("roll.places", numbers=numbers, count=count)) if numbers else ""
    return spaced(keep["dice"]) + which + (f": {', '.join(map(worded, named))}" if named else "")


def _read_scores(text: str) -> list[int]:
    if re.fullmatch(r"\s*[1-9][0-9]{0,2},[0-9]{3}\s*", text):
        raise InputValueError(typed_numbers.phrase("unclear_thousands.comma", value=text))
    return typed_numbers.read_numbers("--theirs", text) or [
        typed_numbers.read_number("--theirs", text)
    ]


def _read_roll(
    rules: Rules, roll: tuple[str, ...], places: str | None
) -> tuple[list[int], list[int] | None]:
    dice = read_dice(" ".join(roll))
    if places is None and loadout_at(rules, 0).is_mixed and len(dice) < rules.dice:
        raise InputValueError(_phrase("roll.places_needed", count=len(dice)))
    return dice, None if places is None else read_places(places, rules.dice)


@_command()
@_roll
@_places
@json_option
@language_option
def score(
    rules: Rules, roll: tuple[str, ...], places: str | None, as_json: bool, language: str
) -> None:
    """What a roll scores, and each way to keep dice from it.

    The ROLL is 1 1 5 2 3 4, or 115234.
    """
    dice, rolled = _read_roll(rules, roll, places)
    scored = helpers.score(rules, dice, places=rolled, language=language)
    if as_json:
        say_json(scored)
    elif scored["wins_the_game"]:
        say(_phrase("roll.wins"))
    elif not scored["keeps"]:
        say(_phrase("roll.farkle"))
    else:
        say_lines([_phrase("roll.scores", **scored["keeps"][0]), ""])
        rows = [
            (_kept(rules, dice, rolled, keep), keep["explanation"], keep["points"])
            for keep in scored["keeps"]
        ]
        say_table([_heads("keep", "as", "points"), *rows], left=2)


@_command()
@_roll
@click.option("--turn-points", default=0, help="Points set aside before this roll.")
@click.option("--mine", type=int, help="Your score, to play to win.")
@click.option(
    "--theirs", "others", multiple=True, help="The scores from the next player on: 0,900."
)
@click.option("--bonuses", default=0, help="Last-die bonuses won in this turn.")
@_farkles("--farkles")
@_farkles("--their-farkles", multiple=True, default=())
@click.option("--exact", is_flag=True, help="Solve a game of two or three, however long it takes.")
@_places
@_opened
@json_option
@language_option
def advise(
    rules: Rules,
    roll: tuple[str, ...],
    turn_points: int,
    mine: int | None,
    others: tuple[str, ...],
    bonuses: int,
    farkles: int,
    their_farkles: tuple[int, ...],
    exact: bool,
    places: str | None,
    opened: bool | None,
    as_json: bool,
    language: str,
) -> None:
    """Rank every move for a roll: by points, or with the scores given, by the chance to win."""
    dice, rolled = _read_roll(rules, roll, places)
    scored = helpers.score(rules, dice, places=rolled)
    opponents = [points for text in others for points in _read_scores(text)]
    if len(their_farkles) > max(1, len(opponents)):
        raise InputValueError("give --their-farkles at most once for each score of --theirs")
    theirs, runs = opponents or None, (farkles, *(their_farkles or [0]))
    with progress_bar("Solving the game") as progress:
        advice = helpers.advice_with(
            progress,
            rules,
            dice,
            turn_points,
            mine,
            theirs,
            bonuses,
            runs,
            [opened, None],
            rolled,
            exact,
            language,
        )
    for text in advice["notes"]:
        note(text)
    if as_json:
        say_json(advice)
    elif not advice["moves"]:
        say(_phrase("roll.wins" if scored["wins_the_game"] else "roll.farkle"))
    else:
        for_points, best = advice["measure"] == "expected_points", advice["moves"][0]["value"]
        shown = partial(_phrase, "roll.in_points" if for_points else "roll.in_chances")
        rows = [
            (
                _kept(rules, dice, rolled, move["keep"]),
                _phrase("roll.then_" + ("overshoot" if move["overshoots"] else move["action"])),
                about(shown(value=move["value"]), move["exact"]),
                shown(value=best - move["value"]),
            )
            for move in advice["moves"]
        ]
        say_table(
            [_heads("keep", "then", "points" if for_points else "wins", "cost"), *rows], left=2
        )


@_command()
@_opened
@_farkles("--farkles")
@click.option("--html", type=path, help="Write the card to this file, as a page to print.")
@json_option
def strategy(
    rules: Rules, opened: bool | None, farkles: int, html: "Path | None", as_json: bool
) -> None:
    """A card to take to the table: when to bank, and what to keep."""
    from dice.farkle.solver.strategy_page import strategy_page
    from dice.farkle.solver.turn import turn_strategy
    from dice.support.atomic import replacing
    from numgame.cli.farkle.strategy_card import card_html, card_lines

    if html is not None and html.suffix.lower() not in (".html", ".htm"):
        raise InputValueError(f"--html writes a web page, so {html} must end in .html")
    page = strategy_page(turn_strategy(for_seats(rules, 0), opened is not False, farkles))
    if html is not None:
        with replacing(html) as file:
            file.write(card_html(page).encode(errors="replace"))
    if as_json:
        say_json(page)
    else:
        say_lines(card_lines(page) if html is None else [f"The card is in {html}."])


@_command()
@click.argument("inventory", nargs=-1, required=True)
@click.option("--against", multiple=True, help="Choose by the chance to win against these dice.")
@click.option("--save", type=path, help="Keep the choice in this .toml file, for --loadout.")
@json_option
def loadout(
    rules: Rules,
    inventory: tuple[str, ...],
    against: tuple[str, ...],
    save: "Path | None",
    as_json: bool,
) -> None:
    """Choose the best of the dice that you own: for points, or to win against others.

    The INVENTORY is .toml files, or dice as for --loadout: "Lucky x2, Pie, fair x6".
    """
    from dataclasses import asdict

    from dice.farkle import best_loadout, solve_turn
    from dice.farkle.solver.best_loadout import chance_against

    if save is not None and save.suffix.lower() != ".toml":
        raise InputValueError(f"--save writes a file of dice, so {save} must end in .toml")
    if save is not None and save.exists():
        raise InputValueError(f"{save} exists: remove it, or choose another name")
    owned, theirs = read_dice_list(inventory), None
    if against:
        theirs = (listed := read_dice_list(against)) + (FAIR,) * (rules.dice - len(listed))
    with warnings.catch_warnings(record=True) as caught, progress_bar("Trying dice") as progress:
        warnings.simplefilter("always")
        best = best_loadout(owned, rules, against=theirs, progress=progress)
        found = {"expected_points": solve_turn(rules, loadout=best).expected_points}
        if theirs is not None:
            found["win_probability"] = chance_against(best, theirs, rules)
    notes = list(dict.fromkeys(str(warning.message) for warning in caught))
    for text in notes:
        note(text)
    note_disputes(best)
    if save is not None:
        save_dice(save, best)
    if as_json:
        say_json({"dice": list(map(asdict, best)), **found, "notes": notes})
        return
    say_table(list(enumerate(map(die_in_words, best), 1)), left=2)
    say(f"\nThese make {found['expected_points']:.1f} points a turn.")
    if theirs is not None:
        say(f"They win about {found['win_probability']:.1%} of games to {rules.goal:,}.")


@farkle.command()
@json_option
def dice(as_json: bool) -> None:
    """List the dice of Kingdom Come that --loadout knows by name."""
    from dataclasses import asdict, replace

    from dice.farkle.named_dice import DISPUTED, NAMED_DICE

    known = sorted(NAMED_DICE.values(), key=str)
    if as_json:
        say_json([{**asdict(die), "others_say": DISPUTED.get(die, [])} for die in known])
        return
    rows = [
        (die, replace(die, name=None), ", or ".join(map(spaced, DISPUTED.get(die, ()))))
        for die in known
    ]
    say_table([("Die", "Weights of 1 to 6", "Disputed: others say"), *rows], left=3)
    say("\nA * marks a wild face. The weights are from fans' tables, not from the game's files.")
