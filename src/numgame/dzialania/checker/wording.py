"""Every sentence of a verdict. An illegal one's code, the key up to its dot, is its `Reason`."""

from fractions import Fraction

from dice.support.phrases import Phrase, Phrasebook

phrase = Phrasebook(
    {
        "exact": "{value}: exact",
        "not_exact": "{value}: {distance} away",
        "misstated": "{value}, not the {claimed} stated",
        "misstated.step": "{value}, not the {claimed} stated in step {step}",
        "long_number": "a number of over 30 digits",
        # Reading
        "empty.answer": "the answer is empty",
        "empty.given_up": "no answer is given",
        "unreadable.type": "an answer is text, not a {type}",
        "unreadable.piece": "{piece!r} is not a number or an operation",
        "unreadable.no_number": "a number is missing here",
        "unreadable.no_operation": "an operation is missing before this number",
        "unreadable.fraction": "write a fraction as \\frac{{a}}{{b}}",
        "unreadable.root": "write a root with its index first, as in root(3, 8)",
        "unbalanced_brackets.never_opened": "this {closer} closes nothing",
        "unbalanced_brackets.never_closed": "this {opener} is never closed",
        "unbalanced_brackets.mismatch": "{opener} is closed by {closer}",
        "ambiguous.factorials": "!! is ambiguous: for a factorial of a factorial, write (3!)!",
        "ambiguous.fraction": "a number before a fraction may mean + or ×: write which",
        "ambiguous.root": "a number before a root may be its index or a factor: "
        "write root(3, 8) or 3 × √8",
        "ambiguous.divisor": "a ÷ b(c) may mean (a ÷ b) × c or a ÷ (b × c): add brackets",
        "ambiguous.minus": "this minus may go on from the last result or start a new step: "
        "write the result before it, or put the negative number in brackets",
        "ambiguous.line": "this line may go on from the whole sum above it or from its last "
        "number: state the sum's result, or add brackets",
        "ambiguous.guesses": "step {step} states no result and leads nowhere, so these are "
        "guesses, of which only the last counts: leave it out, or state each result",
        "forbidden_operation": "{sign} is not allowed: the operations are + − × ÷ and factorial, "
        "with no powers, roots or remainders",
        "forbidden_operation.wider": "{sign} is not allowed under these rules",
        "forbidden_operation.recurring": "a recurring decimal is not allowed",
        # Limits
        "too_long.characters": "the limit of an answer is {most:,} characters",
        "too_long.tokens": "the limit of an answer is {most:,} numbers and signs",
        "too_long.digits": "the limit of a number is {most:,} digits",
        "too_long.steps": "the limit of an answer is {most} steps",
        "too_long.readings": "these steps have too many readings: write fewer",
        "too_deep.answer": "the limit of nesting is {most} levels",
        # Cards
        "not_dealt": "{number} was not dealt: the cards are {cards}",
        "not_dealt.joined": "{number} was not dealt: the cards are {cards}, "
        "and cards may not be joined",
        "not_dealt.spelt": "{number} cannot be written with the cards that are left of {cards}",
        "not_dealt.zero": "{number} needs a card 0, which was not dealt: write {short}",
        "card_overused": "card {card} is used {uses} times, but the deal has {dealt}",
        "card_overused.twice": "card {card} is used twice, but the deal has one",
        "card_overused.only_one": "card {card} is used {uses} times, but the deal has one",
        "result_reused": "the result {number} is used more often than it was made",
        "card_missing": "every card must be used; left out: {cards}",
        "out_of_order": "the cards must appear in the order dealt: {cards}",
        "leading_zero": "{step}: a number cannot start with 0",
        "leading_minus_not_allowed": "{step}: these rules allow no change of sign",
        # Arithmetic
        "division_by_zero": "{step}: nothing can be divided by zero",
        "factorial_of_fraction": "{step}: a fraction has no factorial",
        "factorial_of_negative": "{step}: a negative number has no factorial",
        "factorial_too_large": "{step}: the largest factorial allowed is {most}!",
        "factorial_not_allowed": "{step}: these rules allow no factorial",
        "multiplication_not_allowed": "{step}: these rules allow no multiplication",
        "division_not_allowed": "{step}: these rules allow no division",
        "fractional_step": "{step}: these rules allow no fraction on the way",
        "negative_step": "{step}: these rules allow no negative value on the way",
        "value_too_large": "{step}: these rules allow no value above {most:,}",
        "inexact_root": "{step}: a root or a power must come out as a whole number or a fraction",
        "root_of_negative": "{step}: a negative number has no root, and only whole powers",
        "bad_root_index": "{step}: the index of a root is a whole number from 2 up",
        "not_whole.result": "the result is {value}, which is not a whole number",
        "not_whole.misstated": "the result is {value}, not the {claimed} stated, "
        "and is not a whole number",
        "wrong_step": "step {step} is wrong: it makes {value}, not {claimed}",
        "wrong_step.alone": "this step makes {value}, not {claimed}",
    }
)


def written(value: int | Fraction) -> int | str | Phrase:
    """A value for a phrase. A fraction, or a number that JavaScript would round, is text."""
    if type(value) is int and abs(value) < 2**53:
        return value
    if max(value.numerator.bit_length(), value.denominator.bit_length()) > 100:
        return phrase("long_number")
    return str(value)
