"""Judges a file of answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numgame
from numgame.cli.dzialania._deals import FileOptions
from numgame.cli.dzialania._files import run_file
from numgame.cli.dzialania._summary import Summary
from numgame.cli.output import note
from numgame.dzialania.checker.verdict import verdict_data
from numgame.dzialania.marks import percent_of_best
from numgame.dzialania.rules import Rules
from numgame.dzialania.scoring import points_alone
from numgame.files.deal_reader import BadRow, Deal
from numgame.files.sheet_headings import mark_alike

_RESULTS = ["answer", "legal", "value", "distance", "claimed", "reason", "message", "exact"]
_RESULTS += ["points", "percent_of_best"]


@dataclass
class Marking:
    rules: Rules
    are_rules_chosen: bool
    """If they are not, an answer sheet's own rules count."""
    extracts: bool
    language: str
    summary: Summary | None

    def run(self, files: FileOptions, target: str | None, as_json: bool) -> int:
        """Gives the exit status."""
        status = run_file(
            files,
            self.rules,
            target,
            as_json,
            _RESULTS,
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
        if not self.are_rules_chosen:
            self.rules = rules
        elif not mark_alike(rules, self.rules):
            note(f"the sheet was made for {rules}, but is marked under {self.rules}")

    def _judged(self, deal: Deal) -> dict[str, Any]:
        text, rules = deal.answer, self.rules
        text = numgame.extract_answer(text) if self.extracts and isinstance(text, str) else text
        verdict = numgame.check(text, deal.cards, deal.target, rules, language=self.language)
        fields: dict[str, Any] = {"answer": text, **verdict_data(verdict)}
        del fields["code"], fields["details"]
        used = len(verdict.cards_used)
        fields["points"] = points_alone(verdict.distance, used, len(deal.cards), rules)
        fields["percent_of_best"] = percent_of_best(verdict, deal.cards, deal.target, rules)
        return fields

    def _tally(self, row: Deal | BadRow, fields: Mapping[str, Any]) -> None:
        if self.summary:
            self.summary.add(row, fields, self.rules)
