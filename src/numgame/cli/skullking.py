"""numgame skullking trick, bid and score."""

import re
from typing import Annotated

import typer

from dice.skullking import Rules, helpers
from dice.skullking.odds import SAMPLES
from dice.skullking.rules import Face, rules_from
from dice.support.typed_numbers import read_words
from numgame.cli.options import Json, Seed, given, rules_option, with_rules
from numgame.cli.output import bar, say, say_json, say_table

app = typer.Typer(help="Tricks, bids and scores of Skull King dice.", no_args_is_help=True)


def house_rules(
    special_lead: Annotated[str | None, rules_option(help="next_sets_colour or free.")] = None,
    bonus_needs_bid: Annotated[bool | None, rules_option(help="A bonus needs a true bid.")] = None,
    no_bonuses: Annotated[bool, rules_option("--no-bonuses", help="Play without them.")] = False,
) -> Rules:
    bonuses = {"pirate_bonus": 0, "mermaid_bonus": 0} if no_bonuses else {}
    return rules_from(given(special_lead=special_lead, bonus_needs_bid=bonus_needs_bid, **bonuses))


def read_names(text: str) -> list[str]:
    return read_words(re.sub(r"(?i)skull\s+king", "king", text))


@app.command()
@with_rules(house_rules)
def trick(
    rules: Rules,
    faces: Annotated[
        list[str], typer.Argument(help="In playing order: 5 flag pirate, or with dice, blue:5.")
    ],
    odds: Annotated[
        bool, typer.Option("--odds", help="Take them as dice not yet rolled: black blue king.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Who takes a trick, or each die's chance to."""
    words = read_names(" ".join(faces))
    if odds:
        chances = helpers.odds(rules, words)
        if as_json:
            say_json(chances)
            return
        rows = zip(words, chances["chances"], strict=True)
        say_table([(die, f"{chance:7.2%}", bar(chance)) for die, chance in rows], left=3)
        return
    parts = [word.rpartition(":") for word in words]
    shown: list[Face] = [face for _, _, face in parts]
    result = helpers.trick(rules, shown, [die or None for die, _, _ in parts])
    if as_json:
        say_json(result)
    else:
        bonus = f", with a bonus of {result['bonus']}" if result["bonus"] else ""
        say(f"Die {result['winner'] + 1} ({words[result['winner']]}) takes the trick{bonus}.")


@app.command()
@with_rules(house_rules)
def bid(
    rules: Rules,
    hand: Annotated[list[str], typer.Argument(help="Your dice: king black red red.")],
    players: Annotated[int, typer.Option("--players", "-p", help="3 to 6.")] = 4,
    seat: Annotated[int, typer.Option(help="How many play before you in the first trick.")] = 0,
    samples: Annotated[int, typer.Option(help="Rounds to simulate for each bid.")] = SAMPLES,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """What to bid, and the odds of making each bid."""
    advice = helpers.advise(rules, read_names(" ".join(hand)), players, seat, seed, samples)
    if as_json:
        say_json(advice)
        return
    say(f"Bid {advice['bid']}, at a table of {players}.\n")
    rows = []
    for tricks, chances in enumerate(advice["trick_probabilities"]):
        points = (
            f"{advice['expected_scores'][tricks]:6.1f} ± {advice['standard_errors'][tricks]:.1f}"
        )
        rows.append((tricks, points, f"{chances[tricks]:6.1%} {bar(chances[tricks])}"))
    say_table([("Bid", "Expected score", "Chance to make it"), *rows], left=3)


@app.command()
@with_rules(house_rules)
def score(
    rules: Rules,
    bid: Annotated[int, typer.Option(help="The tricks that were bid.")],
    tricks: Annotated[int, typer.Option(help="The tricks that were taken.")],
    round_size: Annotated[int, typer.Option("--round", help="The round's number of tricks.")],
    bonus: Annotated[int, typer.Option(help="The bonuses of those tricks.")] = 0,
    as_json: Json = False,
) -> None:
    """The points for a round."""
    result = helpers.score(rules, bid, tricks, round_size, bonus)
    if as_json:
        say_json(result)
    else:
        say(f"{result['points']} points")
