"""Lists of dice as people type them, and as the loadout command saves them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import groupby
from pathlib import Path

from dice.farkle.die import Die, dice_from
from dice.farkle.limits import MOST_DICE_OWNED
from dice.farkle.rules_file import load_dice
from dice.support.atomic import replacing
from dice.support.checks import shown, whole
from dice.support.errors import InputValueError
from dice.support.typed_numbers import read_words
from numgame.cli.output import note

_WEIGHT = re.compile(r"([0-9]{1,12}(?:\.[0-9]{0,12})?|\.[0-9]{1,12})%?(\*?)")
_COUNT_AFTER = re.compile(r"[x×X]\s*([0-9]{1,3})$")
_COUNT_BEFORE = re.compile(r"([0-9]{1,3})\s*[x×X]?\s*(?=[^\W\d]{2})")
_BETWEEN_DICE = re.compile(r"[,;+\n]|(?<=[x×X][0-9])\s+(?=[^\W\d])")


def read_dice_list(texts: Iterable[str]) -> tuple[Die, ...]:
    """Each is a TOML file, or dice by name or by weights: "Lucky x3, 6 0 1 1 6 4* x2"."""
    dice: list[Die] = []
    for text in texts:
        if text.lower().endswith(".toml"):
            dice += load_dice(text)
            continue
        # Commas may also stand between the weights of one die.
        has_names = re.search(r"[^\W\d]{2}|[x×X]\s*[0-9]+\s*[,;+]", text)
        for part in filter(str.strip, _BETWEEN_DICE.split(text)) if has_names else [text]:
            dice += _counted_dice(part.strip())
    return dice_from("dice", dice)


def _counted_dice(text: str) -> list[Die]:
    count = 1
    if found := _COUNT_AFTER.search(text):
        count, text = int(found[1]), text[: found.start()]
    elif found := _COUNT_BEFORE.match(text):
        count, text = int(found[1]), text[found.end() :]
    return [_die(text.strip())] * whole("count", count, 1, MOST_DICE_OWNED)


def _die(text: str) -> Die:
    words = ["1"] * 6 if text.lower() == "fair" else read_words(text)
    if words and words[0][0].isalpha():
        from dice.farkle.named_dice import die_named

        return die_named(text)
    faces = [face for word in words if (face := _WEIGHT.fullmatch(word))]
    if not len(faces) == len(words) == 6:
        raise InputValueError(
            'a die is a name, six weights such as "6 0 1 1 6 4", or a .toml file, '
            f"not {shown(text)}"
        )
    wilds = tuple(number for number, face in enumerate(faces, 1) if face[2])
    return Die(tuple(float(face[1]) for face in faces), wilds=wilds)


def note_disputes(dice: Iterable[Die]) -> None:
    if named := [die for die in dict.fromkeys(dice) if die.name]:
        from dice.farkle.named_dice import DISPUTED

        if disputed := [str(die) for die in named if die in DISPUTED]:
            note(f"the weights are disputed for {', '.join(disputed)}: see numgame farkle dice")


def save_dice(path: Path, dice: Iterable[Die]) -> None:
    """For `load_dice`, and so for --loadout."""
    import tomli_w

    with replacing(path) as file:
        tomli_w.dump({"dice": list(_entries(dice))}, file)


def _entries(dice: Iterable[Die]) -> Iterator[dict[str, object]]:
    for die, run in groupby(dice):
        fields = {name: value for name, value in asdict(die).items() if value}
        yield {**fields, "count": len(list(run))}
