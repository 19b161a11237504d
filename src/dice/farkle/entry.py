"""Farkle's entry in the registry of games."""

from dice.farkle import helpers, workload
from dice.farkle.bots import BOTS, adviser, seating_for, stand_in
from dice.farkle.coach import FarkleCoach
from dice.farkle.game import Game
from dice.farkle.limits import MOST_PLAYERS
from dice.farkle.messages import FarkleEvent, FarkleView, SeatAction, TableAction
from dice.farkle.rules import PRESETS
from dice.farkle.rules_file import rules_from
from dice.farkle.rules_in_force import describe
from dice.farkle.screen import FarkleScreen
from dice.table.entry import GameEntry
from dice.table.messages import by_type

ENTRY = GameEntry(
    name="farkle",
    new_game=Game,
    players=range(1, MOST_PLAYERS + 1),
    presets=PRESETS,
    view=FarkleView,
    actions=by_type(SeatAction | TableAction),
    events=by_type(FarkleEvent),
    bots=BOTS,
    usual_bot="best-points",
    adviser=adviser,
    read_rules=rules_from,
    screen=FarkleScreen,
    stand_in=stand_in,
    coach=FarkleCoach,
    helpers={**helpers.HELPERS, "describe": describe},
    seconds=workload.seconds,
    prepare=seating_for,
)
