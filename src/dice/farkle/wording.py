"""The labels, rules, refusals and notes of a game of Farkle, in words."""

from dice.support.phrases import Phrasebook

phrase = Phrasebook(
    {
        # Labels.
        "start_afresh": "Start afresh",
        "take_over": (
            "Take over {points} and roll {count} die",
            "Take over {points} and roll {count} dice",
        ),
        "keep_and_bank": "Keep {keep} and bank {points}",
        "keep_and_roll": ("Keep {keep} and roll {count} die", "Keep {keep} and roll {count} dice"),
        "keep_and_overshoot": "Keep {keep}, which passes the goal and ends the turn",
        # What stands for `keep` in a label, where the faces alone do not tell the dice apart.
        "kept_dice.places": "{faces} @ {numbers}",
        "kept_dice.named": "{faces} ({dice:, })",
        "kept_dice.places_named": "{faces} @ {numbers} ({dice:, })",
        "kept_die.named": "{faces} on {die}",
        "kept_die.named_wild": ("wild on {die}", "{count} wilds on {die}"),
        "kept_die.unnamed": "{faces} on die {die}",
        "kept_die.unnamed_wild": "wild on die {die}",
        # The rules in force.
        "rule_goal": "The first to {points:,} points wins.",
        "rule_goal.final_round": (
            "Once someone has {points:,} points, everyone else has one more turn. The most wins."
        ),
        "rule_goal.exact": "Only exactly {points:,} points win. Passing them is a farkle.",
        "rule_opening": "A player's first bank needs {points:,} points.",
        "rule_minimum_bank": "Every bank needs {points:,} points.",
        "rule_penalty.first_roll": (
            "Three turns in a row whose first roll is a farkle cost {points:,} points."
        ),
        "rule_penalty.any_roll": "Three farkles in a row cost {points:,} points.",
        "rule_last_die": (
            "A last die has two tries. If it scores, it brings a bonus of {points:,} points, "
            "which grows by as much each time in the same turn."
        ),
        "rule_six_of_a_kind": "Six of a kind in one roll wins the game.",
        "rule_dice": "The game is played with {dice} dice.",
        "rule_hot_dice": "Hot dice must be rolled again.",
        "rule_piggyback": (
            "The next player may take over the dice and the points that a bank leaves."
        ),
        "rule_wilds": "A wild face scores on its own too.",
        "rule_loadout": "Player {number} rolls these dice: {dice:, }.",
        "fair_die": "fair",
        # Moves.
        "too_few_points": "a turn banks at {least} or more, not {points}",
        "too_few_points.first": "the first turn banks at {least} or more, not {points}",
        "must_roll": "hot dice must be rolled again",
        "not_due.no_offer": "no turn is on offer: keep dice, and roll or bank",
        "not_due.offer_first": "first take over the last turn, or start afresh",
        "not_rolled.places": "the dice at {places} do not show {dice}",
        "ambiguous_keep": "different dice show {dice}: give their places too",
        "does_not_score.together": "these dice do not all score: {dice}",
        "places_needed": "the dice differ, so give the places in the loadout of these {count}",
        "place_twice": "a die's place is given twice",
        "type_a_keep": (
            "Type dice to keep, then r to roll or b to bank: 115 r. A bare r or b keeps the most."
        ),
        "type_take_or_start": "Type t to take over, or s to start afresh.",
        # What is reported of real dice.
        "never_shows": "the die {die:.40} never shows a {face}",
        "not_due.order_first": "say who starts before you report a turn",
        "not_due.has_begun": "the game has begun, so who starts is settled",
        "resigned.starter": "seat {seat} has resigned, so it cannot start",
        "impossible_outcome.unit": "points come in steps of {unit} here, so {points} cannot be",
        "impossible_outcome.held": "this turn holds {held} already, so it cannot bank {points}",
        "impossible_outcome.first_roll": "a turn that has scored did not fail at its first roll",
        "impossible_outcome.dice_left": "a farkle leaves no dice to take over",
        "type_a_roll": (
            "Type the die that was rolled, or the whole turn: bank 350, or farkle.",
            "Type the {count} dice that were rolled, or the whole turn: bank 350, or farkle.",
        ),
        "not_a_roll": "A die shows 1 to 6, so {given} is not a roll. {how}",
        "not_a_roll.count": ("That is {count} die. {how}", "That is {count} dice. {how}"),
        # Dice and scoring tables.
        "bad_die.no_face": "a die needs a face with a weight above 0",
        "bad_die.ratio": "a weight is 0, or at least 1/{ratio:,} of the largest",
        "bad_die.name": "a die's name is text of up to {most} characters, not {given}",
        "bad_die.weight_type": "a weight must be a number, not {given}",
        "bad_die.weight": "a weight must be from 0 to 10¹², not {given}",
        "too_many_dice": "{name} must hold at most {most:,} dice",
        "bad_scoring.empty": "nothing scores in this table, so a game could never end",
        "bad_scoring.face": "{name}: a die has no face {given}",
        "bad_scoring.dice": "other: {given} is not one to six dice with faces 1 to 6",
        "bad_scoring.twice": "other: the dice {dice} are listed twice",
        "bad_scoring.too_few_dice": "nothing scores with {dice} dice in this table",
        # Rules and positions that cannot be played or solved.
        "bad_rules.exact_and_final": "exact_finish cannot be combined with final_round",
        "bad_rules.exact_unit": (
            "with exact_finish the goal must be a multiple of {unit}, as every score is, not {goal}"
        ),
        "bad_rules.exact_least": (
            "with exact_finish the goal must be at least the first bank, {least}, not {goal}"
        ),
        "bad_rules.loadout_size": "a loadout must hold {dice} dice, not {given}",
        "bad_rules.loadouts": "there are {given} loadouts for {seats} seats",
        "bad_rules.piggyback": "with piggyback the dice pass on, so every seat needs one loadout",
        "bad_rules.always_hot": "these dice are always hot and must be rolled, so no turn ends",
        "turn_too_long": (
            "a turn under these rules runs past the solvers' limit of {most:,} steps of {unit} "
            "points, fewer with bonuses: farkles are too rare, or points too fine"
        ),
        "bad_points.unit": "{name} must be a multiple of {unit} here, not {points}",
        "bad_points.has_won": (
            "a score of {points:,} has reached the goal of {goal:,}, and without a final round "
            "that ends the game"
        ),
        "bad_points.not_opened": "a player who has not opened cannot have {points}",
        # The notes of advice for points.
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
        # Those of a solved game.
        "turn_is_cut.some_dice": "some dice need never farkle, so a turn stops at {goal:,}",
        "lowest_score": "a penalty takes no score below {floor:,} here",
        "unsettled_positions": "{positions:,} positions do not settle, by at most {gap:.0e}",
        # Those of an estimate.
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
