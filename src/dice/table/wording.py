"""The refusals that every game has."""

from dice.support.phrases import Phrasebook, terms

phrase = Phrasebook(
    {
        **terms("a bot", "a move", "a seat", "an entry", "players", "the points"),
        **terms("a bonus", "a score", "the number of players"),
        "game_over": "the game is over",
        "malformed_action.missing_field": "the action {type!r} needs the field {field!r}",
        "malformed_action.not_an_object": 'an action is an object with a "type", not {value}',
        "malformed_action.unknown_field": "the action {type!r} has no field {field}",
        "name_length": "a player's name has 1 to {most} characters, not {value}",
        "name_not_text": "a player's name must be text, not {value}",
        "no_advice": "this game has no advice",
        "not_due.chance": "no chance step is due",
        "not_due.move": "no {type!r} step is due: it is a player's move",
        "not_due.other_step": "no {type!r} step is due: a {due!r} step is due",
        "not_your_turn": "it is not the turn of seat {seat}",
        "resigned": "seat {seat} has resigned already",
        "seconds_out_of_range": "seconds must be from 0 to 1e9, not {value}",
        "unknown_action": '"type" must be one of {types:, }, not {value}',
    }
)
