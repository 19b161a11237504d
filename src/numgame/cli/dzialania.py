"""numgame solve, check and generate."""

import sys
from collections.abc import Callable, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any

import typer

import numgame
from dice.support.encodings import open_text
from dice.support.errors import InputError, InputValueError
from dice.support.typed_numbers import read_number, read_numbers, read_range
from numgame.cli.house_rules import house_rules
from numgame.cli.options import Json, Seed, with_rules
from numgame.cli.output import complain, progress_bar, say, say_json
from numgame.dzialania.puzzles import stream_puzzles
from numgame.dzialania.rules import Rules
from numgame.files.deal_reader import read_rows
from numgame.files.row_writer import row_writer

Cards = Annotated[
    list[str] | None, typer.Argument(help="The cards, with spaces or commas.", show_default=False)
]
Target = Annotated[str | None, typer.Option("--target", "-t", help="The number to reach.")]
File = Annotated[
    Path | None,
    typer.Option("--file", "-f", help="Deals in CSV or JSON Lines; - is standard input."),
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Save the rows to a .csv or .jsonl file.")
]
Ascii = Annotated[bool, typer.Option("--ascii", help="Write - * / for − × ÷.")]

_PROGRESS_EVERY = 256


@with_rules(house_rules)
def solve(
    rules: Rules,
    cards: Cards = None,
    target: Target = None,
    every: Annotated[bool, typer.Option("--all", help="List every distinct exact answer.")] = False,
    limit: Annotated[
        int | None, typer.Option(min=1, help="With --all: stop after so many.")
    ] = None,
    ascii: Ascii = False,
    as_json: Json = False,
    file: File = None,
    output: Output = None,
) -> None:
    """Find the best answer to a deal, or to each deal in a file."""
    if limit is not None and not every:
        raise InputValueError("--limit goes with --all")
    if file is not None:
        if cards or every:
            raise InputValueError("--file goes with neither cards nor --all")
        _run_file(
            file,
            output,
            as_json,
            _default_target(target, rules),
            ["answer", "value", "distance"],
            lambda hand, goal, _: _answer_fields(numgame.solve(hand, goal, rules), ascii),
        )
        return
    hand, goal = _deal(cards, target, output, rules)
    if every:
        _list_solutions(hand, goal, rules, limit, ascii, as_json)
        return
    best = numgame.solve(hand, goal, rules)
    if as_json:
        nothing = dict.fromkeys(["expression", "ascii", "value", "distance", "cards_used", "steps"])
        say_json({"cards": hand, "target": goal, **(best.to_json() if best else nothing)})
    elif best is None:
        say("These rules leave no whole value for these cards.")
    else:
        say(best.format(ascii=ascii))
        used = f"with {len(best.cards_used)} of {len(hand)} cards"
        say(
            f"{best.distance} away, {used}; nothing is nearer."
            if best.distance
            else f"Exact, {used}."
        )
        if len(best.steps) > 1:
            say(best.format(ascii=ascii, steps=True))


def _list_solutions(
    hand: list[int], goal: int, rules: Rules, limit: int | None, ascii: bool, as_json: bool
) -> None:
    count = 0
    for found in islice(numgame.solutions(hand, goal, rules), limit and min(limit, sys.maxsize)):
        count += 1
        if as_json:
            say_json(found.to_json())
        else:
            say(found.format(ascii=ascii))
    if not as_json:
        more = "; there may be more" if count == limit else ""
        say(f"{count:,} exact answer{'' if count == 1 else 's'}{more}.")


@with_rules(house_rules)
def check(
    rules: Rules,
    answer: Annotated[
        str | None, typer.Argument(help="The answer, in quotes.", show_default=False)
    ] = None,
    cards: Cards = None,
    target: Target = None,
    as_json: Json = False,
    file: File = None,
    output: Output = None,
) -> None:
    """Judge a written answer (exit status 1 if illegal), or each answer in a file."""
    for word in (answer or "", *(cards or ())):
        if word.startswith("--") and word[2:3].isalpha():
            raise InputValueError(f"no such option: {word}; see numgame check --help")
    if file is not None:
        if answer is not None:
            raise InputValueError("give an answer or --file, not both")
        _run_file(
            file,
            output,
            as_json,
            _default_target(target, rules),
            ["answer", "legal", "value", "distance", "claimed", "reason", "message"],
            lambda hand, goal, text: {
                "answer": text,
                **numgame.check(text, hand, goal, rules).to_json(),
            },
            needs_answer=True,
        )
        return
    if answer is None:
        raise InputValueError(
            'give an answer and its cards, as in: check "55 x 6" 55 6 --target 330'
        )
    verdict = numgame.check(answer, *_deal(cards, target, output, rules), rules)
    if as_json:
        say_json(verdict.to_json())
    elif verdict.legal:
        say(f"Legal: {verdict.message}. Cards used: {' '.join(map(str, verdict.cards_used))}.")
    else:
        say(f"Illegal ({verdict.reason}) at character {(verdict.position or 0) + 1}: {verdict}.")
    raise typer.Exit(0 if verdict.legal else 1)


