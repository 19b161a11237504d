"""Skull King's labels, reasons, rules and refusals, in words."""

from dice.support.phrases import Phrasebook, terms

phrase = Phrasebook(
    {
        # Labels and reasons.
        "bid": "Bid {tricks}",
        "play_die": "Play {die}",
        "makes_bid": (
            "Makes the bid about {chance:.0%} of the time, for {points:.0f} points on average."
        ),
        # The rules in force.
        "rule_follow": "Follow the led colour if you hold it, or play a character.",
        "rule_special_lead.next_sets_colour": (
            "After a character is led, the next plain die sets the colour."
        ),
        "rule_special_lead.free": "After a character is led, any die may be played.",
        "rule_trick": (
            "The highest number wins, in any colour, and of equals the later. A flag counts 0. "
            "Characters beat numbers. "
            "King beats Pirate, Pirate beats Mermaid, Mermaid beats King."
        ),
        "rule_bid": (
            "A right bid scores {right} a trick, and a wrong one loses {wrong} for each trick off. "
            "A bid of zero wins or loses {zero} for each trick of the round."
        ),
        "rule_bonuses": (
            "The King gets {pirate} for each Pirate that he takes, and a Mermaid {mermaid} for the "
            "King, but only with a right bid."
        ),
        "rule_bonuses.always": (
            "The King gets {pirate} for each Pirate that he takes, and a Mermaid {mermaid} for the "
            "King, whatever was bid."
        ),
        "rule_bonuses.none": "There are no bonuses.",
        "rule_rounds": ("The game has {count} round.", "The game has {count} rounds."),
        # Moves.
        "wrong_phase.bids_made": "the bids are made: play a die",
        "wrong_phase.bid_first": "bid before you play a die",
        "not_held": "you hold no {die} die",
        "must_follow": "{colour} was led and you hold a {colour} die",
        "hand_unknown": "no bot or hint can play a hand that was not reported",
        "which_die": "which one: {dice: or }?",
        # What is reported of real dice.
        "not_due.starter_first": "say who starts before you report a round",
        "impossible_outcome.lacks_colour": (
            "seat {seat} did not follow {die} before, so it holds no {die} die"
        ),
        "impossible_outcome.none_left": "every {die} die is accounted for: the bag has {count}",
        "impossible_outcome.too_few_left": (
            "after a {die} die, the bag would have too few for the colours still held"
        ),
        "impossible_outcome.other_bids": "the bids of this round were {bids:, }",
        "impossible_outcome.fewer_tricks": (
            "seat {seat} has already taken {tricks} of this round's tricks, with a bonus of {bonus}"
        ),
        "type_a_round": "Type a round as bids / tricks, and any bonuses: 1 0 1 / 1 0 0 / 30 0 0.",
        # Dice and faces.
        **terms("black", "blue", "red", "yellow", "king", "pirate", "mermaid", "flag", "a bid"),
        **terms("bids", "tricks", "bonuses"),
        "unknown_die": "a die is one of {dice:, }, not {given}",
        "unknown_face": "a face is a number, flag, mermaid, pirate or king, not {given}",
        "not_a_face_of_die": "a {die} die has no {face}: its faces are {faces}",
        "too_many_of_die": (
            "the bag holds only {count} {die} die",
            "the bag holds only {count} {die} dice",
        ),
        "too_many_of_face": "{count} × {face} in one trick, but dice that can show it: {dice}",
        "too_many_of_face.together": "the bag has too few dice to show these faces in one trick",
        # The pad.
        "impossible_bonus": (
            "a bonus of {bonus} is impossible with this bag: it can be {possible:, }"
        ),
        "impossible_bonus.many": (
            "a bonus of {bonus} is impossible with this bag: it can be {possible:, }, ..."
        ),
        "impossible_bonus.no_trick": "a bonus comes only with a trick, and none was taken",
        "impossible_bonus.kings": "the bag has too few Kings for bonuses of {bonus} in a round",
        "pad_full": "the pad is full: this game has {rounds} rounds",
        "tricks_do_not_add_up": "the tricks of round {round} must add up to {round}, not {tricks}",
        # Rules.
        "bad_bag.name": "a die's name is one word of letters, not {given}",
        "bad_bag.same_name": "two kinds of dice in the bag have the same name",
        "bad_bag.fields": "a die has a name, a count and faces, not {given}",
        "bag_too_small": (
            "{players} players need {needed} dice for round {round}, but the bag has {dice}"
        ),
        "bag_too_small.hands": "{players} hands of {size} need more than the bag's {dice} dice",
        # A view that a caller made.
        "bad_view.order": "in this view seat {seat} was to play, but another did",
        "bad_view.turn": "in this view it is not the seat's turn to play from this hand",
        "bad_view.waits": "in this view the seat has bid, and waits for the others",
        "bad_view.no_bid": "in this view the seat has yet to bid: see advise_bid",
        "bad_view.no_deal": "no deal fits the colours that the players have shown to lack",
        "bad_view.lacks": "this is not a seat's view of Skull King dice: it lacks {field}",
    }
)
