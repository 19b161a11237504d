"""numgame farkle score, advise and strategy."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from dice.farkle import Rules, helpers, load_rules
from dice.farkle.rules import FARKLES_FOR_PENALTY
from dice.farkle.rules_file import rules_from
from dice.farkle.screen import read_dice
from dice.farkle.solver.duel import duel_notes, usual_duel
from dice.farkle.solver.turn import turn_strategy
from dice.support.text import spaced
from dice.support.typed_numbers import read_number
from numgame.cli.options import Json, given, rules_option, with_rules
from numgame.cli.output import note, progress_bar, say, say_json, say_table

app = typer.Typer(help="Score a roll of Farkle, and play it best.", no_args_is_help=True)

Roll = Annotated[list[str], typer.Argument(help="The dice: 1 1 5 2 3 4, or 115234.")]
Opened = Annotated[
    bool | None, typer.Option(help="Whether you have banked yet.", show_default=False)
]
Farkles = Annotated[
    int, typer.Option(min=0, max=FARKLES_FOR_PENALTY - 1, help="Farkles towards the penalty.")
]


def house_rules(
    preset: Annotated[
        str,
        rules_option(
            "--rules", help="standard, simple, commercial, zilch, kingdom-come or a .toml file."
        ),
    ] = "standard",
    goal: Annotated[str | None, rules_option(help="The points that end the game.")] = None,
    opening: Annotated[bool | None, rules_option(help="A first bank needs 500.")] = None,
    farkle_penalty: Annotated[bool | None, rules_option(help="Three farkles cost 1,000.")] = None,
    last_die_bonus: Annotated[bool | None, rules_option(help="Two tries at the last die.")] = None,
    six_of_a_kind_wins: Annotated[bool | None, rules_option(help="Six equal dice win.")] = None,
    final_round: Annotated[bool | None, rules_option(help="The others get a last turn.")] = None,
) -> Rules:
    rules = named_rules(preset)
    flags = given(
        opening=opening,
        farkle_penalty=farkle_penalty,
        last_die_bonus=last_die_bonus,
        six_of_a_kind_wins=six_of_a_kind_wins,
        final_round=final_round,
    )
    # A rule that is on already keeps its own points.
    changes: dict[str, Any] = {
        name: on for name, on in flags.items() if on != bool(getattr(rules, name))
    }
    return replace(
        rules, goal=rules.goal if goal is None else read_number("--goal", goal), **changes
    )


def named_rules(name: str) -> Rules:
    return load_rules(name) if Path(name).suffix or "/" in name else rules_from(name)


@app.command()
@with_rules(house_rules)
def score(rules: Rules, roll: Roll, as_json: Json = False) -> None:
    """What a roll scores, and each way to keep dice from it."""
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


@app.command()
@with_rules(house_rules)
def advise(
    rules: Rules,
    roll: Roll,
    turn_points: Annotated[int, typer.Option(help="Points set aside before this roll.")] = 0,
    mine: Annotated[int | None, typer.Option(help="Your score, to play a duel to win.")] = None,
    theirs: Annotated[int | None, typer.Option(help="Your opponent's score.")] = None,
    bonuses: Annotated[int, typer.Option(help="Last-die bonuses won in this turn.")] = 0,
    farkles: Farkles = 0,
    their_farkles: Farkles = 0,
    opened: Opened = None,
    as_json: Json = False,
) -> None:
    """Rank every move for a roll: by points, or with the scores given, by the chance to win."""
    dice, both_opened = read_dice(" ".join(roll)), None
    scored = helpers.score(rules, dice)
    if opened is not None:
        both_opened = opened, theirs is None or theirs > 0
    said = () if mine is None and theirs is None else _solve_aloud(rules)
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


def _solve_aloud(rules: Rules) -> tuple[str, ...]:
    for text in duel_notes(rules):
        note(text)
    with progress_bar("Solving the duel") as progress:
        return usual_duel(rules, progress).notes


@app.command()
@with_rules(house_rules)
def strategy(
    rules: Rules, opened: Opened = None, farkles: Farkles = 0, as_json: Json = False
) -> None:
    """One page to take to the table: when to bank, and what to keep."""
    best = turn_strategy(rules, opened is not False, farkles)
    page = helpers.strategy_page(best)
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
