"""A table's rules as sentences for its players."""

from collections.abc import Iterator

from dice.support.phrases import Phrase, Phrasebook, terms
from dice.table.sentences import RulesInForce, as_sentences
from numgame.dzialania.graded_deals import MOSTLY, share_impossible
from numgame.dzialania.limits import LARGEST_FACTORIAL
from numgame.dzialania.rules import Rules

_SIGNS = {
    "multiply": "×",
    "divide": "÷",
    "powers": "^",
    "square_roots": "√",
    "max_factorial": "!",
    "double_factorial": "!!",
}

phrase = Phrasebook(
    {
        "rule_signs": "Use {signs} and brackets, and each card once at most.",
        "rule_cards.required": "Every card must be used.",
        "rule_cards.optional": "You need not use every card.",
        "rule_cards.preferred": "An exact answer with every card is best, but fewer will do.",
        "rule_fractions": "Fractions are allowed on the way.",
        "rule_fractions.no": "Fractions are not allowed on the way.",
        "rule_negatives": "Negative values are allowed on the way.",
        "rule_negatives.no": "Negative values are not allowed on the way.",
        "rule_minus": "A minus sign must stand between two values.",
        "rule_factorial": "Only numbers up to {most} may take a !.",
        "rule_largest": "No step may pass {most:,}.",
        "rule_roots": "A root takes its index from the cards: root(3, 8) is 2.",
        "rule_join": "Cards side by side are one number: 2 and 6 are 26.",
        "rule_decimal_point": "A point may stand before a card, or between joined cards.",
        "rule_in_order": "Keep the cards in the order dealt.",
        "rule_scoring.dzialania": "An exact answer scores 2. Without one, the nearest scores 1.",
        "rule_scoring.all_cards": (
            "An exact answer with every card scores 2. Without one, the nearest scores 1."
        ),
        "rule_scoring.countdown": "The nearest answer scores 10 if exact, 7 within 5, 5 within 10.",
        "rule_fastest": "Of equal answers, only the fastest scores.",
        "rule_misstated": "An answer that states a wrong result is void.",
        "rule_deals": ("There is {count} deal.", "There are {count} deals."),
        "rule_difficulty": "Every deal can be made exactly, and is of the grade {difficulty}.",
        "rule_difficulty.solvable": "Every deal can be made exactly.",
        "mostly_impossible": (
            "Under these rules about {share:.0%} of the deals cannot be made exactly. "
            "Ask for solvable deals, or change the cards or the targets."
        ),
        **terms("solvable", "easy", "medium", "hard", "expert", "difficulty"),
        "rule_time": "A deal ends after {seconds} seconds.",
    }
)


def describe(rules: Rules) -> RulesInForce:
    """The rules in force, as sentences for the players, and last any warning about them."""
    return as_sentences([*rules_in_force(rules), *warnings(rules)])


def warnings(rules: Rules) -> list[Phrase]:
    share = share_impossible(rules) if rules.difficulty == "any" else None
    return [phrase("mostly_impossible", share=share)] if share and share > MOSTLY else []


def rules_of_an_answer(rules: Rules) -> Iterator[Phrase]:
    signs = ["+", "−", *(sign for name, sign in _SIGNS.items() if getattr(rules, name))]
    yield phrase("rule_signs", signs=signs)
    yield phrase("rule_cards." + rules.all_cards)
    yield phrase("rule_fractions" if rules.fractions else "rule_fractions.no")
    yield phrase("rule_negatives" if rules.negatives else "rule_negatives.no")
    if rules.negatives and not rules.leading_minus:
        yield phrase("rule_minus")
    if rules.max_factorial and rules.max_factorial < LARGEST_FACTORIAL:
        yield phrase("rule_factorial", most=rules.max_factorial)
    if rules.max_value:
        yield phrase("rule_largest", most=rules.max_value)
    for name in ("roots", "join", "decimal_point", "in_order"):
        if getattr(rules, name):
            yield phrase("rule_" + name)


def rules_in_force(rules: Rules) -> Iterator[Phrase]:
    yield from rules_of_an_answer(rules)
    cards_count = rules.scoring == "dzialania" and rules.all_cards == "preferred"
    yield phrase("rule_scoring." + ("all_cards" if cards_count else rules.scoring))
    if rules.ties == "fastest":
        yield phrase("rule_fastest")
    if rules.misstated == "void":
        yield phrase("rule_misstated")
    yield phrase("rule_deals", count=rules.deals)
    if rules.difficulty != "any":
        key = "rule_difficulty.solvable" if rules.difficulty == "solvable" else "rule_difficulty"
        yield phrase(key, difficulty=rules.difficulty)
    if rules.time_limit:
        yield phrase("rule_time", seconds=rules.time_limit)
