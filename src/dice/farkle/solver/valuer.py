"""All that has been solved for one table, from which `_core/valuation.pxi` values its turns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf

from dice.farkle._core.solvers import Estimate, Payoffs, Turn, TurnWorkspace, Valuation
from dice.farkle.limits import PENALTIES_BELOW_ZERO
from dice.farkle.rules import Rules
from dice.farkle.solver.final_round import FINEST_LEAD
from dice.farkle.solver.position import Position
from dice.farkle.solver.stakes import Stakes
from dice.farkle.solver.turn_model import TurnModel, model_at

_FAR = 2048  # units to the goal, beyond which an estimate cuts a turn where it all but ends


@dataclass(frozen=True, eq=False)
class Valuer:
    """With neither `games` nor `estimate`, it values only last turns. Threads may share it."""

    rules: Rules
    players: int
    games: Sequence[Payoffs] = ()
    """By seat, of a solved game."""
    estimate: Callable[[], Estimate] | None = None
    lead_tolerance: float = FINEST_LEAD
    """If infinite, each player in a final round is taken to try only to pass the lead."""

    def valuation(self) -> Valuation:
        """A new one, for one thread."""
        needs_spaces = self.players > 2 and self.lead_tolerance < inf
        spaces = {model: model.chaser.workspace() for model in set(self.chasers) if needs_spaces}
        return Valuation(
            self._any_model.book,
            list(self.games),
            self.estimate() if self.estimate else None,
            [(model.chaser, spaces.get(model)) for model in self.chasers],
            self.lead_tolerance,
        )

    def stakes(self, position: Position, closes: bool = False) -> Stakes:
        """`closes` says that a keep of the present roll reaches the goal."""
        model, valuation = model_at(self.rules, position.seat), self.valuation()
        valuation.look_at(position, model.cup, closes)
        standing = position.standings[position.seat]
        aim = position.best + 1 if position.is_last_turn else model.book.goal
        least = model.book.least_bank(standing[1])

        def length(held: int, bonuses: int) -> int:
            ahead = max(aim - standing[0] - held, 0)
            if ahead > _FAR and (position.is_last_turn or not self.games):
                ahead = min(ahead, model.horizon(bonuses))
            is_chased = self.rules.final_round and position.followers != 0
            return max(ahead, least - held) + (model.horizon(bonuses) if is_chased else 0)

        busts = valuation.first_bust, valuation.bust
        return Stakes(model, standing, valuation.banks, length, *busts, self._kernel(model))

    def workspace(self, seat: int) -> TurnWorkspace:
        """With room for any turn of this seat, solved from its first roll."""
        model, rules = model_at(self.rules, seat), self.rules
        top = model.book.goal + 1 + PENALTIES_BELOW_ZERO * rules.farkle_penalty // model.unit
        if self.games:
            top = self.games[seat].highest_top + 1  # with a row from which every bank wins
        elif top > _FAR:
            top = min(top, model.horizon(0))
        top = max(top, model.book.least_bank(False), model.horizon(0) if rules.final_round else 0)
        top *= 1 + rules.piggyback  # a turn that is taken over starts late
        return TurnWorkspace(self._kernel(model), model.check_fits(top), 1, True, rules.piggyback)

    @cached_property
    def chasers(self) -> list[TurnModel]:
        """By seat, if there is a final round."""
        seats = range(self.players if self.rules.final_round else 0)
        return [model_at(self.rules, seat) for seat in seats]

    @cached_property
    def _any_model(self) -> TurnModel:
        return model_at(self.rules, 0)

    def _kernel(self, model: TurnModel) -> Turn:
        return model.kernel_of_three if self.games and self.players == 3 else model.kernel
