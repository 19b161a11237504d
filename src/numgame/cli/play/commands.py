"""numgame play and numgame replay."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Literal

import click

from dice.support.atomic import replacing
from dice.support.errors import InputError, InputValueError
from dice.table.real_dice import RealDiceScreen
from numgame.cli import options
from numgame.cli.options import json_option, language_option, seed_option
from numgame.cli.output import progress_bar, say, say_json, say_lines, worded
from numgame.cli.play._rule_flags import options_for, rules_for
from numgame.cli.play._terminal_game import TerminalGame
from numgame.cli.play._wording import phrase
from numgame.cli.records import load_match
from numgame.referee import Match
from numgame.referee.registry import entry_for, games


class _PlayCommand(click.Command):
    """It also has the rule flags of the game among its arguments."""

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        own = super().get_params(ctx)
        flags = options_for(ctx.meta["game"]) if ctx is not None and "game" in ctx.meta else []
        return [*(each for each in own if not flags or each.name != "preset"), *flags]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for before, word in zip(["", *args], args, strict=False):
            with suppress(InputError):
                if before not in ("--rules", "--name", "--save", "--resume", "--language"):
                    ctx.meta.setdefault("game", entry_for(word).name)
        return super().parse_args(ctx, args)


@click.command(cls=_PlayCommand)
@click.argument("game", required=False)
@click.option("--players", type=click.IntRange(1, 99), help="Seats in all.")
@click.option("--humans", type=click.IntRange(0, 99), help="Seats at this keyboard; 1 by default.")
@click.option("--name", multiple=True, help="A human's name; repeatable.")
@click.option("--bot", help="The bot for the other seats.")
@click.option("--rules", "preset", help="A preset, or a .toml file.")
@click.option("--no-hints", is_flag=True, help="Play without them.")
@click.option("--real-dice", is_flag=True, help="You roll; it advises and keeps the score.")
@seed_option
@click.option("--save", type=options.path, help="Keep the record here after each move.")
@click.option("--resume", type=options.path, help="Go on with a record, and save to it.")
@language_option
def play(
    game: str | None,
    players: int | None,
    humans: int | None,
    name: tuple[str, ...],
    bot: str | None,
    no_hints: bool,
    real_dice: bool,
    seed: int | None,
    save: Path | None,
    resume: Path | None,
    language: str,
    **flags: object,
) -> None:
    """Play against bots, at one keyboard, or with real dice.

    The GAME is dzialania, farkle or skullking. Countdown is dzialania --rules countdown.
    With a GAME, --help lists the flags for its rules.
    """
    if resume is None:
        match = _new_match(
            game, players, humans, list(name), bot, flags, seed, not no_hints, real_dice
        )
    else:
        context = click.get_current_context()
        for option in context.command.get_params(context):
            source = context.get_parameter_source(str(option.name))
            is_given = source is click.core.ParameterSource.COMMANDLINE
            if is_given and option.name not in ("game", "save", "resume", "language"):
                raise InputValueError(f"{option.opts[0]} comes from the record: leave it out")
        match = load_match(resume)
        if game is not None and entry_for(game).name != match.game:
            raise InputValueError(f"{resume} is a match of {match.game}, not of {game}")
        is_real = match.record()["chance"] == "frontend" and not match.is_over
        if is_real and not _follows_real_dice(match.game):
            raise InputValueError(f"{resume} is played with real cards: go on where it was begun")
    if save is not None and save.is_file() and not (resume and save.samefile(resume)):
        raise InputValueError(f"{save} exists: go on with it by --resume, or choose another name")
    path = save or resume

    def keep() -> None:
        if path is not None:
            with replacing(path) as file:
                file.write(json.dumps(match.record()).encode() + b"\n")

    keep()
    TerminalGame(match, keep, language).play()
    if not match.is_over:
        say(phrase("terminal.resume" if path else "terminal.not_saved", given=str(path)))


@click.command()
@click.argument("file", type=options.path)
@json_option
@language_option
def replay(file: Path, as_json: bool, language: str) -> None:
    """Check a record, and show its match as a spectator saw it."""
    match = load_match(file)
    if as_json:
        view, events = match.view(None, language=language), match.events(None, language=language)
        say_json({"view": view, "events": events})
        return
    screen = entry_for(match.game).screen(match.players, match.rules, language)
    for event in match.events(None):
        say_lines(screen.tell(event))
    if not match.is_over:
        say_lines(["", phrase("replay.not_over"), *screen.pad(match.view(None))])
    say(phrase("replay.legal", count=len(match.record()["steps"])))


def _new_match(
    game: str | None,
    players: int | None,
    humans: int | None,
    names: list[str],
    bot: str | None,
    flags: dict[str, object],
    seed: int | None,
    hints: bool,
    real_dice: bool,
) -> Match:
    if game is None:
        raise InputValueError(f"name a game: {', '.join(games())}")
    entry = entry_for(game)
    if real_dice and not _follows_real_dice(game):
        able = " and ".join(filter(_follows_real_dice, games()))
        raise InputValueError(f"--real-dice is for {able}")
    if real_dice and humans is None and bot is None:  # the others are real too
        are_all_named = len(names) >= max(2, entry.players[0])
        humans = players = players or (len(names) if are_all_named else entry.usual_players)
    humans = max(1, len(names)) if humans is None else humans
    players = players or max(humans, entry.usual_players)
    if not len(names) <= humans <= players:
        raise InputValueError(f"{len(names)} names, {humans} humans and {players} seats do not fit")
    names += [
        worded(phrase("terminal.player", number=seat + 1)) for seat in range(len(names), humans)
    ]
    names += [f"Bot {number + 1}" for number in range(players - humans)]
    rules = rules_for(entry, flags)
    bots = dict.fromkeys(range(humans, players), bot or entry.usual_bot)
    with progress_bar("Seating the bots"):  # some solve the whole game first
        chance: Literal["frontend", "referee"] = "frontend" if real_dice else "referee"
        return Match(game, names, rules, seed, bots=bots, chance=chance, hints=hints)


def _follows_real_dice(game: str) -> bool:
    return issubclass(entry_for(game).screen, RealDiceScreen)
