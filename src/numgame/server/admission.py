"""Work that is refused on its estimate, before any of it is done."""

from math import inf

from dice.table.work import Work
from numgame.referee.errors import Refusal
from numgame.referee.match_setup import Setup, named_bots
from numgame.server import limits
from numgame.server.wording import phrase


def check_estimate(seconds: float, budget: float) -> None:
    if seconds == inf:  # no budget would help
        raise Refusal(phrase("too_much_work.size"))
    if seconds > budget:
        raise Refusal(phrase("too_much_work.estimate", seconds=budget))


def check_setup(setup: Setup, bots: tuple[str | None, ...], budget: float) -> None:
    """For a match with these bots in its seats."""
    # The game is made and stepped in the server's own process, where nothing can be killed.
    stepping = setup.entry.seconds(setup.rules, Work("step", len(bots)))
    if max(seconds_to_set_up(setup), stepping) > (most := budget / limits.STEPS_IN_A_BUDGET):
        raise Refusal(phrase("too_much_work.step", seconds=round(most, 2)))
    check_estimate(seconds_to_set_up(setup, bots), budget)


def seconds_to_set_up(setup: Setup, bots: tuple[str | None, ...] = ()) -> float:
    """To make the game, and to prepare these bots."""
    seated = named_bots(bots) or (None,) * len(setup.names)
    return setup.entry.seconds(setup.rules, Work("setup", len(seated), bots=seated))
