"""Rewards for training language models, with the signatures that TRL and verl call."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from numbers import Real
from typing import Any, SupportsIndex

from dice.support.checks import flag, items, numpy_types, shown
from dice.support.errors import InputError, InputValueError
from dice.support.frames import by_rows
from dice.support.presets import from_mapping
from numgame.dzialania.checker.check import check
from numgame.dzialania.checker.extract import (
    calls_impossible,
    extract_answer,
    is_arithmetic,
    strict_answer,
)
from numgame.dzialania.checker.limits import LONGEST_COMPLETION
from numgame.dzialania.rules import (
    COUNTDOWN_TASKS,
    PRESETS,
    Rules,
    checked_cards,
    checked_rules,
    checked_target,
)
from numgame.dzialania.solver.solve import solve
from numgame.files.columns import Columns
from numgame.files.deal_cells import answer_text
from numgame.files.limits import DEEPEST
from numgame.files.paths import listed, parsed

__all__ = ["compute_score", "reward", "trl_reward"]

_REAL = (float, Real)  # a float is told at once
_GivenRules = Rules | str | Mapping[str, Any]


def reward(
    completion: str | Sequence[Mapping[str, Any]] | None,
    cards: Iterable[SupportsIndex],
    target: SupportsIndex,
    rules: Rules | str = COUNTDOWN_TASKS,
    *,
    form: float = 0.0,
    nearness: float = 0.0,
    impossible: float = 0.0,
    strict: bool = False,
) -> float:
    """1.0 if the final answer in a text, or in a chat's last reply, is legal and exact; else 0.0.

    Any other answer earns `form` if it is written as arithmetic, and if it is legal,
    `nearness` ÷ (1 + its distance) too. To say that a deal has no answer earns `impossible`, if
    that is so. With `strict`, only one <answer> tag after the reasoning counts, and it must hold
    one expression and nothing else. A completion past the limit on length earns 0.0.

    >>> reward("<answer>4 * 6</answer>", [4, 6], 24), reward("Answer: 4 + 6", [4, 6], 24, form=0.1)
    (1.0, 0.1)
    """
    if not all(isinstance(part, _REAL) and part >= 0 for part in (form, nearness)):
        raise InputValueError("form and nearness must be numbers, and not below 0")
    if form >= 1 or form + nearness > 1:
        raise InputValueError("form must be below 1, and form + nearness at most 1")
    if not isinstance(impossible, _REAL) or not 0 <= float(impossible) <= 1:
        raise InputValueError(f"impossible must be a number from 0 to 1, not {shown(impossible)}")
    rules = checked_rules(rules)
    hand, goal = checked_cards(cards, rules), checked_target(target)
    answer = _answer(answer_text(completion), rules, flag("strict", strict))
    if impossible and answer and calls_impossible(answer):
        return float(impossible) if is_impossible(hand, goal, rules) else 0.0
    verdict = check(answer, hand, goal, rules)
    if verdict.distance is None:
        return float(form) if form and answer and is_arithmetic(answer, rules) else 0.0
    return 1.0 if verdict.exact else form + nearness / (1 + min(verdict.distance, 10**100))


def _answer(text: Any, rules: Rules, strict: bool) -> str | None:
    if isinstance(text, str) and len(text) > LONGEST_COMPLETION:
        return None
    return strict_answer(text, rules) if strict and isinstance(text, str) else extract_answer(text)


def is_impossible(cards: list[int], target: int, rules: Rules) -> bool:
    """Only if the search proves it."""
    best = solve(cards, target, rules)
    return best is None or (best.distance > 0 and best.is_best)


def trl_reward(
    prompts: object = None,
    completions: Sequence[Any] = (),
    *,
    rules: _GivenRules = COUNTDOWN_TASKS,
    form: float = 0.0,
    nearness: float = 0.0,
    impossible: float = 0.0,
    strict: bool = False,
    skip_other_tasks: bool = False,
    **columns: Any,
) -> list[float | None]:
    """For `reward_funcs` of TRL's `GRPOTrainer`. The data set's columns give each deal.

    Set the options with `functools.partial`. With `skip_other_tasks`, a row that holds no deal
    gets None, which TRL leaves out.
    """
    texts = items("completions", completions, 0, 10**7)

    def is_column(values: Any) -> bool:
        return _is_listed(values) and len(values) == len(texts)

    # TRL passes each column by its name, so one may take the place of an option.
    given = {"form": form, "nearness": nearness, "impossible": impossible, "strict": strict}
    options: dict[str, Any] = {name: each for name, each in given.items() if not is_column(each)}
    column: Any = rules if is_column(rules) else None
    chosen = len(texts) * [_rules(rules)] if column is None else list(map(_rules_of_row, column))
    lists = {name: _cells(values) for name, values in columns.items() if is_column(values)}
    uneven = [name for name, values in columns.items() if _is_listed(values) and name not in lists]
    if uneven and (not lists or Columns(COUNTDOWN_TASKS).find(dict.fromkeys(uneven)).cards):
        raise InputValueError(
            f"a column needs a value for each completion, of which there are {len(texts)}: "
            f"see {listed(uneven)}"
        )
    skips = flag("skip_other_tasks", skip_other_tasks)
    earned: list[float | None] = []
    for row, text in enumerate(texts):
        deal = _deal({name: values[row] for name, values in lists.items()}, chosen[row], skips)
        earned.append(None if deal is None else reward(text, *deal, chosen[row], **options))
    return earned


def compute_score(
    data_source: object,
    solution_str: str,
    ground_truth: Any,
    extra_info: Mapping[str, Any] | str | None = None,
    *,
    rules: _GivenRules = COUNTDOWN_TASKS,
    form: float = 0.0,
    nearness: float = 0.0,
    impossible: float = 0.0,
    strict: bool = False,
    skip_other_tasks: bool = False,
    **others: object,
) -> float:
    """For verl's `custom_reward_function`. `ground_truth`, or else `extra_info`, gives the deal.

    With `skip_other_tasks`, a row that holds no deal gets 0.0.
    """
    truth, chosen = parsed(ground_truth), _rules(rules)
    row = {**truth} if isinstance(truth, Mapping) else {"ground_truth": truth}
    if isinstance(truth, Real) or str(truth).isdigit():
        row = {"target": truth}
    skips = flag("skip_other_tasks", skip_other_tasks)
    if (deal := _deal(row | {"extra_info": parsed(extra_info)}, chosen, skips)) is None:
        return 0.0
    paid = {"form": form, "nearness": nearness, "impossible": impossible}
    return reward(solution_str, deal[0], deal[1], chosen, strict=strict, **paid)


def _is_listed(values: object) -> bool:
    return isinstance(values, (list, tuple, *numpy_types("ndarray"))) or hasattr(values, "to_list")


def _cells(column: Any) -> Any:
    """A frame's column is read by position, whatever its index."""
    return by_rows(column) if hasattr(column, "to_list") else column


