"""Reads and writes Parquet, a batch at a time."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import IO, Any

from dice.support.errors import InputError, InputValueError
from numgame._extras import needing
from numgame.files.cells import as_json_text
from numgame.files.rows import Row, Table

with needing("parquet"):
    import pyarrow as pa
    import pyarrow.parquet as pq

LARGEST_ROW_GROUP = 2_000_000_000
_READ_AT_ONCE = 128
_WRITTEN_AT_ONCE = 4096
# Any other column is text.
_TYPES = (
    dict.fromkeys(["line", "target", "value", "distance", "points", "answers"], pa.int64())
    | dict.fromkeys(["legal", "exact"], pa.bool_())
    | {"cards": pa.list_(pa.int64()), "score": pa.float64()}
)


def parquet_table(file: IO[bytes]) -> Table:
    """A row's line is its number, from 1."""
    with _as_damage():
        source = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        groups = map(source.metadata.row_group, range(source.num_row_groups))
        if any(group.total_byte_size > LARGEST_ROW_GROUP for group in groups):
            raise InputValueError(
                f"the limit of a row group is {LARGEST_ROW_GROUP // 10**9} GB unpacked"
            )
    return Table(None, _rows(source))


def _rows(source: Any) -> Iterator[Row]:
    batches, line = source.iter_batches(_READ_AT_ONCE, use_threads=False), 0
    while True:
        with _as_damage():
            if (batch := next(batches, None)) is None:
                return
            rows = batch.to_pylist()
        for cells in rows:
            line += 1
            yield Row(line, cells)


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputValueError(f"this Parquet file is damaged: {error}") from None


@contextmanager
def parquet_writer(
    file: IO[bytes], columns: Sequence[str]
) -> Iterator[Callable[[Mapping[str, object]], None]]:
    schema = pa.schema([(_valid(name), _TYPES.get(name, pa.string())) for name in columns])
    batch: list[dict[str, object]] = []

    def flush() -> None:
        writer.write_table(pa.Table.from_pylist(batch, schema))
        batch.clear()

    def write(row: Mapping[str, object]) -> None:
        batch.append({_valid(name): _cell(name, row.get(name)) for name in columns})
        if len(batch) == _WRITTEN_AT_ONCE:
            flush()

    with pq.ParquetWriter(file, schema) as writer:
        yield write
        flush()


def _cell(column: str, value: object) -> object:
    """Null where a value does not fit its column: the row's message or error then has it."""
    if column not in _TYPES:
        return None if value is None else _valid(as_json_text(value))
    if column == "cards":
        return value if isinstance(value, list) and all(map(_fits, value)) else None
    return value if _TYPES[column] != pa.int64() or _fits(value) else None


def _fits(value: object) -> bool:
    return type(value) is int and abs(value) < 2**63


def _valid(text: str) -> str:
    return text.encode("utf-8", "backslashreplace").decode()
