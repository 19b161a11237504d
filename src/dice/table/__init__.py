"""What every game shares: the `Game` protocol, refusals, events and chance."""

from dice.table.chance import Chance
from dice.table.protocol import TABLE, Action, Bot, Event, Game, IllegalMove

__all__ = ["TABLE", "Action", "Bot", "Chance", "Event", "Game", "IllegalMove"]