def _rules(rules: object) -> Rules:
    """A configuration file gives a preset's name or a table of fields."""
    if isinstance(rules, Mapping):
        return from_mapping({"preset": "countdown_tasks", **rules}, PRESETS)
    if isinstance(rules, str) and rules.endswith(".toml"):
        raise InputValueError(
            f"rules cannot be a file's name: give numgame.load_rules({shown(rules)}), "
            "or its fields as a table"
        )
    if not isinstance(rules, Rules | str | int):
        raise InputValueError(f"rules must be a Rules, a name or a table, not {shown(rules)}")
    return checked_rules(str(rules) if isinstance(rules, int) else rules)


def _rules_of_row(cell: object) -> Rules:
    """A column named `rules` may name a preset, but more often has the rules in words."""
    with suppress(InputError):
        return _rules(parsed(cell))
    return COUNTDOWN_TASKS


def _deal(row: Mapping[str, Any], rules: Rules, skips: bool) -> tuple[list[int], int] | None:
    columns, row = Columns(rules), _without_gaps(row, DEEPEST)
    try:
        columns = columns.with_target_from([row], columns.find(row))
        cards, target = columns.deal(row, columns.find(row))
        return checked_cards(cards, rules), checked_target(target)
    except InputError:
        if skips:
            return None
        raise


def _without_gaps(row: Mapping[str, Any], depth: int) -> dict[str, Any]:
    """A mixed data set has None in the columns of the other tasks."""
    return {
        name: _without_gaps(cell, depth - 1) if depth and isinstance(cell, Mapping) else cell
        for name, cell in row.items()
        if cell is not None
    }
