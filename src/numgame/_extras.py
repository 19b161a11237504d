"""Names the extra that a missing package belongs to."""

from collections.abc import Iterator
from contextlib import contextmanager


class MissingExtra(ModuleNotFoundError):
    """Its message says what to install."""


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"this needs the extra numgame[{extra}], since {error.name} is missing: "
            f"install numgame again with [{extra}] after the name of its wheel, "
            f'or in a clone run pip install ".[{extra}]"',
            name=error.name,
        ) from None
