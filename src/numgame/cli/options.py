"""Options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same result.")]
Threads = Annotated[int | None, typer.Option(help="Threads to use; all cores by default.")]


def rules_option(*names: str, help: str) -> Any:
    return typer.Option(*names, help=help, rich_help_panel="Rules", show_default=False)


def with_rules(build: Callable[..., Any]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the options of `build`, and pass it what they build as `rules`."""
    added = inspect.signature(build).parameters

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        own = inspect.signature(command).parameters

        @functools.wraps(command)
        def run(**arguments: Any) -> None:
            rules = build(**{name: arguments.pop(name) for name in added})
            command(rules=rules, **arguments)

        parameters = [*(own[name] for name in own if name != "rules"), *added.values()]
        run.__dict__["__signature__"] = inspect.Signature(
            [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in parameters]
        )
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def given(**options: object) -> dict[str, object]:
    return {name: value for name, value in options.items() if value is not None}
