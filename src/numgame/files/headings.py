"""Which columns hold the cards, the target and the answer, going by their names."""

import re
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from numgame.files.paths import Path, key_of

_COMPLETION = "completion response generation prediction"
_COMPLETIONS = " ".join(
    f"{before}{name}{plural}"
    for before in ("", "raw", "model", "full", "fullmodel")
    for name in (*_COMPLETION.split(), *(["output"] if before else []))
    for plural in ("", "s")
)
_COMPLETIONS += " generatedtext generatedtexts outputs rollouts"
_STEPS = "referenceanswer solutions steps messages"
WHOLE_DEALS = ("input", "deal", "groundtruth")
"""These may hold the target after the cards."""
# For each field, its names from the surest down. Two equally sure columns leave it in doubt.
_NAMES = {
    "cards": (
        "cards",
        "numbers nums hand karty",
        "puzzles puzzle liczby digits selection",
        *WHOLE_DEALS,
    ),
    "target": ("target", "cel", "goal targetnumber targetvalue"),
    "answer": (
        "answer",
        "expression solution odpowiedź",
        f"odpowiedz odp rozwiązanie rozwiazanie działanie equation modelanswer {_COMPLETIONS}",
        "output",
        _STEPS,
    ),
    "id": ("id", "name player", "pupil student uczeń uczen imięinazwisko nazwisko imię model"),
}
_EXTRACTED = (_COMPLETIONS, "output", *_NAMES["answer"])
_RESULTS = ("output", "label", "result", "groundtruth", "answer")
_ONE_CARD = re.compile(r"(?:card|karta|c|n|num|number|liczba)[0-9]{1,2}")
_NO_HEADING = re.compile(r"column [0-9]+")
_REMARK = re.compile(r"\s*(?:\n|\().*", re.DOTALL)

CARD_NAMES = frozenset(" ".join(_NAMES["cards"]).split())
NESTING_NAMES = frozenset(["metadata", "extrainfo", "rewardmodel"])
"""Columns that may hold the deal as a JSON object."""


class Layout(NamedTuple):
    cards: tuple[Path, ...]
    """One column, or one for each card."""
    target: Path | None
    answer: Path | None
    id: Path | None
    other_answers: tuple[Path, ...]
    more_cards: tuple[Path, ...]
    """Columns with no heading after the cards' one, as under a heading that spans them all."""
    result: Path | None
    """A column such as `output`, which holds the target if it holds bare numbers."""

    @property
    def has_whole_deals(self) -> bool:
        return len(self.cards) == 1 and key_of(self.cards[0][-1]) in WHOLE_DEALS


def holds_samples(path: Path, extracts: bool) -> bool:
    """Whether a list in the answers' column is several answers, and not the steps of one."""
    key = key_of(path[-1])
    if extracts:
        return key not in (*_STEPS.split(), "solution")
    return key in (*_COMPLETIONS.split(), "answers", "samples")


@lru_cache(maxsize=16)
def layout_of(
    paths: tuple[Path, ...], chosen: tuple[Path | None, ...], extracts: bool
) -> tuple[Layout, list[tuple[str, list[Path]]]]:
    """Also, for each field that is in doubt, the columns that could be it."""
    names = _NAMES | ({"answer": _EXTRACTED} if extracts else {})
    keys = {path: key_of(path[-1]) for path in paths if path not in chosen}
    singles = [path for path, key in keys.items() if _ONE_CARD.fullmatch(key) and len(path) == 1]
    found: dict[str, list[Path]] = {}
    twins = []
    for field, given in zip(names, (*chosen, None), strict=True):
        ranks = _ranks(keys, names[field])
        if not ranks:  # as in "Answer (in full)"
            ranks = _ranks({path: key_of(_REMARK.sub("", path[-1])) for path in keys}, names[field])
        found[field] = [given] if given else sorted(ranks, key=ranks.__getitem__)
        best = [path for path in found[field] if given or ranks[path] == ranks[found[field][0]]]
        if field == "cards" and not given and best and ranks[best[0]][2] < 2:
            best, singles = best + singles[:1], []
        if len(best) > 1 and field != "id":
            twins.append((field, best))
    cards = tuple(singles if singles and not chosen[0] else found["cards"][:1])
    target, answer, id = (next(iter(found[name]), None) for name in ("target", "answer", "id"))
    results = _ranks({path: key for path, key in keys.items() if path not in cards}, _RESULTS)
    result = min(results, key=lambda path: results[path][1:], default=None)
    others = tuple(found["answer"][1:])
    return Layout(cards, target, answer, id, others, _spanned(cards, paths), result), twins


def _ranks(keys: dict[Path, str], listings: tuple[str, ...]) -> dict[Path, tuple[bool, int, int]]:
    """The lower, the surer."""
    rank_of = {
        name: rank for rank, names in reversed(list(enumerate(listings))) for name in names.split()
    }
    return {
        path: (key in WHOLE_DEALS, len(path), rank_of[key])
        for path, key in keys.items()
        if key in rank_of
    }


def _spanned(cards: tuple[Path, ...], paths: tuple[Path, ...]) -> tuple[Path, ...]:
    if len(cards) != 1 or cards[0] not in paths or _NO_HEADING.fullmatch(cards[0][0]):
        return ()
    after = paths[paths.index(cards[0]) + 1 :]
    return tuple(takewhile(lambda path: _NO_HEADING.fullmatch(path[0]), after))
