"""A table's rules as sentences for its players. The bag is apart."""

from collections.abc import Iterator

from dice.skullking.rules import Rules
from dice.skullking.wording import phrase
from dice.support.phrases import Phrase
from dice.table.sentences import RulesInForce, as_sentences


def describe(rules: Rules) -> RulesInForce:
    """The rules in force, as sentences for the players."""
    return as_sentences(rules_in_force(rules))


def rules_in_force(rules: Rules) -> Iterator[Phrase]:
    if rules.rounds:
        yield phrase("rule_rounds", count=rules.rounds)
    yield phrase("rule_follow")
    yield phrase("rule_special_lead." + rules.special_lead)
    yield phrase("rule_trick")
    yield phrase(
        "rule_bid", right=rules.trick_points, wrong=rules.miss_points, zero=rules.zero_bid_points
    )
    if rules.pirate_bonus or rules.mermaid_bonus:
        key = "rule_bonuses" if rules.bonus_needs_bid else "rule_bonuses.always"
        yield phrase(key, pirate=rules.pirate_bonus, mermaid=rules.mermaid_bonus)
    else:
        yield phrase("rule_bonuses.none")
