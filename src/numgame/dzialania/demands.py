"""What a puzzle must be like, and the judge that picks out the deals which are."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, Literal, NamedTuple, get_args

from dice.support.checks import is_integer, items, one_of, whole
from dice.support.errors import InputValueError
from numgame.dzialania._core.answers import PASSED_AT_ONCE
from numgame.dzialania.dealer import Dealt
from numgame.dzialania.effort.grades import Difficulty, Grade, grades_from, tallies_of
from numgame.dzialania.effort.weighing import EVERY_WAY, Deal, answers_for
from numgame.dzialania.limits import MOST_COUNTED_ANSWERS, MOST_WANTED_STEPS
from numgame.dzialania.rules import Rules, exhaustive_size, is_wider, whole_steps

Need = Literal["factorial", "fraction", "power", "root", "join"]

_WITHOUT: dict[str, dict[str, Any]] = {
    "factorial": {"max_factorial": None},
    "fraction": {"fractions": False},
    "power": {"powers": False},
    "root": {"roots": False, "square_roots": False},
    "join": {"join": False},
}

# Work is counted in plain searches of six cards.
_WIDE_SEARCH_COST = 25
_GRADE_COST = 10
_QUICK_CARDS = 6  # each further card multiplies the work
_MOST_COSTLY_CARDS = 3  # past so many further cards, a search's own limit on its work takes over

_NOT_PLAIN = {"expert", "impossible"}


class Demands(NamedTuple):
    """As `generate` takes them. A deal is held to them in this order."""

    difficulty: str | None = None
    needs: str | None = None
    answers: int | Iterable[int] | None = None
    steps: int | Iterable[int] | None = None
    takes_working: bool = False
    """Pass over a deal that one of several cards answers alone."""

    def checked(self) -> "Demands":
        difficulty, needs, answers, steps, _ = self
        if difficulty is not None:
            one_of("difficulty", difficulty, get_args(Difficulty))
        if needs is not None:
            one_of("needs", needs, get_args(Need))
            if difficulty not in (None, "expert"):
                raise InputValueError(
                    f"a puzzle that needs a {needs} is 'expert', not {difficulty!r}"
                )
        if difficulty == "impossible" and (answers is not None or steps is not None):
            raise InputValueError("an 'impossible' puzzle has no answers, and so no steps")
        return self._replace(
            answers=wanted_counts("answers", answers, 1, MOST_COUNTED_ANSWERS),
            steps=wanted_counts("steps", steps, 0, MOST_WANTED_STEPS),
        )


def wanted_counts(name: str, given: object, low: int, high: int) -> tuple[int, ...] | None:
    """From a number, a range or a list; sorted."""
    if given is None:
        return None
    if isinstance(given, range) and given:
        whole(name, given[-1], low, high)
    listed = [given] if is_integer(given) else items(name, given, 1, high + 1)
    return tuple(sorted({whole(name, each, low, high) for each in listed}))


Met = tuple[Dealt, Grade, int, int | None]
"""A deal that meets every demand, with its grade, its count of answers and its fewest steps."""
Outcome = tuple[int, Met | str | None]
"""The work that a deal took; and the first demand that it failed, or None for deals passed over."""


class Judge:
    """For checked demands. Most deals that fail are turned down before they are graded."""

    def __init__(self, rules: Rules, demands: Demands) -> None:
        self._rules, self._demands = rules, demands
        self._without = None if demands.needs is None else _without(rules, demands.needs)
        self._answers, self._steps = (
            frozenset(each) if isinstance(each, Iterable) else None
            for each in (demands.answers, demands.steps)
        )
        difficulty = "expert" if demands.needs else demands.difficulty
        has_more = whole_steps(rules) != rules
        if difficulty == "expert" and not has_more:
            raise InputValueError(
                "an 'expert' puzzle needs a fraction, a factorial or a wider step: "
                "the rules allow none"
            )
        if (self._answers or self._steps) and rules.hand_size > exhaustive_size(rules):
            raise InputValueError(
                "answers and steps can be asked for only where every answer can be found: "
                f"up to {exhaustive_size(rules)} cards under these rules"
            )
        self._wanted = {difficulty} if difficulty else {"easy", "medium", "hard", "expert"}
        self._by_grade = "needs" if demands.needs else "difficulty" if difficulty else "exact"
        searches_wider = has_more and bool(self._wanted & _NOT_PLAIN)
        self._searched = rules if searches_wider else whole_steps(rules)
        quick = exhaustive_size(self._searched) - 2 if is_wider(self._searched) else _QUICK_CARDS
        costly = min(max(0, rules.hand_size - quick), _MOST_COSTLY_CARDS)
        # Only a search that fails goes through everything.
        self._failure_cost = 16**costly + _WIDE_SEARCH_COST * searches_wider
        self._grade_cost = _GRADE_COST * 3**costly

    def outcomes(self, deals: list[Dealt | None], stop: bytearray | None) -> list[Outcome]:
        results: list[Outcome] = [(PASSED_AT_ONCE, None)] * len(deals)
        dealt = {place: deal for place, deal in enumerate(deals) if deal is not None}
        if self._demands.takes_working and self._rules.all_cards == "optional":
            for place, (cards, target) in list(dealt.items()):
                if target in cards and len(cards) > 1:
                    results[place] = 1, None
                    del dealt[place]
        wants_plain, wants_none = not self._wanted <= _NOT_PLAIN, "impossible" in self._wanted
        for place, found in self._exactness(dealt, self._searched, stop):
            exact, plain = found or (None, False)
            if plain:
                results[place], is_wanted = (1, self._by_grade), wants_plain
            elif exact or wants_none:
                results[place] = self._failure_cost, self._by_grade
                is_wanted = "expert" in self._wanted if exact else exact is not None
            else:
                results[place], is_wanted = (self._failure_cost, "exact"), False
            if not is_wanted:
                del dealt[place]
        if self._without is not None:
            for place, found in self._exactness(dealt, self._without, stop):
                if found is None or found[0]:
                    del dealt[place]
        left: list[Deal] = list(dealt.values())
        tallies = tallies_of(left, self._rules, stop)
        grades = grades_from(left, tallies, self._rules, stop)
        for (place, deal), tally, graded in zip(dealt.items(), tallies, grades, strict=True):
            work = results[place][0] + self._grade_cost
            if graded.difficulty not in self._wanted:
                results[place] = work, self._by_grade
            elif tally is not None and (self._answers or self._steps):
                more, outcome = self._counted(deal, graded, tally[4], stop)
                results[place] = work + more, outcome
            else:
                results[place] = work, (deal, graded, graded.answers, tally and tally[4])
        return results

    def narrowest(self, failed: Counter[str], met: int) -> str:
        """A clause that names the demand which the smallest share of deals got past."""
        shares = []
        for name in reversed(("exact", *Demands._fields)):
            if failed[name]:
                shares.append((met / (met + failed[name]), met, met + failed[name], name))
                met += failed[name]
        if not shares:
            return "the cards, targets, split and exclusions leave no more"
        _, passed, tried, name = min(shares)
        demand = "an exact answer"
        if name != "exact":
            demand = f"{name} {_as_text(getattr(self._demands, name))}"
        return f"the narrowest demand is {demand}, which {passed:,} of {tried:,} deals met"

    def _counted(self, deal: Dealt, graded: Grade, steps: int, stop: bytearray | None) -> Outcome:
        """A grade may weigh only some answers, so where more could matter they are listed again."""
        rules, count, work = self._rules, graded.answers, 0
        if self._answers and count > max(self._answers):
            return work, "answers"
        # A plain answer joins all the cards in as few steps as any can.
        may_be_shorter = (
            rules.all_cards == "optional" or rules.join or graded.difficulty == "expert"
        )
        if self._answers or (self._steps and may_be_shorter and steps >= min(self._steps)):
            most = max(self._answers) + 1 if self._answers else MOST_COUNTED_ANSWERS
            any_cards = rules.all_cards == "optional"
            with answers_for(rules, rules.hand_size, any_cards, EVERY_WAY, stop=stop) as answers:
                listed = [len(each.steps()) for _, each in islice(answers.of(*deal), most)]
            steps, work = min([steps, *listed]), self._grade_cost + len(listed) // _GRADE_COST
            count = len(listed) if self._answers else count
        if self._answers and count not in self._answers:
            return work, "answers"
        if self._steps and steps not in self._steps:
            return work, "steps"
        return work, (deal, graded, count, steps)

    def _exactness(
        self, dealt: dict[int, Dealt], rules: Rules, stop: bytearray | None
    ) -> list[tuple[int, tuple[bool, bool] | None]]:
        deals: list[Deal] = list(dealt.values())
        any_cards = rules.all_cards == "optional"
        with answers_for(rules, rules.hand_size, any_cards, stop=stop) as answers:
            return list(zip(dealt, answers.exactness(deals), strict=True))


def _as_text(wanted: str | Sequence[int]) -> str:
    if isinstance(wanted, str):
        return repr(wanted)
    if len(wanted) > 1 and wanted[-1] - wanted[0] == len(wanted) - 1:
        return f"{wanted[0]}-{wanted[-1]}"
    return ",".join(map(str, wanted))


def _without(rules: Rules, need: str) -> Rules:
    narrower = replace(rules, **_WITHOUT[need])
    if narrower == rules:
        raise InputValueError(f"no puzzle needs a {need}: these rules allow none")
    return replace(narrower, max_value=whole_steps(rules).max_value)  # an ignored one stays so
