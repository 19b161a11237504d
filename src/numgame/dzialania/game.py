"""The whole game of Działania, or of another number puzzle, as a `dice.table.Game`."""

from collections import Counter

from dice.support.checks import flag, items, one_of, pips
from dice.support.errors import InputValueError
from dice.support.json_values import copy_json
from dice.table import Chance, Event, IllegalMove
from dice.table.base_game import BaseGame, checked_seconds, field, shapes
from numgame.dzialania.checker.limits import LONGEST_TEXT
from numgame.dzialania.checker.verdict import verdict_data
from numgame.dzialania.graded_deals import graded_deal
from numgame.dzialania.limits import MOST_ANSWERS_IN_A_DEAL, MOST_PLAYERS
from numgame.dzialania.messages import (
    Answer,
    Cards,
    CardsDealt,
    Clock,
    DealResult,
    DzialaniaEvent,
    DzialaniaView,
    Graded,
    GradedDeal,
    SeatAction,
    TableAction,
    Target,
    TargetRoll,
)
from numgame.dzialania.rules import (
    DICE_PRODUCTS,
    DZIALANIA,
    ROLLED_TARGETS,
    Rules,
    checked_card,
    checked_rules,
    checked_target,
    whole_steps,
)
from numgame.dzialania.scoring import is_proved, score_deal
from numgame.dzialania.wording import phrase

_DEALT_GRADES = ("easy", "medium", "hard", "expert", "unknown")

Events = list[Event[DzialaniaEvent]]


