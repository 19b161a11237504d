"""Rewards for training language models, with the signatures that TRL and verl call."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, SupportsIndex

from dice.support.checks import items, shown
from dice.support.errors import InputValueError
from dice.support.presets import from_mapping
from numgame.dzialania.checker.check import check
from numgame.dzialania.checker.extract import LONGEST_COMPLETION, extract_answer, is_readable
from numgame.dzialania.rules import COUNTDOWN_TASKS, PRESETS, Rules
from numgame.files.columns import Columns, answer_text, parsed

__all__ = ["compute_score", "reward", "trl_reward"]

_GivenRules = Rules | str | Mapping[str, Any]


def reward(
    completion: str | Sequence[Mapping[str, Any]] | None,
    cards: Iterable[SupportsIndex],
    target: SupportsIndex,
    rules: Rules = COUNTDOWN_TASKS,
    *,
    form: float = 0.0,
    nearness: float = 0.0,
) -> float:
    """1.0 if the final answer in a text, or in a chat's last reply, is legal and exact; else 0.0.

    Any other answer earns `form` if it is written as arithmetic, and if it is legal,
    `nearness` ÷ (1 + its distance) too. A completion past the limit on length earns 0.0.

    >>> reward("<answer>4 * 6</answer>", [4, 6], 24), reward("Answer: 4 + 6", [4, 6], 24, form=0.1)
    (1.0, 0.1)
    """
    if not all(isinstance(part, Real) and part >= 0 for part in (form, nearness)):
        raise InputValueError("form and nearness must be numbers, and not below 0")
    if form >= 1 or form + nearness > 1:
        raise InputValueError("form must be below 1, and form + nearness at most 1")
    text = answer_text(completion)
    too_long = isinstance(text, str) and len(text) > LONGEST_COMPLETION
    answer = None if too_long else extract_answer(text)
    verdict = check(answer, cards, target, rules)
    if verdict.distance is None:
        return float(form) if form and answer and is_readable(answer) else 0.0
    return 1.0 if verdict.exact else form + nearness / (1 + min(verdict.distance, 10**100))


def trl_reward(
    prompts: object = None,
    completions: Sequence[Any] = (),
    *,
    rules: _GivenRules = COUNTDOWN_TASKS,
    form: float = 0.0,
    nearness: float = 0.0,
    **columns: Any,
) -> list[float]:
    """For `reward_funcs` of TRL's `GRPOTrainer`. The data set's columns give each deal.

    Set the options with `functools.partial`.
    """
    texts, chosen = items("completions", completions, 0, 10**7), _rules(rules)
    lists = {
        name: values
        for name, values in columns.items()
        if hasattr(values, "__len__") and len(values) == len(texts)
    }
    rows = ({name: values[row] for name, values in lists.items()} for row in range(len(texts)))
    return [
        reward(text, *_deal(row, chosen), chosen, form=form, nearness=nearness)
        for text, row in zip(texts, rows, strict=True)
    ]


def compute_score(
    data_source: object,
    solution_str: str,
    ground_truth: Any,
    extra_info: Mapping[str, Any] | None = None,
    *,
    rules: _GivenRules = COUNTDOWN_TASKS,
    form: float = 0.0,
    nearness: float = 0.0,
    **others: object,
) -> float:
    """For verl's `custom_reward_function`. `ground_truth`, or else `extra_info`, gives the deal."""
    truth, chosen = parsed(ground_truth), _rules(rules)
    row = {**truth} if isinstance(truth, Mapping) else {}
    if isinstance(truth, Real) or str(truth).isdigit():
        row["target"] = truth
    deal = _deal(row | {"extra_info": extra_info}, chosen)
    return reward(solution_str, *deal, chosen, form=form, nearness=nearness)


def _rules(rules: _GivenRules) -> Rules:
    """A configuration file gives a preset's name or a table of fields."""
    return rules if isinstance(rules, Rules) else from_mapping(_named(rules), PRESETS)


def _named(rules: object) -> object:
    if isinstance(rules, Mapping):
        return {"preset": "countdown_tasks", **rules}
    if not isinstance(rules, str | int):
        raise InputValueError(f"rules must be a Rules, a name or a table, not {shown(rules)}")
    return str(rules)


def _deal(row: Mapping[str, Any], rules: Rules) -> tuple[list[int], int]:
    columns = Columns(rules)
    return columns.deal(row, columns.find(row))
