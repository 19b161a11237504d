"""Reads and writes Parquet, a batch at a time."""

import pickle
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import IO, Any

from dice.support.errors import InputError, InputValueError
from numgame._extras import needing
from numgame.files.cells import as_json_text
from numgame.files.limits import LARGEST_ROW_GROUP
from numgame.files.rows import Row, Table

with needing("parquet"):
    import pyarrow as pa
    import pyarrow.parquet as pq

_READ_AT_ONCE = 128
_WRITTEN_AT_ONCE = 4096
# Any other column of ours is text.
_TYPES = (
    dict.fromkeys(["line", "target", "value", "distance", "points", "answers"], pa.int64())
    | dict.fromkeys(["percent_of_best", "first_bad_step"], pa.int64())
    | {"completions": pa.list_(pa.string()), "labels": pa.list_(pa.bool_())}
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
        types = {field.name: field.type for field in source.schema_arrow}
    return Table(None, _rows(source), types)


def _rows(source: Any) -> Iterator[Row]:
    batches, line = source.iter_batches(_READ_AT_ONCE, use_threads=False), 0
    while True:
        with _as_damage():
            if (batch := next(batches, None)) is None:
                return
            names, columns = batch.schema.names, list(map(_values, batch.columns))
        for cells in zip(*columns, strict=True):
            line += 1
            yield Row(line, dict(zip(names, cells, strict=True)))


def _values(column: Any) -> Any:
    """A time that Python cannot hold, as one to the nanosecond, is text or a count of its units."""
    try:
        return column.cast(_with_times(column.type, _in_microseconds)).to_pylist()
    except (ValueError, OverflowError, pa.ArrowException):
        return column.cast(_with_times(column.type, _spelt_out)).to_pylist()


def _with_times(kind: Any, changed: Callable[[Any], Any]) -> Any:
    """The type, with each type of time in it changed."""
    if pa.types.is_struct(kind):
        return pa.struct([field.with_type(_with_times(field.type, changed)) for field in kind])
    if pa.types.is_list(kind) or pa.types.is_large_list(kind):
        return pa.large_list(_with_times(kind.value_type, changed))
    return changed(kind) if pa.types.is_temporal(kind) else kind


def _in_microseconds(kind: Any) -> Any:
    if getattr(kind, "unit", None) != "ns":
        return kind
    if pa.types.is_timestamp(kind):
        return pa.timestamp("us", kind.tz)
    return pa.time64("us") if pa.types.is_time(kind) else pa.duration("us")


def _spelt_out(kind: Any) -> Any:
    if pa.types.is_timestamp(kind):
        return pa.string()
    return pa.int64() if kind.bit_width == 64 else pa.int32()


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
    file: IO[bytes], columns: Sequence[str], own: Mapping[str, Any]
) -> Iterator[Callable[[Mapping[str, object]], None]]:
    """A column's type must suit its last row too, so the batches wait in a temporary file."""
    types = {name: _TYPES.get(name, pa.string()) for name in columns}
    types |= {name: kind or pa.null() for name, kind in own.items()}
    rows: list[Mapping[str, object]] = []
    batches = 0

    def set_aside() -> None:
        nonlocal batches
        batch = {name: [row.get(name) for row in rows] for name in columns}
        for name in (name for name, kind in own.items() if kind is None):
            batch[name] = [float(v) if isinstance(v, Decimal) else v for v in batch[name]]
            types[name] = _suiting(types[name], batch[name])
        pickle.dump(batch, waiting)
        batches += 1
        rows.clear()

    def write(row: Mapping[str, object]) -> None:
        rows.append(row)
        if len(rows) == _WRITTEN_AT_ONCE:
            set_aside()

    with tempfile.TemporaryFile() as waiting:
        yield write
        set_aside()
        waiting.seek(0)
        schema = pa.schema([(_valid(name), types[name]) for name in columns])
        with pq.ParquetWriter(file, schema) as writer:
            for batch in (pickle.load(waiting) for _ in range(batches)):
                arrays = [
                    _array(values if name in own else [_cell(name, v) for v in values], types[name])
                    for name, values in batch.items()
                ]
                writer.write_table(pa.table(arrays, schema=schema))


def _suiting(kind: Any, values: list[Any]) -> Any:
    """A type for both these values and those of `kind`: text, if there is no other."""
    try:
        schemas = [pa.schema([("cell", each)]) for each in (kind, pa.array(values).type)]
        both = pa.unify_schemas(schemas, promote_options="permissive")
        pq.ParquetWriter(pa.BufferOutputStream(), both).close()  # which refuses an empty object
        is_mixed = len({type(value) for value in values} & {str, bytes, bool, int}) > 1
        return pa.string() if is_mixed else both[0].type
    except (pa.ArrowException, ValueError, TypeError, OverflowError):
        return pa.string()


def _array(values: list[Any], kind: Any) -> Any:
    if kind == pa.string():
        values = [None if value is None else _valid(as_json_text(value)) for value in values]
    try:
        return pa.array(values, kind)
    except (pa.ArrowException, TypeError):  # times that were spelt out, or numbers of two kinds
        return pa.array(values).cast(kind, safe=False)


def _cell(column: str, value: object) -> object:
    """Null where a value does not fit its column: the row's message or error then has it."""
    if column not in _TYPES:
        return value
    if column == "cards":
        return value if isinstance(value, list) and all(map(_fits, value)) else None
    if column == "completions" and isinstance(value, list):
        return list(map(_valid, value))
    return value if _TYPES[column] != pa.int64() or _fits(value) else None


def _fits(value: object) -> bool:
    return type(value) is int and abs(value) < 2**63


def _valid(text: str) -> str:
    return text.encode("utf-8", "backslashreplace").decode()
