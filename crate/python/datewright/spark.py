"""Reads columns of a Spark data frame as one machine would: every partition by the whole column's evidence."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime, timezone
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.compute as pc

from . import _native
from ._arrow import text_chunks
from ._dates import parse_chunks
from ._native import Reader
from ._options import Errors, encode, reader_for, wish_for

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

__all__ = ["parse_dates"]

_Batches = Iterator[pa.RecordBatch]
_FLAG_FIELDS = ["flagged_column", "flagged_status", "flagged_reason"]


def parse_dates(
    frame: "DataFrame",
    columns: str | Sequence[str],
    *,
    errors: Errors = "raise",
    truncate: bool = False,
    rejects: bool = False,
    **options: object,
) -> Any:
    """Gives `frame` with `columns` read as dates. The options and the errors are those of `to_dates`.

    With `rejects=True`, flagged cells become nulls, and a second frame has the original row for each, with its reason.
    The columns are scanned before this returns, and again when the result is used, so cache a frame that is costly.
    """
    from pyspark.sql.pandas.types import from_arrow_type
    from pyspark.sql.types import StructField, StructType

    names = list(dict.fromkeys([columns] if isinstance(columns, str) else columns))
    for name in names:
        if frame.columns.count(name) != 1:
            raise ValueError(f"the frame must have one column named {name!r}; it has {', '.join(frame.columns)}")
    wishes = {name: wish_for(name, "blank" if rejects else errors, truncate, False) for name in names}
    # Every executor must have the same clock.
    options = {**options, "now": options.get("now") or datetime.now(timezone.utc)}
    reader, encoded = reader_for(options), encode(options)

    evidence = _summed(frame, encoded, dict.fromkeys(names), Reader.gather, Reader.merge_evidence)
    # Spark must be told a column's type before it has a row of it.
    surveys = _summed(frame, encoded, evidence, Reader.survey, Reader.merge_surveys)
    settled = {name: reader.date_type(surveys[name], wishes[name]) for name in names}
    date_types = {name: date_type for name, (date_type, _) in settled.items()}
    spark_types = {name: from_arrow_type(pa.array(empty).type, True) for name, (_, empty) in settled.items()}
    fields = [StructField(it.name, spark_types[it.name]) if it.name in names else it for it in frame.schema.fields]

    def read(batches: _Batches) -> _Batches:
        readers = _readers(encoded, evidence)
        for batch in batches:
            for name, own in readers.items():
                dates = pa.array(own.read_as(text_chunks(batch[name]), date_types[name]))
                batch = batch.set_column(batch.schema.get_field_index(name), name, dates)
            yield batch

    dates = _map(frame, frame.columns, read, StructType(fields))
    return (dates, _flagged(frame, encoded, evidence)) if rejects else dates


def _map(frame: "DataFrame", names: list[str], work: Callable[[_Batches], _Batches], schema: object) -> "DataFrame":
    """mapInArrow on some columns. It would take a dot in a name for a field of a struct, so it is given other names."""
    numbered = frame.toDF(*(f"_{place}" for place in range(len(frame.columns))))
    chosen = numbered if names == frame.columns else numbered.select(*(f"_{frame.columns.index(it)}" for it in names))
    return chosen.mapInArrow(lambda batches: work(batch.rename_columns(names) for batch in batches), schema)


def _readers(options: str, evidence: Mapping[str, str | None]) -> dict[str, Reader]:
    return {name: Reader(options, gathered) for name, gathered in evidence.items()}


def _summed(
    frame: "DataFrame",
    options: str,
    evidence: Mapping[str, str | None],
    look: Callable[[Reader, list[pa.Array]], str],
    merge: Callable[[list[str]], str],
) -> dict[str, str]:
    """What `look` finds in each column, merged within each partition and then over all of them."""
    # PyO3's methods cannot be pickled, so the executors find them by name.
    look_name, merge_name, names = look.__name__, merge.__name__, list(evidence)

    def summarize(batches: _Batches) -> _Batches:
        readers, add = _readers(options, evidence), getattr(_native.Reader, merge_name)
        sums = [add([]) for _ in names]
        for batch in batches:
            found = (getattr(readers[name], look_name)(text_chunks(batch[name])) for name in names)
            sums = [add([so_far, more]) for so_far, more in zip(sums, found, strict=True)]
        yield pa.record_batch({"sums": [sums]})

    partitions = _map(frame, names, summarize, "sums array<string>").collect()
    return {name: merge([row.sums[place] for row in partitions]) for place, name in enumerate(names)}


def _flagged(frame: "DataFrame", options: str, evidence: Mapping[str, str]) -> "DataFrame":
    from pyspark.sql.types import StringType, StructField, StructType

    def explain(batches: _Batches) -> _Batches:
        readers = _readers(options, evidence)
        for batch in batches:
            for name, reader in readers.items():
                cells, _ = parse_chunks(reader, text_chunks(batch[name]))
                added = [pa.repeat(name, len(batch)), cells["status"], cells["reason"]]
                rows = pa.record_batch(batch.columns + added, names=batch.schema.names + _FLAG_FIELDS)
                yield rows.filter(pc.is_valid(cells["reason"]))

    added = [StructField(name, StringType()) for name in _FLAG_FIELDS]
    return _map(frame, frame.columns, explain, StructType(frame.schema.fields + added))
