"""What a worksheet says, whatever its format."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dice.support.errors import InputValueError
from dice.support.text import harmless
from numgame.dzialania.puzzles import Puzzle
from numgame.dzialania.rules import LARGEST_FACTORIAL, Rules, is_bounded
from numgame.dzialania.signs import allowed_signs

PUZZLES_ON_A_PAGE = 10
ANSWERS_ON_A_PAGE = 30
LONGEST_TITLE = 120

WORDS = {
    "en": {
        "title": "Number puzzles",
        "name": "Name",
        "date": "Date",
        "variant": "Variant",
        "key": "Key",
        "target": "Target",
        "all": "Reach the target. Use every card exactly once.",
        "any": "Reach the target. Use each card at most once.",
        "signs": "You may use {} and brackets.",
        "^": "2 ^ 3 is a power: 2 × 2 × 2.",
        "root": "root(3, 8) is the cube root of 8; a root's index is made of cards too.",
        "exact roots": "A root must come out exact.",
        "!!": "5!! is 5 × 3 × 1.",
        "join": "Cards side by side make one number, as 2 and 6 make 26.",
        "point": "You may put a decimal point before a card, as in .5.",
        "joined point": "You may put a decimal point before or between cards: .5, 2.6.",
        "in order": "Keep the cards in the order shown.",
        "no minus": "A minus must stand between two numbers.",
        "parts bound": "No numerator or denominator may go above {}.",
        "estimate": "probably {}",
        "whole": "Every step must give a whole number.",
        "positive": "No step may go below zero.",
        "bound": "No step may go above {}.",
        "factorial": "Factorials go up to {}!.",
        "nearest": "If it cannot be done, get as near as you can, with any of the cards.",
        "nearest with all": "If it cannot be done, get as near as you can.",
        "easy": "easy",
        "medium": "medium",
        "hard": "hard",
        "expert": "expert",
        "impossible": "nearest",
    },
    "pl": {
        "title": "Łamigłówki liczbowe",
        "name": "Imię i nazwisko",
        "date": "Data",
        "variant": "Grupa",
        "key": "Odpowiedzi",
        "target": "Cel",
        "all": "Uzyskaj podany wynik. Użyj każdej karty dokładnie raz.",
        "any": "Uzyskaj podany wynik. Każdej karty możesz użyć najwyżej raz.",
        "signs": "Możesz używać znaków {} oraz nawiasów.",
        "^": "2 ^ 3 to potęga: 2 × 2 × 2.",
        "root": "root(3, 8) to pierwiastek trzeciego stopnia z 8; stopień też powstaje z kart.",
        "exact roots": "Pierwiastek musi być liczbą wymierną.",
        "!!": "5!! to 5 × 3 × 1.",
        "join": "Karty ułożone obok siebie tworzą jedną liczbę: 2 i 6 to 26.",
        "point": "Przed kartą możesz postawić kropkę dziesiętną, np. .5.",
        "joined point": "Kropkę dziesiętną możesz postawić przed kartami lub między nimi: .5, 2.6.",
        "in order": "Zachowaj podaną kolejność kart.",
        "no minus": "Minus musi stać między dwiema liczbami.",
        "parts bound": "Żaden licznik ani mianownik nie może przekroczyć {}.",
        "estimate": "raczej {}",
        "whole": "Wynik każdego działania musi być liczbą całkowitą.",
        "positive": "Żaden wynik nie może być ujemny.",
        "bound": "Żaden wynik nie może przekroczyć {}.",
        "factorial": "Największa dozwolona silnia to {}!.",
        "nearest": "Jeśli się nie da, podejdź jak najbliżej, używając dowolnych kart.",
        "nearest with all": "Jeśli się nie da, podejdź jak najbliżej.",
        "easy": "łatwe",
        "medium": "średnie",
        "hard": "trudne",
        "expert": "bardzo trudne",
        "impossible": "najbliżej",
    },
}


class Task(NamedTuple):
    number: int
    cards: tuple[int, ...]
    target: str
    difficulty: str
    answer: str


class Page(NamedTuple):
    """Of puzzles with room for working, or of their answers."""

    is_key: bool
    title: str
    label: str
    blanks: tuple[str, ...]
    instructions: str
    tasks: Sequence[Task]


def pages(
    variants: Sequence[Sequence[Puzzle]], rules: Rules, title: str | None, language: str
) -> list[Page]:
    """Each variant's puzzles, and then all the keys, so that those are easy to hold back."""
    words = WORDS[language]
    heading = words["title"] if title is None else checked_title(title)
    sheets, keys = [], []
    for place, puzzles in enumerate(variants):
        label = f"{words['variant']} {chr(ord('A') + place)}" if len(variants) > 1 else ""
        tasks = [_task(number, puzzle, words) for number, puzzle in enumerate(puzzles, 1)]
        instructions = " ".join(_instructions(rules, puzzles, words))
        for some in _runs(tasks, PUZZLES_ON_A_PAGE):
            blanks = words["name"], words["date"]
            sheets.append(Page(False, heading, label, blanks, instructions, some))
        key = ": ".join(filter(None, [words["key"], label]))
        keys += [Page(True, heading, key, (), "", some) for some in _runs(tasks, ANSWERS_ON_A_PAGE)]
    return sheets + keys


def checked_title(title: str) -> str:
    text = harmless(unicodedata.normalize("NFC", " ".join(title.split())))
    if len(text) > LONGEST_TITLE:
        raise InputValueError(f"the title is too long: the limit is {LONGEST_TITLE} characters")
    return text


def _task(number: int, puzzle: Puzzle, words: dict[str, str]) -> Task:
    target = f"{words['target']}: {puzzle.target}"
    difficulty = words[puzzle.difficulty]
    if puzzle.is_estimate:
        difficulty = words["estimate"].format(difficulty)
    return Task(number, puzzle.cards, target, difficulty, str(puzzle.solution or "–"))


def _instructions(rules: Rules, puzzles: Sequence[Puzzle], words: dict[str, str]) -> Iterator[str]:
    yield words["any" if rules.all_cards == "optional" else "all"]
    if rules.in_order:
        yield words["in order"]
    signs = allowed_signs(rules)
    yield words["signs"].format(" ".join(text for name, text in signs.items() if name != "neg"))
    yield from (words[name] for name in signs if name in words)
    if rules.roots or rules.square_roots:
        yield words["exact roots"]
    if rules.join:
        yield words["join"]
    if rules.decimal_point:
        yield words["joined point" if rules.join else "point"]
    if rules.negatives and not rules.leading_minus:
        yield words["no minus"]
    if rules.max_factorial is not None and rules.max_factorial < LARGEST_FACTORIAL:
        yield words["factorial"].format(rules.max_factorial)
    if not rules.fractions:
        yield words["whole"]
    if rules.max_value is not None and is_bounded(rules):
        yield words["parts bound" if rules.fractions else "bound"].format(rules.max_value)
    if not rules.negatives:
        yield words["positive"]
    if any(puzzle.difficulty == "impossible" for puzzle in puzzles):
        yield words["nearest" if rules.all_cards == "preferred" else "nearest with all"]


def _runs(tasks: Sequence[Task], size: int) -> list[Sequence[Task]]:
    return [tasks[start : start + size] for start in range(0, len(tasks), size)]
