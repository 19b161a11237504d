"""Lays out text for people."""

from collections.abc import Iterable, Iterator, Sequence

_IN_WORDS = "\u00a0\u3000\u200c\u200d"  # spaces and joiners that names and emoji need


def harmless(text: str) -> str:
    """Control characters spelled out, so that a user's text cannot drive the terminal."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or char in _IN_WORDS else ascii(char)[1:-1] for char in text
    )


def spaced(values: Iterable[object]) -> str:
    return " ".join(map(str, values))


def table_lines(rows: Sequence[Sequence[object]], left: int = 1) -> Iterator[str]:
    """The first `left` columns are flush left, and the others flush right."""
    cells = [[harmless(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell.ljust(width) if place < left else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        yield "  ".join(padded).rstrip()


def counted(count: int, noun: str) -> str:
    """For text that is only ever in English."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
