"""What advice says of itself, where it departs from the rules or is an estimate."""

from dice.support.phrases import Phrasebook

phrase = Phrasebook(
    {
        # Advice for points.
        "for_points.six_of_a_kind": (
            "six of a kind counts for its points here: only advice that knows the scores can "
            "value a win"
        ),
        "for_points.penalty": (
            "the penalty counts only if it falls in this turn; advice that knows the scores looks "
            "ahead"
        ),
        "for_points.piggyback": (
            "what a bank leaves to the next player does not count; it does in advice that knows "
            "the scores"
        ),
        "for_points.exact_finish": (
            "the exact finish counts only in advice, and from half of the goal on"
        ),
        "turn_is_cut.endless": (
            "these dice need never farkle, so the turn stops at the goal of {goal:,}"
        ),
        "turn_is_cut.long": "a turn can run too long, so the turn stops at the goal of {goal:,}",
        # A solved game.
        "turn_is_cut.some_dice": "some dice need never farkle, so a turn stops at {goal:,}",
        "lowest_score": "a penalty takes no score below {floor:,} here",
        "unsettled": "{positions:,} positions do not settle, by at most {gap:.0e}",
        # An estimate.
        "estimated_from.duels": (
            "these chances are estimated from the duel between each pair of players"
        ),
        "estimated_from.simpler_duel": (
            "these chances are estimated from a duel with the slowest rules simplified"
        ),
        "estimated_from.paces": (
            "these chances are a rough estimate, from the points that each player makes a turn"
        ),
        "simplified.fair_rivals": (
            "there are too many loadouts to weigh, so the others are taken to roll fair dice"
        ),
        "simplified.only_passing": (
            "in the final round each player is taken to try only to pass the lead"
        ),
        "simplified.one_taker": "only the next player is taken to be able to take over a turn",
    }
)
