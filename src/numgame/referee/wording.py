"""The referee's refusals, labels and notes."""

from dice.support.phrases import Phrasebook

phrase = Phrasebook(
    {
        "cannot_undo.nothing": "nothing has been entered yet",
        "cannot_undo.own_chance": "only a match with real dice or cards can be undone",
        "cannot_undo.too_many": "the limit is {most} undos in one match",
        "malformed_action.undo": "the action 'undo' has no other field",
        "malformed_action.value": "an action holds numbers, text and flat lists, not {value}",
        "match_too_long": "the limit of a match is {most:,} steps",
        "move_time_out_of_range": "a move has above 0 and up to {most:,} seconds, not {value}",
        "no_hints": "this table plays without hints",
        "no_such_match": "there is no match {match!r}",
        "not_due.no_clock": "no 'clock' step is due: no clock is running",
        "not_due.not_waiting": "the table is not waiting for anyone to be ready",
        "not_due.report": "only a match with real dice or cards takes a {type!r} report",
        "not_paused": "the match is not paused",
        "not_your_turn.ready": "the table is not waiting for seat {seat}",
        "paused": "the match is paused",
        "ready": "Ready",
        "stale_ticket": "the match has moved on since that view: look again",
        "too_many_matches": "the limit is {most:,} matches: delete one",
        "unknown_game": "unknown game {value}; the games are {games:, }",
        "unknown_game.rules": (
            "unknown game {value}; the games are {games:, }; Countdown and 24 are rules of {game}"
        ),
        "unreadable_move.empty": "type a move",
        "unreadable_move.not_text": "a typed move must be text, not {value}",
        "unreadable_move.too_long": "a typed move has up to {most:,} characters",
        "waiting_for_ready": "play goes on when everyone is ready",
        # A review's notes, and the causes of moves that it could not weigh.
        "estimated": "These values are estimates.",
        "unweighed": (
            "{count} move could not be weighed: {cause}.",
            "{count} moves could not be weighed: {cause}.",
        ),
        "only_reported": "only the result of the turn or round was reported",
        "other_unit": "the value is in another unit than the review's",
        # Why a record cannot be replayed.
        "bad_record.field": "the record has no {name!r}",
        "bad_record.format": 'this is not a match record, which has "format": "{format}"',
        "bad_record.options": "the record's options are {names:, }",
        "bad_record.step": "step {step} is wrong: {cause}",
        "bad_record.step_fields": "a step has a seat and an action",
        "bad_record.steps": "the record's steps must be a list of up to {most:,}",
        "bad_record.version": "the record has version {value}, and this release reads 1 to {last}",
    }
)
