"""The result of many games between bots."""

from dataclasses import dataclass
from math import sqrt

from dice.support.flat import FlatResult

MOST_GAMES = 10**9
_Z = 1.959964  # 95% of a normal distribution lies within this many deviations


@dataclass(frozen=True, slots=True)
class WinRates(FlatResult):
    """How often each of the `bots` won, in so many `games`."""

    bots: tuple[str, ...]
    wins: tuple[float, ...]
    """A shared win is split."""
    games: int

    _columns = "bots games wins rates intervals"

    @property
    def rates(self) -> tuple[float, ...]:
        """Each bot's share of the games."""
        return tuple(wins / self.games for wins in self.wins)

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """Wilson's 95% confidence interval for each rate."""
        return tuple(_wilson(rate, self.games) for rate in self.rates)

    def __str__(self) -> str:
        return "\n".join(
            f"{bot}: {rate:.1%} ({low:.1%} to {high:.1%})"
            for bot, rate, (low, high) in zip(self.bots, self.rates, self.intervals, strict=True)
        )


def _wilson(rate: float, games: int) -> tuple[float, float]:
    prior = _Z**2 / games
    centre = (rate + prior / 2) / (1 + prior)
    half = _Z * sqrt(max(0, rate * (1 - rate)) / games + prior / (4 * games)) / (1 + prior)
    return max(0.0, centre - half), min(1.0, centre + half)
