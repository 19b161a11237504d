"""numgame skullking trick, bid, play, score and pad."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import click

from dice.skullking import Rules, helpers
from dice.skullking.coach import options_in
from dice.skullking.game import row_data
from dice.skullking.odds import SAMPLES
from dice.skullking.pad_file import SavedPad
from dice.skullking.rules import Face
from dice.skullking.screen import SkullKingScreen, read_names
from dice.skullking.table_view import view_at_table, view_before_bids
from dice.support.errors import InputValueError
from dice.support.languages import term, translated
from dice.support.phrases import Phrasebook
from dice.support.typed_numbers import read_numbers
from dice.table.messages import Option
from dice.table.real_dice import seat_named
from numgame.cli.amounts import amount
from numgame.cli.options import (
    RulesCommand,
    json_option,
    language_option,
    path,
    seed_option,
)
from numgame.cli.output import bar, say, say_json, say_lines, say_table
from numgame.cli.skullking.house_rules import HOUSE_RULES

skullking = click.Group("skullking", help="Tricks, bids and scores of Skull King dice.")
_command = partial(skullking.command, cls=RulesCommand, house_rules=HOUSE_RULES)
_pad = click.option(
    "--pad", "pad_file", type=path, help="Take the standings from this pad or saved match."
)
_name = click.option("--name", help="Your name on that pad.")

_phrase = Phrasebook(
    {
        "trick.taken": "Die {number} ({die}) takes the trick.",
        "trick.taken_with_bonus": "Die {number} ({die}) takes the trick, with a bonus of {bonus}.",
        "trick.chance": "{value:7.2%}",
        "advised.bid": "Bid {tricks}, at a table of {players}.",
        "advised.bid_from_pad": "Bid {tricks}, from the standings on the pad.",
        "advised.die": "Play {die}.",
        "advised.points": "{points:6.1f} ± {error:.1f}",
        "advised.chance": "{value:6.1%} {bar}",
        "advised_column.die": "Die",
        "advised_column.wins": "Wins the game",
        "advised_column.bid": "Bid",
        "advised_column.points": "Expected score",
        "advised_column.chance": "Chance to make it",
        "round_scores": "{points} points",
    }
)


def _pad_or_record(file: Path) -> SavedPad:
    """A pad's own file, or the pad of a match that was saved."""
    try:
        return SavedPad.load(file)
    except InputValueError as not_a_pad:
        from numgame.cli.records import load_match  # which loads the referee

        try:
            match = load_match(file)
        except InputValueError:
            raise not_a_pad from None
    if not isinstance(match.rules, Rules):
        raise InputValueError(f"{file} is a match of {match.game}, not of skullking")
    view: Mapping[str, Any] = match.view(None)
    saved = SavedPad(match.players, match.rules, view["pad"])
    saved.resigned = view["resigned"]
    return saved


def _saved_pad(file: Path, rules: Rules, load: Callable[[Path], SavedPad]) -> SavedPad:
    saved = load(file)
    if rules not in (saved.rules, Rules()):
        raise InputValueError(f"{file} has its own rules: leave out the flags for them")
    return saved


def _pad_for_advice(file: Path | None, name: str | None, rules: Rules) -> SavedPad | None:
    if (file is None) != (name is None):
        raise InputValueError("--pad and --name go together: the pad, and your name on it")
    return None if file is None else _saved_pad(file, rules, _pad_or_record)


def _standings(saved: SavedPad, name: str, view: dict[str, Any]) -> dict[str, list[int]]:
    """The pad's part of the view, whose seats count from the round's first leader."""
    players, due = len(saved.names), len(saved.pad.rows) + 1
    if saved.pad.winners:
        raise InputValueError("the game on the pad is over")
    if view["players"] != players:
        raise InputValueError(f"the pad has {players} players, not {view['players']}")
    if view["round"] != due:
        raise InputValueError(
            f"the pad is at round {due}, but the dice are of round {view['round']}"
        )
    leader = seat_named(name, saved.names) - view["seat"]
    return {
        "scores": [saved.pad.totals[(leader + seat) % players] for seat in range(players)],
        "resigned": [(seat - leader) % players for seat in saved.resigned],
    }


