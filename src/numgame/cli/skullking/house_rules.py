"""The flags that choose the rules of Skull King dice."""

import click

from dice.skullking.rules import Rules, rules_from
from dice.support.presets import with_changes
from numgame.cli.options import HouseRules, given, named_rules, switch


def _rules(
    preset: str | None, special_lead: str | None, bonus_needs_bid: bool | None, no_bonuses: bool
) -> Rules:
    bonuses = {"pirate_bonus": 0, "mermaid_bonus": 0} if no_bonuses else {}
    rules = Rules() if preset is None else named_rules(preset, rules_from)
    changes = given(special_lead=special_lead, bonus_needs_bid=bonus_needs_bid, **bonuses)
    return with_changes(rules, changes)


HOUSE_RULES = HouseRules(
    [
        click.Option(["--rules", "preset"], help="A preset, or a .toml file."),
        click.Option(["--special-lead"], help="next_sets_colour or free."),
        switch("bonus-needs-bid", "A bonus needs a true bid."),
        click.Option(["--no-bonuses"], is_flag=True, help="Play without them."),
    ],
    _rules,
)
