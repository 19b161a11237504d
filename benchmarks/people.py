"""Reads how people did on real deals, and sets a third of it aside from the fit.

The folder holds `countdown.csv` (cards, target, solved, answer) and `twenty-four.csv` (cards,
target, solved_share). docs/effort.md says where they come from.
"""

import csv
import zlib
from pathlib import Path
from typing import NamedTuple

from numgame import COUNTDOWN, check


class Round(NamedTuple):
    cards: list[int]
    target: int
    solved: float
    """1 or 0 on television, and the share of players in the 24 game."""
    cards_used: tuple[int, ...] | None


def read_rounds(folder, name, held_out):
    with Path(folder, name).open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            cards, target = sorted(map(int, row["cards"].split())), int(row["target"])
            if (zlib.crc32(f"{cards} {target}".encode()) % 3 == 0) == held_out:
                verdict = check(row.get("answer"), cards, target, COUNTDOWN)
                used = tuple(verdict.cards_used) if verdict.distance == 0 else None
                yield Round(cards, target, float(row.get("solved") or row["solved_share"]), used)