class Game(BaseGame[SeatAction, DzialaniaEvent]):
    """Each deal: the target, the cards, then answers until all are done or time is up.

    >>> from dice.table import TABLE
    >>> game = Game(1)
    >>> events = game.apply(TABLE, {"type": "roll", "dice": [3, 4, 4]})
    >>> events = game.apply(TABLE, {"type": "cards", "cards": [10, 5, 55, 6, 15, 9]})
    >>> events = game.apply(0, {"type": "answer", "text": "55 x 6 + 15", "final": True})
    >>> game.scores
    (1,)
    """

    _SEAT_ACTIONS = shapes(SeatAction)
    _TABLE_ACTIONS = shapes(TableAction)
    _difficulty: str | None = None  # of this deal, if it was dealt by its grade

    def __init__(self, players: int, rules: Rules | str = DZIALANIA) -> None:
        super().__init__(players, 1, MOST_PLAYERS)
        self._rules = rules = checked_rules(rules)
        if not rules.reshuffle and rules.deals * rules.hand_size > len(rules.deck):
            size, deck = rules.hand_size, len(rules.deck)
            raise InputValueError(
                phrase("talon_too_small", deals=rules.deals, cards=size, deck=deck)
            )
        if rules.difficulty == "expert" and whole_steps(rules) == rules:
            raise InputValueError(phrase("no_expert_deals"))
        self._talon = list(rules.deck)
        self._deal = 0
        self._last_deal: DealResult | None = None
        self._next_deal()

    @property
    def time_left(self) -> float | None:
        """Seconds left for this deal's answers, or None while no clock runs."""
        if not self._to_act or self._rules.time_limit is None:
            return None
        return self._rules.time_limit - self._elapsed

    def draw(self, chance: Chance) -> TableAction:
        """A random outcome for `chance_due`, for the table to apply."""
        kind = self._chance_kind()
        if self._may_deal_whole():
            return graded_deal(self._talon, self._rules, chance)
        if kind == "roll":
            return {"type": "roll", "dice": chance.roll(3)}
        if kind == "target" and self._rules.targets == DICE_PRODUCTS:
            return {"type": "target", "target": (chance.below(12) + 1) * (chance.below(12) + 1)}
        if kind == "target":
            return {"type": "target", "target": chance.choice(self._rules.targets)}
        return {"type": "cards", "cards": chance.sample(self._talon, self._rules.hand_size)}

    def view(self, seat: int | None) -> DzialaniaView:
        """What that seat, or with None a spectator, may know. A fresh JSON value."""
        graded: Graded = {"difficulty": self._difficulty} if self._difficulty else {}
        return {
            **self._base_view(seat),
            **graded,
            "deal": self._deal,
            "deals": self._rules.deals,
            "target": self._target,
            "cards": self._cards[:],
            "cards_left": len(self._talon),
            "time_left": self.time_left,
            "answered": sorted(self._answers),
            "answer": None if seat is None else self._answers.get(seat),
            "send": {"type": "answer", "text": "", "final": True} if seat in self._to_act else None,
            "last_deal": copy_json(self._last_deal),
        }

    def _may_deal_whole(self) -> bool:
        is_first = self._target is None or len(self._rules.targets) == 1
        return self._rules.difficulty != "any" and self._due is not None and is_first

    def _check_may_interrupt(self, kind: str) -> None:
        if kind != "deal" or not self._may_deal_whole():
            super()._check_may_interrupt(kind)

    def _legal_actions(self, seat: int) -> list[SeatAction]:
        return [{"type": "done"}]

    def _describe_chance(self) -> tuple[str, dict[str, str]]:
        if self._due == "roll":
            return "Roll for the target", {"dice": "three dice: hundreds, tens and units"}
        if self._due == "target":
            return "Draw the target", {"target": "one of the rules' targets"}
        return "Turn up the cards", {"cards": f"{self._rules.hand_size} cards from the talon"}

    def _next_deal(self) -> None:
        targets = self._rules.targets
        self._deal += 1
        self._target = targets[0] if len(targets) == 1 else None
        self._cards: list[int] = []
        self._answers: dict[int, str] = {}  # fastest first
        self._answer_counts: Counter[int] = Counter()
        self._elapsed, self._difficulty = 0.0, None
        if self._rules.reshuffle:
            self._talon = list(self._rules.deck)
        if self._target is not None:
            self._ask_chance("cards")
        else:
            self._ask_chance("roll" if targets == ROLLED_TARGETS else "target")

    def _on_roll(self, action: TargetRoll) -> Events:
        hundreds, tens, units = field(pips, action["dice"], 3, 3)
        return self._set_target(100 * hundreds + 10 * tens + units)

    def _on_target(self, action: Target) -> Events:
        return self._set_target(self._checked_target(action["target"]))

    def _checked_target(self, given: object) -> int:
        if (target := field(checked_target, given)) not in self._rules.targets:
            raise IllegalMove(phrase("impossible_outcome.target", target=target))
        return target

    def _set_target(self, target: int) -> Events:
        self._target = target
        self._ask_chance("cards")
        return [Event({"type": "target", "deal": self._deal, "target": target})]

    def _on_cards(self, action: Cards) -> Events:
        self._take_cards(action["cards"])
        return [Event(self._open_deal())]

    def _on_deal(self, action: GradedDeal) -> Events:
        target = self._checked_target(action["target"])
        difficulty = field(one_of, "difficulty", action["difficulty"], _DEALT_GRADES)
        self._take_cards(action["cards"])
        self._difficulty, events = difficulty, self._set_target(target)
        return [*events, Event({**self._open_deal(), "difficulty": difficulty})]

    def _take_cards(self, given: object) -> None:
        size, talon = self._rules.hand_size, self._talon[:]
        cards = [field(checked_card, card) for card in field(items, "cards", given, size, size)]
        for card in cards:
            if card not in talon:
                left = self._talon.count(card)
                raise IllegalMove(phrase("impossible_outcome.card", left=left, card=card))
            talon.remove(card)
        self._talon, self._cards = talon, cards

    def _open_deal(self) -> CardsDealt:
        assert self._target is not None
        self._wait_for(self._playing())
        return {
            "type": "cards",
            "deal": self._deal,
            "cards": self._cards[:],
            "target": self._target,
        }

    def _on_clock(self, action: Clock) -> Events:
        seconds, left = field(checked_seconds, action["seconds"]), self.time_left or 0
        if seconds < left:
            self._elapsed += seconds
            return []
        return [Event({"type": "time_up"}), *self._score_deal()]

    def _on_answer(self, seat: int, action: Answer) -> Events:
        text, final = action["text"], field(flag, "final", action.get("final", False))
        if not isinstance(text, str) or len(text) > LONGEST_TEXT:
            raise IllegalMove(phrase("malformed_action.answer", most=LONGEST_TEXT))
        if self._answer_counts[seat] == MOST_ANSWERS_IN_A_DEAL:
            raise IllegalMove(phrase("too_many_answers", most=MOST_ANSWERS_IN_A_DEAL))
        self._answer_counts[seat] += 1
        if self._answers.get(seat) != text:  # a new answer is as fast as its own time
            self._answers.pop(seat, None)
            self._answers[seat] = text
        events: Events = [Event({"type": "answer", "seat": seat}, seat, {"text": text})]
        return events + self._on_done(seat, action) if final else events

    def _on_done(self, seat: int, action: SeatAction) -> Events:
        self._wait_for(tuple(other for other in self._to_act if other != seat))
        events: Events = [Event({"type": "done", "seat": seat})]
        return events if self._to_act else events + self._score_deal()

    def _go_on_without(self, seat: int) -> Events:
        self._answers.pop(seat, None)
        return self._on_done(seat, {"type": "done"}) if seat in self._to_act else []

    def _score_deal(self) -> Events:
        assert self._target is not None
        seats = range(self._players)
        order = [*self._answers, *(seat for seat in seats if seat not in self._answers)]
        score = score_deal(map(self._answers.get, order), self._cards, self._target, self._rules)
        points = [score.points[order.index(seat)] for seat in seats]
        self._scores = [total + won for total, won in zip(self._scores, points, strict=True)]
        self._last_deal = {
            "deal": self._deal,
            "cards": self._cards[:],
            "target": self._target,
            "answers": [self._answers.get(seat) for seat in seats],
            "verdicts": [verdict_data(score.verdicts[order.index(seat)]) for seat in seats],
            "points": points,
            "best": None if score.best is None else str(score.best),
            "is_best": is_proved(score.best, len(self._cards), self._rules),
        }
        scored: Event[DzialaniaEvent] = Event({"type": "deal_scored", **copy_json(self._last_deal)})
        if self._deal == self._rules.deals:
            return [scored, self._finish(self._leaders())]
        self._next_deal()
        return [scored]
