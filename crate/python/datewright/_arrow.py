"""Any library's column as Arrow chunks of a type that the core takes, and Arrow's as that library's again."""

import json
import sys
from collections.abc import Iterable, Mapping
from typing import Any

import pyarrow as pa
from pyarrow import types


def is_from(library: str, value: object, *classes: str) -> bool:
    """A library that was never imported cannot have made the value, so it need not be installed."""
    module = sys.modules.get(library)
    return module is not None and isinstance(value, tuple(getattr(module, name) for name in classes))


def is_plain_sequence(column: object) -> bool:
    is_arrow = hasattr(column, "__arrow_c_stream__") or hasattr(column, "__arrow_c_array__")
    return not is_arrow and not is_from("pandas", column, "Series", "Index")


def _is_text(kind: pa.DataType) -> bool:
    return bool(types.is_string(kind) or types.is_large_string(kind) or types.is_string_view(kind))


def _text_of(cell: object) -> str | None:
    if cell is None or cell is getattr(sys.modules.get("pandas"), "NA", None) or cell != cell:
        return None
    # pandas makes a float of a whole number that has a missing value beside it.
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _from_objects(cells: Any) -> pa.Array:
    """Arrow would give all cells the type of the first, dropping a time or an offset, so they go as they print."""
    try:
        return pa.array(cells, pa.large_string(), from_pandas=True)
    except (pa.ArrowException, TypeError):
        return pa.array(map(_text_of, cells), pa.large_string())


def to_arrow(column: Any) -> pa.ChunkedArray:
    if isinstance(column, str | bytes | Mapping) or hasattr(column, "columns"):
        raise TypeError(f"expected one column, such as a list or a Series, not a {type(column).__name__}")
    if is_from("pandas", column, "Series", "Index"):
        column = _from_objects(column) if column.dtype == object else pa.array(column, from_pandas=True)
    elif is_plain_sequence(column):
        if not isinstance(column, Iterable):
            raise TypeError(f"expected a column, such as a list or a Series, not a {type(column).__name__}")
        column = _from_objects(column if isinstance(column, list) else list(column))
    chunks = pa.chunked_array(column if hasattr(column, "__arrow_c_stream__") else [pa.array(column)])
    if types.is_dictionary(chunks.type):
        values = [
            chunk.dictionary.cast(_takeable(chunks.type.value_type)).take(chunk.indices) for chunk in chunks.chunks
        ]
        return pa.chunked_array(values, _takeable(chunks.type.value_type))
    return chunks


def _takeable(kind: pa.DataType) -> pa.DataType:
    return pa.large_string() if types.is_string_view(kind) else kind


def text_chunks(column: Any) -> list[pa.Array]:
    """For reading as dates: strings, or doubles, which the core writes out itself."""
    chunks = to_arrow(column)
    kind = chunks.type
    if _is_text(kind) or types.is_float64(kind):
        return list(chunks.chunks)
    if types.is_floating(kind):
        raise TypeError(f"a {kind} has too few digits to hold a date; load the column as text")
    is_dated = types.is_date(kind) or types.is_timestamp(kind)
    if not (is_dated or types.is_integer(kind) or types.is_decimal(kind) or types.is_null(kind)):
        raise TypeError(f"a column of {kind} cannot be read as dates")
    return list(chunks.cast(pa.large_string()).chunks)


def script_chunks(column: Any) -> list[pa.Array]:
    """For a script: text, truth values, numbers and dates. It sees any other type as text."""
    if is_from("pandas", column, "Series") and column.dtype == object:
        kind = sys.modules["pandas"].api.types.infer_dtype(column)
        if kind in ("boolean", "integer", "floating"):
            column = pa.array(column, from_pandas=True)
    chunks = to_arrow(column)
    kind = chunks.type
    if types.is_nested(kind):
        texts = [None if cell is None else json.dumps(cell, default=str) for cell in chunks.to_pylist()]
        return [pa.array(texts, pa.large_string())]
    if types.is_duration(kind) or "binary" in str(kind):
        return [pa.array(map(_text_of, chunks.to_pylist()), pa.large_string())]
    if types.is_float32(kind):
        # By way of text, so that 0.1 does not become 0.10000000149.
        chunks = chunks.cast(pa.string())
    if types.is_timestamp(kind):
        kind = pa.timestamp("ns" if kind.unit == "ns" else "us", kind.tz)
    elif types.is_date(kind):
        kind = pa.date32()
    elif types.is_floating(kind):
        kind = pa.float64()
    elif types.is_integer(kind) and not types.is_uint64(kind):
        kind = pa.int64()
    elif not (_is_text(kind) or types.is_boolean(kind)):
        kind = pa.large_string()
    return list(chunks.cast(kind).chunks)


def like(column: Any, array: pa.Array) -> Any:
    """`array` as the sort of column that `column` is, with its name and index."""
    if is_from("pandas", column, "Series", "Index"):
        values = array.to_pandas(date_as_object=False)
        if is_from("pandas", column, "Index"):
            return sys.modules["pandas"].Index(values, name=column.name)
        values.index, values.name = column.index, column.name
        return values
    if is_from("polars", column, "Series"):
        return sys.modules["polars"].Series(column.name, array)
    if isinstance(column, pa.ChunkedArray):
        return pa.chunked_array([array])
    return array.to_pylist() if is_plain_sequence(column) else array
