"""A table's rules as sentences for its players. The scoring table is apart."""

from collections.abc import Iterator

from dice.farkle.die import FAIR, Die
from dice.farkle.rules import DICE, Rules
from dice.farkle.wording import phrase
from dice.support.phrases import Phrase, Words
from dice.table.sentences import RulesInForce, as_sentences


def describe(rules: Rules) -> RulesInForce:
    """The rules in force, as sentences for the players."""
    return as_sentences(rules_in_force(rules))


def rules_in_force(rules: Rules) -> Iterator[Phrase]:
    ending = ".final_round" if rules.final_round else ".exact" if rules.exact_finish else ""
    for key, points in (
        ("rule_goal" + ending, rules.goal),
        ("rule_opening", rules.opening),
        ("rule_minimum_bank", rules.minimum_bank),
        ("rule_penalty." + rules.penalty_counts, rules.farkle_penalty),
        ("rule_last_die", rules.last_die_bonus),
    ):
        if points:
            yield phrase(key, points=points)
    for key, is_on in (
        ("rule_six_of_a_kind", rules.six_of_a_kind_wins),
        ("rule_hot_dice", rules.must_roll_hot_dice),
        ("rule_piggyback", rules.piggyback),
        ("rule_wilds", rules.wilds_score_alone),
    ):
        if is_on:
            yield phrase(key)
    if rules.dice != DICE:
        yield phrase("rule_dice", dice=rules.dice)
    for number, dice in enumerate(rules.loadouts, 1):
        if set(dice) != {FAIR}:
            yield phrase("rule_loadout", number=number, dice=list(map(die_in_words, dice)))


def die_in_words(die: Die) -> Words:
    """A fair die's weights would read as a roll of six 1s."""
    return phrase("fair_die") if die == FAIR else str(die)
