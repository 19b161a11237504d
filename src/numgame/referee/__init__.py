"""One referee for all the games, which any frontend can drive."""

from numgame.referee.match import Match
from numgame.referee.operations import schemas
from numgame.referee.record import RecordError

__all__ = ["Match", "RecordError", "schemas"]
