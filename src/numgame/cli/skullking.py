"""numgame skullking trick, bid and score."""

import re
from functools import partial

import click

from dice.skullking import Rules, helpers
from dice.skullking.odds import SAMPLES
from dice.skullking.rules import Face, rules_from
from dice.support.presets import with_changes
from dice.support.typed_numbers import read_words
from numgame.cli.options import (
    HouseRules,
    RulesCommand,
    given,
    json_option,
    named_rules,
    seed_option,
    switch,
)
from numgame.cli.output import bar, say, say_json, say_table


def _rules(
    preset: str | None, special_lead: str | None, bonus_needs_bid: bool | None, no_bonuses: bool
) -> Rules:
    bonuses = {"pirate_bonus": 0, "mermaid_bonus": 0} if no_bonuses else {}
    rules = Rules() if preset is None else named_rules(preset, rules_from)
    changes = given(special_lead=special_lead, bonus_needs_bid=bonus_needs_bid, **bonuses)
    return with_changes(rules, changes)


def read_names(text: str) -> list[str]:
    return read_words(re.sub(r"(?i)skull\s+king", "king", text))


_HOUSE_RULES = HouseRules(
    [
        click.Option(["--rules", "preset"], help="A preset, or a .toml file."),
        click.Option(["--special-lead"], help="next_sets_colour or free."),
        switch("bonus-needs-bid", "A bonus needs a true bid."),
        click.Option(["--no-bonuses"], is_flag=True, help="Play without them."),
    ],
    _rules,
)

skullking = click.Group("skullking", help="Tricks, bids and scores of Skull King dice.")
_command = partial(skullking.command, cls=RulesCommand, house_rules=_HOUSE_RULES)


@_command()
@click.argument("faces", nargs=-1, required=True)
@click.option("--odds", is_flag=True, help="Take them as dice not yet rolled: black blue king.")
@json_option
def trick(rules: Rules, faces: tuple[str, ...], odds: bool, as_json: bool) -> None:
    """Who takes a trick, or each die's chance to.

    The FACES are in playing order: 5 flag pirate, or with their dice, blue:5.
    """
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


@_command()
@click.argument("hand", nargs=-1, required=True)
@click.option("--players", "-p", default=4, show_default=True, help="3 to 6.")
@click.option("--seat", default=0, help="How many play before you in the first trick.")
@click.option("--samples", default=SAMPLES, help="Rounds to simulate for each bid.")
@seed_option
@json_option
def bid(
    rules: Rules,
    hand: tuple[str, ...],
    players: int,
    seat: int,
    samples: int,
    seed: int | None,
    as_json: bool,
) -> None:
    """What to bid, and the odds of making each bid.

    The HAND is your dice: king black red red.
    """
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


@_command()
@click.option("--bid", type=int, required=True, help="The tricks that were bid.")
@click.option("--tricks", type=int, required=True, help="The tricks that were taken.")
@click.option("--round", "round_size", type=int, required=True, help="Its number of tricks.")
@click.option("--bonus", default=0, help="The bonuses of those tricks.")
@json_option
def score(rules: Rules, bid: int, tricks: int, round_size: int, bonus: int, as_json: bool) -> None:
    """The points for a round."""
    result = helpers.score(rules, bid, tricks, round_size, bonus)
    if as_json:
        say_json(result)
    else:
        say(f"{result['points']} points")
