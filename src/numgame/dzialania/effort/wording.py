"""The sentences of hints and grades."""

from dice.support.phrases import Phrasebook, terms
from numgame.dzialania._core.expression import OPERATORS

phrase = Phrasebook(
    {
        **terms(*(row.name for row in OPERATORS.values())),
        "hint_outlook.exact": "It can be done exactly.",
        "hint_outlook.fewer": "It cannot be done with all the cards, but it can with fewer.",
        "hint_outlook.nearest": (
            "It cannot be done exactly. The nearest is {result}, {distance} away."
        ),
        "hint_outlook.nothing": "It cannot be done: these rules leave no whole value.",
        "hint_unknown.fewer": (
            "No exact answer turned up, though there may be one. It can be done with fewer cards."
        ),
        "hint_unknown.best": (
            "No exact answer turned up, though there may be one. "
            "The best found is {result}, {distance} away."
        ),
        "hint_unknown.nothing": "No answer turned up, though there may be one.",
        "hint_idea": "{sentences}",
        "hint_idea.all_cards": "Use all the cards.",
        "hint_idea.some_cards": "Use only {cards}.",
        "hint_idea.join": "It joins cards into one number.",
        "hint_idea.point": "It takes a decimal point.",
        "hint_idea.operator": "It takes {step}.",
        "hint_idea.fraction": "It passes through a fraction.",
        "hint_idea.last": "The last step is {step}.",
        "hint_idea.spare": "Make the result from {cards}, and let the rest change nothing.",
        "hint_idea.no_step": "It needs no step.",
        "hint_idea.one_card": "One card is enough.",
        "hint_back": "Work back: {step}.",
        "hint_step": "Step {number}: {step}.",
        "hint_step.last": "Step {number}: {step}. In one line: {answer}.",
        "hint_step.numeral": "Write the cards as {answer}.",
        "hint_step.card": "Take the card {card}.",
        "hints_left": (
            "There is {count} more hint: add --count {following}, or --all.",
            "There are {count} more hints: add --count {following}, or --all.",
        ),
        "graded.easy": "Easy",
        "graded.medium": "Medium",
        "graded.hard": "Hard",
        "graded.expert": "Expert",
        "graded": (
            "{grade}: score {score:.1f}, from {count:,} answer.",
            "{grade}: score {score:.1f}, from {count:,} answers.",
        ),
        "graded.impossible": "Impossible: there is no exact answer.",
        "graded.unknown": "Unknown: no exact answer turned up, though there may be one.",
        "graded.estimate": (
            "The grade is an estimate, since there are too many cards to search in full."
        ),
        "graded_answer.easiest": "Easiest: {answer}",
        "graded_answer.easiest_found": "Easiest found: {answer}",
        "graded_answer.nearest": "Nearest: {answer}",
        "graded_answer.best_found": "Best found: {answer}",
    }
)
