"""Działania's advice and review, by the points that an answer earns if no other beats it."""

from collections.abc import Iterator, Mapping
from typing import Any

from dice.table import Action, Chance
from dice.table.coach import Coach, option
from dice.table.messages import Option
from numgame.dzialania.checker.check import check
from numgame.dzialania.messages import DzialaniaView
from numgame.dzialania.rules import Rules, checked_target
from numgame.dzialania.scoring import best_answer, is_proved, points_alone
from numgame.dzialania.wording import phrase


class DzialaniaCoach(Coach[Rules, DzialaniaView]):
    """Where the search ran out of work, a player may beat it, and no value is exact."""

    def advice(self, view: DzialaniaView, chance: Chance) -> list[Option]:
        cards, target = view["cards"], checked_target(view["target"])
        best = best_answer(tuple(cards), target, self.rules)
        deal = cards, target, is_proved(best, len(cards), self.rules)
        done = self._option(view["answer"], *deal)
        done["action"] = {"type": "done"}
        options = [done] if best is None else [self._option(str(best), *deal), done]
        return sorted(options, key=lambda each: -each["value"])

    def weigh_move(self, view: DzialaniaView, action: Action, chance: Chance) -> None:
        return None

    def weigh_event(self, event: Mapping[str, Any]) -> Iterator[tuple[int, Option, Option]]:
        if event["type"] == "deal_scored":
            deal = event["cards"], event["target"], event["is_best"]
            best = self._option(event["best"], *deal)
            for seat, answer in enumerate(event["answers"]):
                made = self._option(answer, *deal)
                yield seat, made, made if made["value"] > best["value"] else best

    def _option(self, text: str | None, cards: list[int], target: int, exact: bool) -> Option:
        if text is None:
            return option({"type": "done"}, 0, "points", phrase("no_answer"), exact=exact)
        verdict = check(text, cards, target, self.rules)
        points = points_alone(verdict.distance, len(verdict.cards_used), len(cards), self.rules)
        action = {"type": "answer", "text": text, "final": True}
        reason = phrase("answer_verdict", verdict=verdict.phrase)
        return option(action, points, "points", reason, exact=exact)
