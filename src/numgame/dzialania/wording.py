"""The sentences of a Działania match and of its searches. Those of a verdict are the checker's."""

from dice.support.phrases import Phrasebook

phrase = Phrasebook(
    {
        "answer": "{text}",
        "answer_verdict": "{verdict}.",
        "done": "Done",
        "impossible_outcome.card": "the talon holds {left} of card {card}",
        "impossible_outcome.target": "{target} is not one of the rules' targets",
        "malformed_action.answer": "an answer is text of up to {most:,} characters",
        "no_answer": "No answer.",
        "no_cards": "a deal needs at least one card",
        "too_many_cards": "too many cards: the limit is {most}",
        "no_expert_deals": (
            "an expert deal needs a fraction, a factorial or a wider step: these rules allow none"
        ),
        "pass": "Pass",
        "talon_too_small": (
            "{deals} deals of {cards} cards need more than the deck's {deck}: "
            "play fewer deals, or reshuffle"
        ),
        "too_large_to_settle": (
            "these {count} cards are too many to settle every target under these rules: by our "
            "estimate it would take over {most:,} steps with 4 GB of memory; `solve` takes them"
        ),
        "too_many_answers": "the limit is {most} answers in one deal",
        "unsettled": (
            "no way to make {target} from these {count} values turned up, and they are too many "
            "to prove that there is none"
        ),
        "unsettled.any_value": (
            "no legal answer with these {count} cards turned up, and they are too many to prove "
            "that there is none"
        ),
        "would_not_count": "That would not count: {verdict}. Try again, or pass.",
    }
)
