"""Options that several commands share, and numbers as people type them."""

import functools
import inspect
import re
import unicodedata
from collections.abc import Callable
from typing import Annotated, Any

import typer

from dice._checks import shown

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same result.")]
Threads = Annotated[int | None, typer.Option(help="Threads to use; all cores by default.")]

_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:([, '’_])[0-9]{3})(?:\1[0-9]{3})*(?:\.0+)?")
_SCIENTIFIC = re.compile(r"([0-9])(?:[.,]([0-9]{1,20}))?[eE]\+?([0-9]{1,2})")
_PLAIN = re.compile(r"([+-]?[0-9]{1,30})(?:[.,]0{1,2}|\.0{4,})?")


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


def read_number(name: str, text: str) -> int:
    """A whole number, perhaps with thousands grouped or with a spreadsheet's ".0"."""
    if text.isascii() and text.isdigit() and len(text) < 30:
        return int(text)
    plain = unicodedata.normalize("NFKC", text).strip().removeprefix("'").replace("−", "-")
    if match := _PLAIN.fullmatch(plain):
        return int(match[1])
    if match := _SCIENTIFIC.fullmatch(plain):
        digits, length = match[1] + (match[2] or ""), int(match[3]) + 1
        if len(digits) < length:
            raise ValueError(f"{name} {plain} may have been rounded: save it with all its digits")
        if not digits[length:].strip("0"):
            return int(digits[:length])
    if len(plain) < 40 and _GROUPED.fullmatch(plain):
        return int(re.sub("[^0-9]", "", plain.partition(".")[0]))
    hint = "; write it without a dot" if re.fullmatch(r"[0-9]+(\.[0-9]{3})+", plain) else ""
    raise ValueError(f"{name} must be a whole number, not {shown(text)}{hint}")


def read_words(text: str) -> list[str]:
    """The items of a list typed with spaces or commas, perhaps in brackets."""
    return re.findall(r"[^\s,;|]+", unicodedata.normalize("NFKC", text).strip("'\"[](){} \t"))


def read_numbers(name: str, text: str) -> list[int]:
    grouped = re.search(r"[0-9]+,[0-9]{3}\b", text)
    if grouped and (re.search(r"[0-9]\s+[0-9]", text) or re.search(r",0[0-9]{2}\b", text)):
        raise ValueError(
            f"{grouped[0]} could be one number or two: leave out the comma, or put a space after it"
        )
    words = read_words(text)
    for word in words:
        if re.fullmatch(r"0[0-9]{2}", word):
            raise ValueError(f"{word} looks like part of a number: write thousands without a space")
    return [read_number(name, word) for word in words]


def read_range(name: str, text: str) -> range | list[int]:
    """Either "1-100", with both ends included, or a list."""
    if match := re.fullmatch(r"\s*([0-9]+)\s*(?:-|–|\.\.|:)\s*([0-9]+)\s*", text):
        low, high = read_number(name, match[1]), read_number(name, match[2])
        if low > high:
            raise ValueError(f"the range {low}-{high} is empty: put the lower end first")
        return range(low, high + 1)
    return read_numbers(name, text)
