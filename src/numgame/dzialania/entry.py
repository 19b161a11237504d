"""Działania's entry in the registry of games."""

from dice.table.entry import GameEntry
from dice.table.messages import by_type
from numgame.dzialania import helpers
from numgame.dzialania.bots import BOTS, stand_in
from numgame.dzialania.coach import DzialaniaCoach
from numgame.dzialania.game import Game
from numgame.dzialania.limits import MOST_PLAYERS
from numgame.dzialania.messages import DzialaniaEvent, DzialaniaView, SeatAction, TableAction
from numgame.dzialania.rules import PRESETS
from numgame.dzialania.rules_in_force import describe
from numgame.dzialania.screen import DzialaniaScreen
from numgame.dzialania.spoilers import SPOILERS
from numgame.dzialania.workload import seconds

ENTRY = GameEntry(
    name="dzialania",
    new_game=Game,
    players=range(1, MOST_PLAYERS + 1),
    presets=PRESETS,
    view=DzialaniaView,
    actions=by_type(SeatAction | TableAction),
    events=by_type(DzialaniaEvent),
    bots=BOTS,
    usual_bot="casual",
    adviser=lambda rules, view: "perfect",
    screen=DzialaniaScreen,
    coach=DzialaniaCoach,
    stand_in=stand_in,
    round_ends="deal_scored",
    helpers={**helpers.HELPERS, "describe": describe},
    spoilers=SPOILERS,
    seconds=seconds,
)
