"""Who sits at a table: people by name, bots by name or as any function, and games of bots."""

from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from dice.support.checks import one_of, shown
from dice.support.errors import InputTypeError, InputValueError
from dice.table.chance import Chance
from dice.table.limits import LONGEST_NAME, MOST_BOT_MOVES
from dice.table.protocol import TABLE, Bot, Game
from dice.table.wording import phrase

R = TypeVar("R")


def checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise InputTypeError(phrase("name_not_text", value=shown(name)))
    if not name.strip() or len(name) > LONGEST_NAME:
        raise InputValueError(phrase("name_length", most=LONGEST_NAME, value=shown(name)))
    return str(name)


def checked_bot(bot: Any, names: Collection[str]) -> str | Bot[Any]:
    function: Bot[Any] = bot
    return function if callable(bot) else one_of("a bot", bot, names)


def name_of(bot: str | Bot[Any]) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


def play_out(game: Game, bots: Sequence[Bot[R]], rules: R, chance: Chance) -> tuple[int, ...]:
    """Returns the winners."""
    for _ in range(MOST_BOT_MOVES):
        if game.is_over:
            return game.winners
        for seat in game.to_act:
            game.apply(seat, bots[seat](game.view(seat), rules, chance))
        if game.chance_due:
            game.apply(TABLE, game.draw(chance))
    raise InputValueError(f"these bots did not finish a game in {MOST_BOT_MOVES:,} moves")
