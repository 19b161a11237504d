"""A score pad with its players' names and its rules, in a file."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from dice.skullking.limits import FEWEST_PLAYERS, LONGEST_PAD_FILE, MOST_PLAYERS, MOST_TRICKS
from dice.skullking.pad import ScorePad
from dice.skullking.rules import Rules, rules_from
from dice.support.atomic import replacing
from dice.support.checks import items, shown
from dice.support.encodings import read_text
from dice.support.errors import InputError, InputValueError
from dice.table.players import checked_name

FORMAT, VERSION = "numgame-skullking-pad", 1
_ENTRIES = ("bids", "tricks", "bonuses")


class SavedPad:
    resigned: Sequence[int] = ()
    """Only the pad of a match has such seats, and it is never saved."""

    def __init__(self, names: object, rules: Rules, rounds: Iterable[Mapping[str, Any]]) -> None:
        self.names = list(map(checked_name, items("names", names, FEWEST_PLAYERS, MOST_PLAYERS)))
        self.rules, self.pad = rules, ScorePad(len(self.names), rules)
        for entries in rounds:
            self.pad.add_round(*(entries[name] for name in _ENTRIES))

    @classmethod
    def load(cls, path: Path) -> "SavedPad":
        text = read_text(path, LONGEST_PAD_FILE)
        try:
            stored = json.loads(text)
            if stored["format"] != FORMAT:
                raise KeyError("format")
            if stored["version"] != VERSION:
                raise InputValueError(f"it has version {shown(stored['version'])}, not {VERSION}")
            rounds = items("rounds", stored["rounds"], 0, MOST_TRICKS)
            return cls(stored["names"], rules_from(stored["rules"]), rounds)
        except InputError as error:
            raise InputValueError(f"{path}: {error}") from None
        except json.JSONDecodeError as error:
            raise InputValueError(f"{path} is not a score pad, which is JSON: {error}") from None
        except (ValueError, KeyError, TypeError, RecursionError):
            raise InputValueError(f"{path} is not a score pad of Skull King dice") from None

    def undone(self) -> "SavedPad":
        if not self.pad.rows:
            raise InputValueError("the pad has no round to take back")
        return SavedPad(self.names, self.rules, self._rounds()[:-1])

    def save(self, path: Path) -> None:
        stored = {"format": FORMAT, "version": VERSION, "names": self.names}
        stored |= {"rules": asdict(self.rules), "rounds": self._rounds()}
        with replacing(path) as file:
            file.write(json.dumps(stored).encode() + b"\n")

    def _rounds(self) -> list[dict[str, Any]]:
        return [{name: getattr(row, name) for name in _ENTRIES} for row in self.pad.rows]