def _say_options(head: str, field: str, options: list[Option], language: str) -> None:
    rows = [
        (
            term(str(each["action"][field]), language),
            amount(each["value"], each["unit"], each["exact"]),
            each["reason"],
        )
        for each in options
    ]
    say_table(
        [(_phrase(f"advised_column.{head}"), _phrase("advised_column.wins"), ""), *rows], left=3
    )


@_command()
@click.argument("faces", nargs=-1, required=True)
@click.option("--odds", is_flag=True, help="Take them as dice not yet rolled: black blue king.")
@json_option
@language_option
def trick(rules: Rules, faces: tuple[str, ...], odds: bool, as_json: bool, language: str) -> None:
    """Who takes a trick, or each die's chance to.

    The FACES are in playing order: 5 flag pirate, or with their dice, blue:5.
    """
    words = read_names(" ".join(faces))
    if odds:
        chances = helpers.odds(rules, words)
        if as_json:
            say_json(chances)
            return
        rows = zip(words, chances["chances"], strict=True)
        say_table(
            [
                (term(die, language), _phrase("trick.chance", value=chance), bar(chance))
                for die, chance in rows
            ],
            left=3,
        )
        return
    parts = [word.rpartition(":") for word in words]
    shown: list[Face] = [face for _, _, face in parts]
    result = helpers.trick(rules, shown, [die or None for die, _, _ in parts])
    if as_json:
        say_json(result)
    else:
        key, winner = (
            "trick.taken_with_bonus" if result["bonus"] else "trick.taken",
            result["winner"],
        )
        say(_phrase(key, number=winner + 1, die=words[winner], bonus=result["bonus"]))


@_command()
@click.argument("hand", nargs=-1, required=True)
@click.option("--players", "-p", type=int, help="3 to 6; four by default.")
@click.option("--seat", default=0, help="How many play before you in the first trick.")
@click.option("--samples", default=SAMPLES, help="Rounds to simulate for each bid.")
@_pad
@_name
@seed_option
@json_option
@language_option
def bid(
    rules: Rules,
    hand: tuple[str, ...],
    players: int | None,
    seat: int,
    samples: int,
    pad_file: Path | None,
    name: str | None,
    seed: int | None,
    as_json: bool,
    language: str,
) -> None:
    """What to bid, and the odds of making each bid.

    The HAND is your dice: king black red red. The bid is the one with the most points or, with
    --pad, with the best chance to win from its standings.
    """
    dice, saved = read_names(" ".join(hand)), _pad_for_advice(pad_file, name, rules)
    if players is None:
        players = len(saved.names) if saved else 4
    if saved is not None:
        view = view_before_bids(dice, players, seat, saved.rules)
        view |= _standings(saved, str(name), view)
        options = translated(options_in(view, saved.rules, seed, samples), language)
        if as_json:
            say_json({"bid": options[0]["action"]["tricks"], "moves": options})
        else:
            say_lines([_phrase("advised.bid_from_pad", **options[0]["action"]), ""])
            _say_options("bid", "tricks", options, language)
        return
    advice = helpers.advise(rules, dice, players, seat, seed, samples)
    if as_json:
        say_json(advice)
        return
    say_lines([_phrase("advised.bid", tricks=advice["bid"], players=players), ""])
    rows = []
    for tricks, chances in enumerate(advice["trick_probabilities"]):
        mean, error = advice["expected_scores"][tricks], advice["standard_errors"][tricks]
        chance = _phrase("advised.chance", value=chances[tricks], bar=bar(chances[tricks]))
        rows.append((tricks, _phrase("advised.points", points=mean, error=error), chance))
    heads = [_phrase(f"advised_column.{column}") for column in ("bid", "points", "chance")]
    say_table([heads, *rows], left=3)


