"""Tokens are shown once, and kept only as digests."""

import secrets
from hashlib import sha256

from numgame.referee.errors import Refusal
from numgame.server.store import Tokens


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def seat_of(token: str | None, tokens: Tokens) -> int | None:
    """None for the table, and for a spectator, who has no token."""
    if token is None:
        return None
    if (known := digest(token)) not in tokens:
        raise Refusal("bad_token", "this token belongs to no seat of this match")
    return tokens[known]
