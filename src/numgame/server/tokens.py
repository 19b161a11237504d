"""Tokens are shown once, and kept only as digests."""

import secrets
from hashlib import sha256

from dice.support.errors import InputValueError
from numgame.referee.errors import Refusal
from numgame.server.store import Tokens

SHORTEST_KEY, LONGEST_KEY = 32, 200


def new_token() -> str:
    return secrets.token_urlsafe(32)


def token_from(key: object, code: str) -> str:
    """The same for the same key at the same table, so that a lost reply can be asked for again."""
    if not isinstance(key, str) or not SHORTEST_KEY <= len(key) <= LONGEST_KEY:
        raise InputValueError(
            f"key must be random text of {SHORTEST_KEY} to {LONGEST_KEY} characters"
        )
    return digest(f"{code} {key}")


def digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def seat_of(token: str | None, tokens: Tokens) -> int | None:
    """None for the table, and for a spectator, who has no token."""
    if token is None:
        return None
    if (known := digest(token)) not in tokens:
        raise Refusal("bad_token", "this token belongs to no seat of this match")
    return tokens[known]
