from dice.table.chance import Chance as Chance
from dice.table.errors import IllegalMove as IllegalMove
from dice.table.protocol import TABLE as TABLE
from dice.table.protocol import Action as Action
from dice.table.protocol import Bot as Bot
from dice.table.protocol import Event as Event
from dice.table.protocol import Game as Game
