"""numgame census."""

from contextlib import nullcontext
from pathlib import Path
from typing import IO, Any

import click
import numpy as np

import numgame
from dice.support.atomic import replacing
from dice.support.errors import InputValueError
from dice.support.text import counted
from numgame.cli.dzialania._dask import dask_executor, dask_option
from numgame.cli.dzialania.house_rules import rules_command
from numgame.cli.options import json_option, path, threads_option
from numgame.cli.output import bar, progress_bar, say, say_json, say_table

NPZ_VERSION = 1
_HARDEST = 5
_MOST_BARS = 36


@rules_command()
@threads_option
@dask_option
@click.option("--output", "-o", type=path, help="Save it to a .npz or .csv file.")
@json_option
def census(
    rules: numgame.Rules, threads: int | None, dask: str | None, output: Path | None, as_json: bool
) -> None:
    """Try every hand of the deck against every target."""
    save = {".npz": _save_npz, ".csv": _save_csv}.get(output.suffix.lower() if output else "")
    if output is not None and save is None:
        raise InputValueError(f"a census is saved as .npz or .csv, not as {output.name!r}")
    with nullcontext() if output is None else replacing(output) as file:
        with dask_executor(dask) as executor, progress_bar("Census") as progress:
            result = numgame.census(rules, threads, executor=executor, progress=progress)
        if save is not None and file is not None:
            save(result, file)
    summary = _summary(result)
    if as_json:
        say_json(summary)
    else:
        _say_summary(summary)


def _summary(result: numgame.Census) -> dict[str, Any]:
    reached, chances = result.solvable.sum(axis=1), result.chance_by_target
    return {
        "hands": len(result.hands),
        "targets": len(result.targets),
        "solvable": int(reached.sum()),
        "perfect_hands": int((reached == len(result.targets)).sum()),
        "chance": result.chance,
        "hardest_hands": [
            {"cards": result.hands[row].tolist(), "targets": int(reached[row])}
            for row in np.argsort(reached, kind="stable")[:_HARDEST]
        ],
        "chance_by_target": dict(zip(result.targets.tolist(), chances.tolist(), strict=True)),
    }


def _say_summary(summary: dict[str, Any]) -> None:
    deals, chances = summary["hands"] * summary["targets"], summary["chance_by_target"]
    factors = counted(summary["hands"], "hand"), counted(summary["targets"], "target")
    say(f"{' × '.join(factors)} = {counted(deals, 'deal')}")
    say(f"Solvable: {summary['solvable']:,} ({summary['solvable'] / deals:.2%})")
    say(f"Chance that a real deal is solvable: {summary['chance']:.6f}")
    say(f"Hands that reach every target: {summary['perfect_hands']:,}\n")
    hands = [(" ".join(map(str, row["cards"])), row["targets"]) for row in summary["hardest_hands"]]
    say_table([("Hardest hands", "targets"), *hands])
    say()
    hardest = sorted(chances, key=chances.get)[:_HARDEST]
    say_table(
        [("Hardest targets", "chance"), *((goal, f"{chances[goal]:.2%}") for goal in hardest)]
    )
    groups = np.array_split(list(chances), min(_MOST_BARS, len(chances)))
    misses = [1 - float(np.mean([chances[goal] for goal in group])) for group in groups]
    say("\nChance of no exact answer, by target")
    for group, miss in zip(groups, misses, strict=True):
        label = f"{group[0]}-{group[-1]}" if len(group) > 1 else str(group[0])
        say(f"{label:>9} {abs(miss):7.2%} {bar(miss / max(*misses, 1e-9))}")


def _save_npz(result: numgame.Census, file: IO[bytes]) -> None:
    np.savez_compressed(
        file,
        version=NPZ_VERSION,
        rules=repr(result.rules),
        hands=result.hands,
        targets=result.targets,
        solvable=result.solvable,
        weights=result.weights,
    )


def _save_csv(result: numgame.Census, file: IO[bytes]) -> None:
    cards = [f"card{place + 1}" for place in range(result.hands.shape[1])]
    file.write(",".join([*cards, "weight", *map(str, result.targets)]).encode() + b"\n")
    marks = np.full(2 * len(result.targets), ord(","), dtype=np.uint8)
    for hand, weight, row in zip(
        result.hands.tolist(), result.weights, result.solvable, strict=True
    ):
        marks[1::2] = row + ord("0")
        file.write(",".join(map(str, [*hand, weight])).encode() + marks.tobytes() + b"\n")
