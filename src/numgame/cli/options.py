"""Commands and groups of them, and the options that several share."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import click

from dice.support.languages import checked_language
from numgame.cli.output import LANGUAGE

if TYPE_CHECKING:
    from pathlib import Path

R = TypeVar("R")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed_option = click.option("--seed", type=int, help="The same seed gives the same result.")
threads_option = click.option("--threads", type=int, help="Threads to use; all cores by default.")


def _speak(ctx: click.Context, param: click.Parameter, value: str) -> str:
    LANGUAGE.set(language := checked_language(value))
    return language


language_option = click.option(
    "--language",
    default="en",
    callback=_speak,
    is_eager=True,
    metavar="CODE",
    help="The language of what is printed, such as pl; English by default.",
)


def path(text: "str | Path") -> "Path":
    """An option's type. Its name is what the help shows."""
    from pathlib import Path

    return Path(text)


def given(**options: object) -> dict[str, object]:
    return {name: value for name, value in options.items() if value is not None}


def named_rules(name: str, rules_from: Callable[[object], R]) -> R:
    """From a preset's name, or from the path of a TOML file."""
    if "." not in name and "/" not in name:
        return rules_from(name)
    from dice.support.encodings import rules_in_file

    return rules_in_file(path(name), rules_from)


def switch(name: str, help: str) -> click.Option:
    """--name and --no-name; None if neither is given."""
    return click.Option([f"--{name}/--no-{name}"], default=None, help=help)


class HouseRules(NamedTuple):
    """The options that choose a game's rules, and a function of them that makes the rules."""

    options: Sequence[click.Option]
    build: Callable[..., object]


class RulesCommand(click.Command):
    """Its function gets what the house rules' options make, as `rules`."""

    def __init__(self, *arguments: Any, house_rules: HouseRules, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self._house_rules = house_rules
        self.params += house_rules.options

    def invoke(self, ctx: click.Context) -> Any:
        options, build = self._house_rules
        chosen = {str(option.name): ctx.params.pop(str(option.name)) for option in options}
        ctx.params["rules"] = build(**chosen)
        return super().invoke(ctx)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rules = self._house_rules.options
        others = [p for p in self.get_params(ctx) if isinstance(p, click.Option) and p not in rules]
        for title, options in (("Options", others), ("Rules", rules)):
            with formatter.section(title):
                formatter.write_dl([row for p in options if (row := p.get_help_record(ctx))])


class LazyGroup(click.Group):
    """Loads only the command that is run. `homes` has the module of each, which defines it."""

    def __init__(self, homes: Mapping[str, str], **named: Any) -> None:
        super().__init__(**named)
        self._homes = homes

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._homes)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._homes:
            from difflib import get_close_matches

            close = get_close_matches(cmd_name[:100], self._homes, n=1)
            if close and not ctx.resilient_parsing:
                ctx.fail(f"No such command {cmd_name!r}. Did you mean {close[0]!r}?")
            return None
        command: click.Command = getattr(import_module(self._homes[cmd_name]), cmd_name)
        return command
