"""A data frame on its way into a script, and the script's table as a frame of the same library."""

import sys
from collections.abc import Sequence
from typing import Any, Protocol

import pyarrow as pa

from ._arrow import is_from

Columns = Sequence[tuple[str, int | None, object]]
"""Names with cells. A column that the script left alone has its place in the data, and for cells its rows there."""


class Frame(Protocol):
    def columns(self) -> list[tuple[str, Any]]: ...

    def rebuild(self, columns: Columns) -> Any: ...


class ArrowFrame:
    def __init__(self, table: pa.Table) -> None:
        self.table = table

    def columns(self) -> list[tuple[str, Any]]:
        return list(zip(self.table.column_names, self.table.columns, strict=True))

    def rebuild(self, columns: Columns) -> Any:
        def take(place: int, rows: pa.Array) -> pa.ChunkedArray:
            given = self.table.column(place)
            # Arrow cannot take from views.
            return (given.cast(pa.large_string()) if pa.types.is_string_view(given.type) else given).take(rows)

        arrays = [pa.array(cells) if place is None else take(place, pa.array(cells)) for _, place, cells in columns]
        return pa.table(arrays, names=[name for name, _, _ in columns])


class PolarsFrame:
    def __init__(self, frame: Any) -> None:
        self.frame = frame

    def columns(self) -> list[tuple[str, Any]]:
        return [(series.name, series) for series in self.frame.get_columns()]

    def rebuild(self, columns: Columns) -> Any:
        polars = sys.modules["polars"]

        def series(name: str, place: int | None, cells: object) -> Any:
            made = polars.Series(name, pa.array(cells))
            return made if place is None else self.frame.to_series(place).gather(made).alias(name)

        return polars.DataFrame([series(*column) for column in columns])


class PandasFrame:
    """A named index is one of the script's columns. An unnamed one follows the rows while all columns are there."""

    def __init__(self, frame: Any) -> None:
        self.index_names = [name for name in frame.index.names if name is not None and name not in frame.columns]
        self.frame = frame.reset_index(self.index_names) if self.index_names else frame

    def columns(self) -> list[tuple[str, Any]]:
        return [(str(name), series) for name, series in self.frame.items()]

    def rebuild(self, columns: Columns) -> Any:
        pandas, index, made = sys.modules["pandas"], None, {}
        labels = {str(label): label for label in self.frame.columns}
        nullable = {pa.int64(): pandas.Int64Dtype(), pa.bool_(): pandas.BooleanDtype()}
        for name, place, cells in columns:
            array = pa.array(cells)
            if place is None:
                # Otherwise whole numbers beside a null would become floats, and lose digits.
                values = array.to_pandas(date_as_object=False, types_mapper=nullable.get if array.null_count else None)
            else:
                rows = array.fill_null(-1).to_numpy()
                given = self.frame.iloc[:, place]
                if array.null_count and given.dtype.kind in "iub":
                    given = given.convert_dtypes()
                values = pandas.Series(given.array.take(rows, allow_fill=True), dtype=given.dtype)
                index = self.frame.index.take(rows) if index is None and not array.null_count else index
            made[labels.get(name, name)] = values
        frame = pandas.DataFrame(made)
        if self.index_names and all(name in made for name in self.index_names):
            return frame.set_index(self.index_names)
        # A summary's rows are not the data's, though its keys come from them.
        return frame.set_axis(index) if index is not None and set(self.frame.columns) <= set(made) else frame


def frame_of(data: Any) -> Frame:
    if is_from("pandas", data, "DataFrame"):
        return PandasFrame(data)
    if is_from("polars", data, "DataFrame"):
        return PolarsFrame(data)
    if isinstance(data, pa.Table | pa.RecordBatch):
        return ArrowFrame(pa.table(data))
    raise TypeError(f"data must be text, bytes, or a pandas, Polars or Arrow table, not a {type(data).__name__}")
