"""The server's refusals in English, by key."""

from dice.support.phrases import Phrasebook

_LIMIT = "the limit on this server is"
_FILE = "the database file is damaged here ({cause}): restore a backup"

phrase = Phrasebook(
    {
        # Requests
        "bad_request.path": "there is no route {path!r}; /docs lists the routes",
        "bad_request.method": "{path!r} takes {methods:, }, not {method}",
        "body.empty": "the body is empty",
        "body.not_json": "the body is not valid JSON ({cause})",
        "body.no_type": "{fault}; there is no Content-Type: send JSON, as application/json",
        "body.wrong_type": "{fault}; Content-Type is {value}: send JSON, as application/json",
        "body.not_an_object": "the body must be a JSON object, not {value}",
        "body.unknown_field": "unknown field {name}; the fields are {names:, }",
        "body.missing_field": "the body needs the field {name!r}",
        "body.no_ticket": "send the ticket of the view that you acted on",
        "body.key": "key must be random text of {fewest} to {most} characters",
        "body_too_large": "the limit of this body is {most:,} bytes",
        "query.count": "{name} must be a whole number from 0 to 2**53, not {value}",
        "query.link": "link must hold the table's code, in up to {most} bytes",
        "internal_error": "internal error: {error}",
        # Who may do what
        "bad_token.missing": (
            "send a token, as Authorization: Bearer TOKEN or as Numgame-Token: TOKEN"
        ),
        "bad_token.scheme": (
            "the Authorization header must be the word Bearer and then the token; "
            "or send Numgame-Token: TOKEN"
        ),
        "bad_token.match": "this token belongs to no seat of this match",
        "bad_token.table": "this token belongs to no seat of this table",
        "forbidden.host": "this server answers only to its own address: see --allow-host",
        "forbidden.origin": "this origin is not allowed: see --allow-origin",
        "forbidden.no_seat": "this needs a seat's token: the table's has no moves to choose",
        "forbidden.record": "the record holds secrets until the match is over",
        "forbidden.delete": "only the table's token can delete a match",
        "forbidden.results": "only the table's token can download the results",
        "forbidden.start": "only the table's token can start a match",
        "forbidden.change": "only the table's token can change the table",
        "forbidden.other_seat": "this needs that seat's own token, or the table's",
        "forbidden.running_deal": "this deal is being played at a table without hints",
        "no_token": "seat {seat} began as a bot, so nobody has a token to play it",
        # The lobby
        "no_such_table": "there is no table {table!r}",
        "table_started": "this table has started: you can watch",
        "table_not_started": "this table has not started yet",
        "no_such_guest": "nobody has joined this table in seat {seat}",
        "seat_is_present": "{name} is still at the table",
        "host_is_present": "the host is still at the table, and can end the pause",
        "table_full": "every seat at this table is taken",
        "seats.no_person": "a table needs a seat for at least one person",
        "seats.number": (
            "this game is for {fewest} to {most} players, people and bots together, not {seats:,}"
        ),
        "name_invisible": "a name needs a letter or a sign that can be seen",
        "name_taken": "someone at this table is called {name} already",
        "match_not_over.unstarted": "this table has not started yet",
        "match_not_over.in_play": "this table's match is still in play",
        "too_few_players": "this table needs at least {fewest} to join",
        "too_many_guesses": "too many wrong codes: wait {seconds} seconds",
        "too_many_matches.tables": "the limit is {most:,} tables",
        # Limits
        "busy.waiting": "too much of this work is waiting: try again shortly",
        "busy.worker": "the process for this work ended: try again",
        "too_much_work.estimate": _LIMIT + " what it can solve in about {seconds:g} seconds",
        "too_much_work.size": "this is too large to solve: use fewer bots or simpler rules",
        "too_much_work.step": (
            _LIMIT + " rules under which a step of a match takes about {seconds:g} seconds"
        ),
        "too_much_work.time": _LIMIT + " {seconds:g} seconds for this work",
        "too_much_work.memory": _LIMIT + " {megabytes:,} MB of memory for this work",
        "match_too_long.bytes": _LIMIT + " {most:,} bytes for the steps of a match",
        "too_many_connections": "the limit is {most:,} connections",
        "too_many_streams.token": "the server's limit is {most} streams for this token",
        "too_many_streams.spectators": (
            "the server's limit is {most} streams for a match's spectators"
        ),
        "too_many_streams.server": "the server's limit is reached for all its streams",
        # Storage
        "not_stored": "the database failed: {cause}",
        "damaged_match": "this match cannot be replayed, but can be deleted: {cause}",
        "damaged_match.file": _FILE,
        "damage.setup": "its rules, players or tokens have changed, or are lost",
        "damage.count": "{found} of its steps were found, and {stored} were stored",
        "damage.steps": "one of its steps, or its clock, has changed",
        "damage.missing_step": "step {step} is missing",
        "damaged_table": "this table is damaged: open a new one",
        "damaged_table.file": _FILE,
    }
)
