"""Skull King's entry in the registry of games."""

from dice.skullking import helpers, workload
from dice.skullking.bots import BOTS
from dice.skullking.coach import SkullKingCoach
from dice.skullking.game import Game
from dice.skullking.limits import FEWEST_PLAYERS, MOST_PLAYERS
from dice.skullking.messages import SeatAction, SkullKingEvent, SkullKingView, TableAction
from dice.skullking.rules import PRESETS, rules_from
from dice.skullking.rules_in_force import describe
from dice.skullking.screen import SkullKingScreen
from dice.table.entry import GameEntry
from dice.table.messages import by_type

ENTRY = GameEntry(
    name="skullking",
    new_game=Game,
    players=range(FEWEST_PLAYERS, MOST_PLAYERS + 1),
    presets=PRESETS,
    view=SkullKingView,
    actions=by_type(SeatAction | TableAction),
    events=by_type(SkullKingEvent),
    bots=BOTS,
    usual_bot="rule-based",
    usual_players=4,
    adviser=lambda rules, view: "advice",
    read_rules=rules_from,
    screen=SkullKingScreen,
    coach=SkullKingCoach,
    round_ends="round_scored",
    seconds=workload.seconds,
    helpers={**helpers.HELPERS, "describe": describe},
)