@with_rules(house_rules)
def generate(
    rules: Rules,
    count: Annotated[int, typer.Argument(help="How many puzzles.")] = 10,
    seed: Seed = None,
    difficulty: Annotated[
        str | None, typer.Option(help="easy, medium, hard, expert, or impossible: no exact answer.")
    ] = None,
    needs: Annotated[str | None, typer.Option(help="factorial or fraction.")] = None,
    cards: Annotated[str | None, typer.Option(help="Cards in place of the deck: 1-100.")] = None,
    targets: Annotated[str | None, typer.Option(help="Targets to draw from: 100-999.")] = None,
    ascii: Ascii = False,
    as_json: Json = False,
    output: Output = None,
) -> None:
    """Make puzzles with their answers, as CSV or JSON Lines."""
    puzzles = stream_puzzles(
        count,
        rules,
        seed,
        difficulty,
        needs,
        None if cards is None else read_range("a card", cards),
        None if targets is None else read_range("a target", targets),
    )
    first = list(islice(puzzles, 1))  # a request that is refused prints no header
    columns = ["cards", "target", "difficulty", "answer", "value", "distance"]
    with row_writer(output, as_json, columns) as write, progress_bar("Puzzles") as progress:
        for made, puzzle in enumerate(chain(first, puzzles), 1):
            deal = {"cards": list(puzzle.cards), "target": puzzle.target}
            write(deal | {"difficulty": puzzle.difficulty} | _answer_fields(puzzle.solution, ascii))
            progress(made, count)


def _default_target(target: str | None, rules: Rules) -> int | None:
    if target is not None:
        return read_number("the target", target)
    return rules.targets[0] if len(rules.targets) == 1 else None


def _deal(
    cards: list[str] | None, target: str | None, output: Path | None, rules: Rules
) -> tuple[list[int], int]:
    if output is not None:
        raise InputValueError("--output goes with --file")
    if not cards:
        raise InputValueError("give the cards, as in: 10 5 55 6 15 9 --target 344")
    hand, goal = read_numbers("a card", " ".join(cards)), _default_target(target, rules)
    if goal is None:
        raise InputValueError("give the target, as in: --target 344")
    return hand, goal


def _answer_fields(best: numgame.Solution | None, ascii: bool) -> dict[str, Any]:
    if best is None:
        return dict.fromkeys(["answer", "value", "distance"])
    return {"answer": best.format(ascii=ascii), "value": best.value, "distance": best.distance}


def _run_file(
    file: Path,
    output: Path | None,
    as_json: bool,
    default_target: int | None,
    columns: Sequence[str],
    work: Callable[[list[int], int, Any], dict[str, Any]],
    needs_answer: bool = False,
) -> None:
    if output is not None and output.exists() and file.exists() and output.samefile(file):
        raise InputValueError("--output would replace the file of deals: choose another name")
    required = {"target"} if default_target is None else set()
    bad = 0
    with open_text(file) as text:
        rows = read_rows(text, required | {"answer"} if needs_answer else required)
        with (
            row_writer(output, as_json, ["line", "id", "cards", "target", *columns]) as write,
            progress_bar("Deals") as progress,
        ):
            for done, row in enumerate(rows):
                try:
                    hand, goal = row.deal(default_target)
                    result = work(hand, goal, row.fields.get("answer"))
                except InputError as error:
                    bad += 1
                    complain(f"line {row.line}: {error}")
                    continue
                deal = {"line": row.line, "id": row.fields.get("id"), "cards": hand, "target": goal}
                write(deal | result)
                if done % _PROGRESS_EVERY == 0:
                    progress(done, None)
    if bad:
        complain(f"{bad:,} row{' was' if bad == 1 else 's were'} left out")
        raise typer.Exit(1)
