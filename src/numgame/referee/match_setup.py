"""What is settled before a match's first step, and the checks of it."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from dice.support.catalogues import ENGLISH
from dice.support.checks import flag, items, one_of, seed_of, whole
from dice.table import Bot
from dice.table.players import checked_bot, checked_name
from dice.table.screen import Screen
from dice.table.work import Work
from numgame.referee.controls import CUSTOM, checked_move_time
from numgame.referee.messages import Options
from numgame.referee.registry import Entry, entry_for

Functions = Mapping[int, Bot[Any]]
"""The bots that are functions, by seat. A setup and a record know them only as `CUSTOM`."""


class Setup(NamedTuple):
    """A match is a function of this and its steps."""

    game: str
    names: tuple[str, ...]
    rules: Any
    seed: int
    bots: tuple[str | None, ...]
    """As the match begins."""
    chance: Literal["referee", "frontend"]
    options: Options

    @property
    def entry(self) -> Entry:
        return entry_for(self.game)

    def screen(self, language: str = ENGLISH) -> Screen[Any, Any, Any, Any]:
        return self.entry.screen(self.names, self.rules, language)

    def seconds(self) -> float:
        """Of the dearest single piece of work that the match cannot do without."""
        players, rate = len(self.names), self.entry.seconds
        setting_up = Work("setup", players, bots=named_bots(self.bots))
        return max(rate(self.rules, setting_up), rate(self.rules, Work("step", players)))


def setup_of(
    game: object,
    players: object,
    rules: object,
    seed: object,
    bots: object,
    chance: Any,
    options: Options,
) -> tuple[Setup, Functions]:
    entry = entry_for(game)
    names = tuple(map(checked_name, entry.seats(players)))
    rules, seed = entry.rules(rules), seed_of(seed)
    seated = checked_bots(bots, len(names), entry)
    setup = Setup(
        entry.name,
        names,
        rules,
        seed,
        tuple(CUSTOM if callable(bot) else bot for bot in seated),
        one_of("chance", chance, ("referee", "frontend")),
        checked_options(options),
    )
    return setup, {seat: bot for seat, bot in enumerate(seated) if callable(bot)}


def named_bots(bots: tuple[str | None, ...]) -> tuple[str | None, ...]:
    """By seat, those that the game knows."""
    return tuple(None if bot == CUSTOM else bot for bot in bots)


def checked_options(options: Options) -> Options:
    return {
        "wait_for_ready": flag("wait_for_ready", options["wait_for_ready"]),
        "hints": flag("hints", options["hints"]),
        "move_seconds": checked_move_time(options["move_seconds"]),
    }


def checked_bots(bots: object, players: int, entry: Entry) -> list[str | Bot[Any] | None]:
    """By seat."""
    seated: list[str | Bot[Any] | None] = [None] * players
    if bots is not None and not isinstance(bots, Mapping):
        bots = dict(enumerate(items("bots", bots, players, players)))
    for seat, bot in (bots or {}).items():
        if bot is not None:
            seated[whole("a bot's seat", seat, 0, players - 1)] = checked_bot(bot, entry.bots)
    return seated
