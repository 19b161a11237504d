"""What a worksheet says, whatever its format."""

import unicodedata
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from dice.support.errors import InputValueError
from dice.support.languages import with_signs
from dice.support.phrases import Phrase
from dice.support.text import harmless
from numgame.dzialania.effort.grades import Grade
from numgame.dzialania.limits import LARGEST_FACTORIAL
from numgame.dzialania.rules import Rules, is_bounded, is_wider
from numgame.dzialania.signs import allowed_signs
from numgame.files.worksheets.variants import Chosen
from numgame.files.worksheets.wording import phrase

PUZZLES_ON_A_PAGE = 10
LINES_IN_A_KEY = 30
LONGEST_TITLE = 120
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}  # in millimetres
MARGIN = 15

_LONGEST_LINE_OF_STEPS = 105


class Look(NamedTuple):
    """The teacher's choices that do not change the puzzles."""

    title: str | None
    language: str
    paper: str
    shows_grades: bool
    """To the pupils. The key always has them."""
    shows_steps: bool


class Task(NamedTuple):
    number: int
    cards: tuple[int, ...]
    target: str
    difficulty: str
    answer: str
    steps: Sequence[str]
    """The lines under the answer, of several steps each."""


class Page(NamedTuple):
    """Of puzzles with room for working, or of their answers."""

    is_key: bool
    title: str
    label: str
    blanks: tuple[str, ...]
    instructions: str
    tasks: Sequence[Task]


def pages(variants: Sequence[Sequence[Chosen]], rules: Rules, look: Look) -> list[Page]:
    """Each variant's puzzles, and then all the keys, so that those are easy to hold back."""

    def words(key: str, **values: str) -> str:
        return phrase(f"sheet.{key}", **values).say(look.language)

    title = words("title") if look.title is None else checked_title(look.title)
    sheets, keys, blanks = [], [], (words("name"), words("date"))
    for letter, puzzles in zip(ascii_uppercase, variants, strict=False):
        label = words("variant", letter=letter) if len(variants) > 1 else ""
        tasks = [_task(number, puzzle, look) for number, puzzle in enumerate(puzzles, 1)]
        shown = tasks if look.shows_grades else [task._replace(difficulty="") for task in tasks]
        instructions = " ".join(each.say(look.language) for each in _instructions(rules, puzzles))
        for start in range(0, len(shown), PUZZLES_ON_A_PAGE):
            some = shown[start : start + PUZZLES_ON_A_PAGE]
            sheets.append(Page(False, title, label, blanks, instructions, some))
        key = ": ".join(filter(None, [words("key"), label]))
        keys += [Page(True, title, key, (), "", some) for some in _key_pages(tasks)]
    return sheets + keys


def checked_title(title: str) -> str:
    text = harmless(unicodedata.normalize("NFC", " ".join(title.split())))
    if len(text) > LONGEST_TITLE:
        raise InputValueError(phrase("sheet_error.long_title", most=LONGEST_TITLE))
    return text


def _task(number: int, puzzle: Chosen, look: Look) -> Task:
    cards, target, graded = puzzle
    difficulty = phrase(f"sheet_grade.{graded.difficulty}")
    if graded.is_estimate and graded.difficulty != "unknown":
        difficulty = phrase("sheet_grade.estimate", grade=difficulty)
    goal = phrase("sheet.target", target=target).say(look.language)
    answer = with_signs(str(graded.solution or "–"), look.language)
    steps = _lines_of_steps(graded, look.language) if look.shows_steps else []
    return Task(number, cards, goal, difficulty.say(look.language), answer, steps)


def _lines_of_steps(graded: Grade, language: str) -> list[str]:
    """None for a single step, which the answer already is."""
    steps = graded.solution.steps if graded.solution else ()
    lines: list[str] = []
    for step in steps if len(steps) > 1 else ():
        if lines and len(lines[-1]) + len(step) < _LONGEST_LINE_OF_STEPS:
            lines[-1] += f";   {step}"
        else:
            lines.append(step)
    return [with_signs(line, language) for line in lines]


def _key_pages(tasks: Sequence[Task]) -> list[list[Task]]:
    filled: list[list[Task]] = []
    room = 0
    for task in tasks:
        if 1 + len(task.steps) > room:
            filled.append([])
            room = LINES_IN_A_KEY
        filled[-1].append(task)
        room -= 1 + len(task.steps)
    return filled


def _instructions(rules: Rules, puzzles: Sequence[Chosen]) -> Iterator[Phrase]:
    def rule(key: str, **values: object) -> Phrase:
        return phrase(f"sheet_rule.{key}", **values)

    yield rule("any" if rules.all_cards == "optional" else "all")
    if rules.in_order:
        yield rule("in_order")
    signs = allowed_signs(rules)
    yield rule("signs", signs=[text for name, text in signs.items() if name != "neg"])
    explained = (f"sheet_sign.{name}" for name in signs)
    yield from (phrase(key) for key in explained if key in phrase.templates)
    if rules.roots or rules.square_roots:
        yield rule("exact_roots")
    if rules.join:
        yield rule("join")
    if rules.decimal_point:
        yield rule("joined_point" if rules.join else "point")
    if rules.negatives and not rules.leading_minus:
        yield rule("no_minus")
    if rules.max_factorial is not None and rules.max_factorial < LARGEST_FACTORIAL:
        yield rule("factorial", most=rules.max_factorial)
    if not rules.fractions and (rules.divide or is_wider(rules)):
        yield rule("whole")
    if rules.max_value is not None and is_bounded(rules):
        yield rule("parts_bound" if rules.fractions else "bound", most=rules.max_value)
    if not rules.negatives:
        yield rule("positive")
    if any(not puzzle.graded.answers for puzzle in puzzles):
        yield rule("nearest" if rules.all_cards == "preferred" else "nearest_with_all")
