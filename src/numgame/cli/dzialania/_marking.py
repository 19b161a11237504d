"""Judges a file of answers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numgame
from dice.support.errors import InputValueError
from numgame.cli.dzialania._deals import FileOptions
from numgame.cli.dzialania._files import run_file
from numgame.cli.dzialania._summary import Summary
from numgame.cli.output import note
from numgame.dzialania.chat import prompt_for
from numgame.dzialania.checker.extract import calls_impossible
from numgame.dzialania.checker.verdict import Verdict, verdict_data
from numgame.dzialania.marks import percent_of_best
from numgame.dzialania.rules import Rules
from numgame.dzialania.scoring import points_alone
from numgame.files.deal_reader import BadRow, Deal
from numgame.files.paths import parsed
from numgame.files.sheet_headings import mark_alike
from numgame.rewards import is_impossible

_RESULTS = ["answer", "legal", "value", "distance", "claimed", "reason", "message", "exact"]
_RESULTS += ["points", "percent_of_best"]
_STEPS = ["prompt", "completions", "labels", "first_bad_step"]
"""TRL's `PRMTrainer` reads the first three."""
_OF_A_MODEL = re.compile(r"</?(?:answer|think)>|\\boxed")


@dataclass
class Marking:
    rules: Rules
    are_rules_chosen: bool
    """If they are not, an answer sheet's own rules count."""
    extracts: bool
    labels_steps: bool
    language: str
    summary: Summary | None
    has_suggested_extract: bool = False

    def run(self, files: FileOptions, target: str | None, as_json: bool) -> int:
        """Gives the exit status."""
        if self.labels_steps and files.keep_bad_rows is None:  # a trainer would stop at one
            files = files._replace(keep_bad_rows=False)
        status = run_file(
            files,
            self.rules,
            target,
            as_json,
            _RESULTS + self.labels_steps * _STEPS,
            self._judged,
            needs_answer=True,
            extracts=self.extracts,
            tally=self._tally if self.summary else None,
            adopt=self._adopt,
        )
        if self.summary:
            self.summary.show(as_json)
        return status

    def _adopt(self, rules: Rules) -> None:
        if self.summary:
            self.summary.is_of_pupils = True
        if not self.are_rules_chosen:
            self.rules = rules
        elif not mark_alike(rules, self.rules):
            note(f"the sheet was made for {rules}, but is marked under {self.rules}")

    def _judged(self, deal: Deal) -> dict[str, Any]:
        text, rules = deal.answer, self.rules
        text = numgame.extract_answer(text) if self.extracts and isinstance(text, str) else text
        verdict = numgame.check(text, deal.cards, deal.target, rules, language=self.language)
        if verdict.code == "unreadable" and not (self.extracts or self.has_suggested_extract):
            self._suggest_extract(deal)
        fields: dict[str, Any] = {"answer": text, **verdict_data(verdict)}
        del fields["code"], fields["details"]
        used = len(verdict.cards_used)
        fields["points"] = points_alone(verdict.distance, used, len(deal.cards), rules)
        fields["percent_of_best"] = percent_of_best(verdict, deal.cards, deal.target, rules)
        return fields | _steps(deal, text, verdict, rules) if self.labels_steps else fields

    def _suggest_extract(self, deal: Deal) -> None:
        if _OF_A_MODEL.search(str(deal.answer)):
            note(f"line {deal.line} looks like a model's completion: --extract finds its answer")
            self.has_suggested_extract = True

    def _tally(self, row: Deal | BadRow, fields: Mapping[str, Any]) -> None:
        if self.summary:
            self.summary.add(row, fields, self.rules)


def _steps(deal: Deal, text: Any, verdict: Verdict, rules: Rules) -> dict[str, Any]:
    """An answer without an operation is one step, since a trainer needs one.

    The answer is finished, so its last step is good only if it wins.
    """
    steps = numgame.label_steps(text, deal.cards, deal.target, rules)
    labels = [step.solvable for step in steps] or [True]
    if isinstance(text, str) and calls_impossible(text):
        steps, labels = [], [is_impossible(list(deal.cards), deal.target, rules)]
    elif not verdict.exact:
        labels[-1] = False
    if None in labels:
        raise InputValueError("there are too many cards to tell whether each step can still win")
    return {
        "prompt": _prompt_in(deal) or prompt_for(deal.cards, deal.target, rules),
        "completions": [step.text for step in steps] or [text or ""],
        "labels": labels,
        "first_bad_step": None if all(labels) else labels.index(False) + 1,
    }


def _prompt_in(deal: Deal) -> str | None:
    """The trainer takes text, so a chat's messages are joined."""
    prompt = parsed(deal.columns.get("prompt") or deal.columns.get("question"))
    if isinstance(prompt, list) and all(isinstance(each, Mapping) for each in prompt):
        return "\n".join(each["content"] for each in prompt if isinstance(each.get("content"), str))
    return prompt if isinstance(prompt, str) else None
