"""Tokens are shown once, and kept only as digests."""

import secrets
from hashlib import sha256

from dice.support.errors import InputValueError
from numgame.referee.errors import Refusal
from numgame.server.limits import LONGEST_KEY, SHORTEST_KEY
from numgame.server.stored import Tokens
from numgame.server.wording import phrase


def new_token() -> str:
    return secrets.token_urlsafe(32)


def token_from(key: object, code: str) -> str:
    """The same for the same key at the same table, so that a lost reply can be asked for again."""
    if not isinstance(key, str) or not SHORTEST_KEY <= len(key) <= LONGEST_KEY:
        raise InputValueError(phrase("body.key", fewest=SHORTEST_KEY, most=LONGEST_KEY))
    return digest(f"{code} {key}")


def digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def seat_of(token: str | None, tokens: Tokens) -> int | None:
    """None for the table, and for a spectator, who has no token."""
    if token is None:
        return None
    if (known := digest(token)) not in tokens:
        raise Refusal(phrase("bad_token.match"))
    return tokens[known]
