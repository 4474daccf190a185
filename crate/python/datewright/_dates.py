"""Reading one column."""

import json
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from ._arrow import is_plain_sequence, like, text_chunks
from ._native import Reader
from ._options import Errors, reader_for, wish_for

_KIND = pa.struct(
    {"status": pa.string(), "format": pa.string(), "reason": pa.string(), "readings": pa.list_(pa.string())}
)


@dataclass(frozen=True)
class Parsed:
    """Each field but `report` is a column of the sort that was given, with a cell for each of its cells."""

    status: Any
    """'ok', 'empty', 'ambiguous' or 'invalid'."""
    value: Any
    """ISO 8601 text, which keeps each cell's own kind and offset. Null unless the cell is ok."""
    format: Any
    reason: Any
    readings: Any
    """The values that an ambiguous cell could have."""
    report: dict[str, Any]
    """The column's `counts`, `formats`, `proofs` and `notes`."""


def to_dates(column: Any, *, errors: Errors = "raise", truncate: bool = False, **options: object) -> Any:
    """Reads a list, or a pandas, Polars or Arrow column, and gives the same sort of column, typed.

    The whole column is the evidence for how each cell is read. A cell that stays ambiguous or invalid raises
    FlaggedError, or with `errors='blank'` becomes null. `truncate=True` drops digits finer than a microsecond.
    `options` are those of ParseDates in snake case, such as `order='DMY'`, `formats` and `source_zone`.
    """
    wish = wish_for(getattr(column, "name", None), errors, truncate, not is_plain_sequence(column))
    return like(column, pa.array(reader_for(options).to_dates(text_chunks(column), wish)))


def parse_chunks(reader: Reader, chunks: list[pa.Array]) -> tuple[dict[str, pa.Array], dict[str, Any]]:
    values, places, rest = reader.parse(chunks)
    kinds, report = json.loads(rest)
    del report["name"]
    cells = pa.array(kinds, _KIND).take(pa.array(places))
    return {"value": pa.array(values), **dict(zip(_KIND.names, cells.flatten(), strict=True))}, report


def parse(column: Any, **options: object) -> Parsed:
    """Reads a column as `to_dates` does, and says what became of each cell. No cell makes it raise."""
    cells, report = parse_chunks(reader_for(options), text_chunks(column))
    return Parsed(report=report, **{name: like(column, array) for name, array in cells.items()})