@_command()
@click.option("--bid", type=int, required=True, help="The tricks that were bid.")
@click.option("--tricks", type=int, required=True, help="The tricks that were taken.")
@click.option("--round", "round_size", type=int, required=True, help="Its number of tricks.")
@click.option("--bonus", default=0, help="The bonuses of those tricks.")
@json_option
@language_option
def score(
    rules: Rules, bid: int, tricks: int, round_size: int, bonus: int, as_json: bool, language: str
) -> None:
    """The points for a round."""
    result = helpers.score(rules, bid, tricks, round_size, bonus)
    if as_json:
        say_json(result)
    else:
        say(_phrase("round_scores", points=result["points"]))


@_command()
@click.argument("hand", nargs=-1, required=True)
@click.option("--bids", required=True, help="Everyone's, from whoever led the round's first trick.")
@click.option("--played", default="", help="The round's dice so far, in order: red:2 king:flag.")
@click.option("--scores", help="The totals before this round, in the order of the bids.")
@click.option("--samples", default=SAMPLES, help="Rounds to simulate for each die.")
@_pad
@_name
@seed_option
@json_option
@language_option
def play(
    rules: Rules,
    hand: tuple[str, ...],
    bids: str,
    played: str,
    scores: str | None,
    samples: int,
    pad_file: Path | None,
    name: str | None,
    seed: int | None,
    as_json: bool,
    language: str,
) -> None:
    """Which die to play, in the middle of a round.

    The HAND is the dice that you still hold. It is your turn after those that were played.
    """
    dice = [word.partition(":")[::2] for word in read_names(played)]
    for die, face in dice:
        if not face:
            raise InputValueError(f"give each played die with its face, as in red:2, not {die!r}")
    if saved := _pad_for_advice(pad_file, name, rules):
        rules = saved.rules
    if saved and scores is not None:
        raise InputValueError("the scores come from the pad: leave out --scores")
    totals = None if scores is None else read_numbers("a score", scores)
    view = view_at_table(
        read_names(" ".join(hand)), read_numbers("a bid", bids), dice, totals, rules
    )
    if saved:
        view |= _standings(saved, str(name), view)
    options = translated(options_in(view, rules, seed, samples), language)
    if as_json:
        say_json({"seat": view["seat"], "moves": options})
        return
    say_lines([_phrase("advised.die", **options[0]["action"]), ""])
    _say_options("die", "die", options, language)


@_command()
@click.argument("file", type=path)
@click.option("--name", "names", multiple=True, help="Start a new pad; once for each player.")
@click.option("--bids", help="A round's bids, in the order of the names.")
@click.option("--tricks", help="The tricks that each took.")
@click.option("--bonuses", help="Each one's bonuses; none by default.")
@click.option("--undo", is_flag=True, help="Take back the last round.")
@json_option
@language_option
def pad(
    rules: Rules,
    file: Path,
    names: tuple[str, ...],
    bids: str | None,
    tricks: str | None,
    bonuses: str | None,
    undo: bool,
    as_json: bool,
    language: str,
) -> None:
    """Keep a game's score in a FILE: start it, add a round, or show it."""
    if bool(names) == file.exists():
        raise InputValueError(
            f"{file} exists: leave out --name to go on with it"
            if names
            else f"there is no {file}: start it with --name for each player"
        )
    saved = SavedPad(names, rules, []) if names else _saved_pad(file, rules, SavedPad.load)
    if undo:
        saved = saved.undone()
    if bids or tricks or bonuses:
        if not bids or not tricks:
            raise InputValueError("a round needs both --bids and --tricks")
        extra = read_numbers("a bonus", bonuses) if bonuses else None
        saved.pad.add_round(read_numbers("a bid", bids), read_numbers("tricks", tricks), extra)
    if names or undo or bids:
        saved.save(file)
    rows, winners = list(map(row_data, saved.pad.rows)), list(saved.pad.winners)
    if as_json:
        say_json({"names": saved.names, "rounds": rows, "winners": winners})
        return
    screen = SkullKingScreen(saved.names, saved.rules, language)
    say_lines(screen.rows(rows, 1))
    if winners:
        say(screen.sentence({"type": "game_over", "winners": winners, "scores": []}))
