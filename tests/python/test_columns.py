"""to_dates and parse, on each sort of column."""

import os
import subprocess
import sys
from datetime import date, datetime, timezone
from typing import Any
from zoneinfo import ZoneInfo

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from datewright import DatewrightWarning, FlaggedError, parse, to_dates

TEXTS = ["03/04/2024", None, "25/04/2024", "N/A"]
DATES = [date(2024, 4, 3), None, date(2024, 4, 25), None]


@pytest.mark.parametrize("dtype", [object, "str", "string[python]", "category", pd.ArrowDtype(pa.string())])
def test_pandas_keeps_its_index_and_name(dtype: Any) -> None:
    dates = to_dates(pd.Series(TEXTS, index=[9, 7, 7, 1], name="due", dtype=dtype))
    expected = pd.Series(DATES, index=[9, 7, 7, 1], name="due", dtype="datetime64[ms]")
    pd.testing.assert_series_equal(dates, expected)


@pytest.mark.parametrize("dtype", [pl.String, pl.Categorical])
def test_polars(dtype: Any) -> None:
    dates = to_dates(pl.Series("due", TEXTS, dtype))
    assert (dates.name, dates.dtype, dates.to_list()) == ("due", pl.Date, DATES)


def test_lists_indexes_and_arrow() -> None:
    assert to_dates(TEXTS) == to_dates(iter(TEXTS)) == DATES
    assert isinstance(to_dates(pd.Index(TEXTS)), pd.DatetimeIndex)
    assert to_dates(pa.array(["x", *TEXTS])[1:]) == pa.array(DATES)
    assert to_dates(pa.chunked_array([TEXTS[:1], [], TEXTS[1:]], pa.string())) == pa.chunked_array([DATES])
    assert to_dates([]) == []


def test_a_long_column_in_uneven_chunks() -> None:
    days = pd.date_range("1950-01-01", periods=50_000).append(pd.date_range("1990-01-01", periods=20_000))
    texts = [None if row % 7 == 0 else text for row, text in enumerate(days.strftime("%d/%m/%Y"))]
    chunks = pa.chunked_array([texts[start : start + 999] for start in range(0, len(texts), 999)])
    assert to_dates(chunks).to_pylist() == [text and day.date() for text, day in zip(texts, days, strict=True)]


def test_numbers_and_values_that_are_dates_already() -> None:
    assert to_dates(pd.Series([20240403, None, 20240425])).dt.day.tolist()[::2] == [3, 25]
    assert to_dates(pl.Series([1616681106000.0]))[0] == datetime(2021, 3, 25, 14, 5, 6, tzinfo=timezone.utc)
    assert to_dates([45000, 45000.5], formats="excel") == [datetime(2023, 3, 15), datetime(2023, 3, 15, 12)]
    mixed = [date(2024, 4, 13), datetime(2024, 4, 14, 9), "15 April 2024", float("nan"), pd.NaT, pd.NA]
    assert to_dates(mixed) == [datetime(2024, 4, 13), datetime(2024, 4, 14, 9), datetime(2024, 4, 15), None, None, None]


def test_a_flagged_cell_raises_with_its_row_and_cure() -> None:
    with pytest.raises(FlaggedError) as raised:
        to_dates(pd.Series(["2024-05-01", "03/04/2024", "31 Feb 2024"], name="due"))
    assert isinstance(raised.value, ValueError)
    assert str(raised.value) == (
        "2 of the 3 cells in column 'due' cannot be read for certain:\n"
        "  row 2 (position 1), '03/04/2024': either the day or the month could come first\n"
        "  row 3 (position 2), '31 Feb 2024': February 2024 has 29 days\n"
        "To read them, set order='DMY' or order='MDY'. To get nulls for them, pass errors='blank'."
    )
    assert to_dates(["2024-05-01", "03/04/2024"], errors="blank") == [date(2024, 5, 1), None]
    assert to_dates(["03/04/2024"], order="MDY") == [date(2024, 3, 4)]


def test_no_offset_is_made_up() -> None:
    texts = ["2024-03-14T09:00+01:00", "2024-03-14 09:00", "2024-09-08"]
    for column in (texts[:2], texts[::2]):
        with pytest.raises(ValueError, match="source_zone"):
            to_dates(column, errors="blank")
    dates = to_dates(pa.array(texts), source_zone=ZoneInfo("America/Santiago"))
    assert dates.type == pa.timestamp("us", "America/Santiago")
    # A clock change skipped that midnight.
    assert [str(value) for value in dates.to_pylist()] == [
        "2024-03-14 05:00:00-03:00",
        "2024-03-14 09:00:00-03:00",
        "2024-09-08 01:00:00-03:00",
    ]
    assert to_dates(pa.array(texts[:1])).type == pa.timestamp("us", "UTC")
    assert to_dates(pl.Series(texts[:1]), zone="Asia/Tokyo").dt.hour()[0] == 17


def test_no_digit_is_dropped_unasked() -> None:
    fine = "2024-03-14 09:00:00.123456789"
    assert to_dates(pd.Series([fine]))[0].nanosecond == 789
    for column in ([fine], pa.array([fine, "9999-12-31 00:00:00"])):
        with pytest.raises(ValueError, match="truncate=True"):
            to_dates(column)
    assert to_dates([fine], truncate=True)[0].microsecond == 123456


def test_parse_gives_each_cell_and_the_report() -> None:
    parsed = parse(["2024-05-01T10:00+02:00", "", "03/04/2024", "soon"])
    assert parsed.status == ["ok", "empty", "ambiguous", "invalid"]
    assert parsed.value == ["2024-05-01T10:00:00+02:00", None, None, None]
    assert parsed.readings[2] == ["2024-04-03", "2024-03-04"]
    assert "order='DMY'" in parsed.reason[2]
    assert parsed.report["counts"] == {"ok": 1, "empty": 1, "ambiguous": 1, "invalid": 1}
    assert parse(pd.Series(TEXTS, index=list("abcd"))).status["c"] == "ok"
    assert parse(pl.Series(TEXTS)).format.to_list() == ["dd/MM/yyyy", None, "dd/MM/yyyy", None]


@pytest.mark.parametrize(
    ("column", "options", "error", "words"),
    [
        (TEXTS, {"sourceZone": "UTC"}, ValueError, "did you mean source_zone"),
        (TEXTS, {"order": "day"}, ValueError, "order"),
        (TEXTS, {"formats": ["%d/%m/%Y"]}, ValueError, "strftime"),
        (TEXTS, {"errors": "coerce"}, ValueError, "'raise' or 'blank'"),
        ("2024-01-31", {}, TypeError, "one column"),
        (pd.DataFrame({"a": TEXTS}), {}, TypeError, "one column"),
        (pa.array([True]), {}, TypeError, "bool"),
        (pa.array([20240403.0], pa.float32()), {}, TypeError, "too few digits"),
    ],
)
def test_a_wrong_argument_is_named(column: Any, options: dict[str, Any], error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=words):
        to_dates(column, **options)


def test_a_slip_in_a_pattern_is_a_warning() -> None:
    with pytest.warns(DatewrightWarning, match="yyyy-MM-dd"):
        parse(["2024-01-31"], formats=["yyyy-mm-dd"])


def in_new_python(code: str) -> None:
    subprocess.run([sys.executable, "-W", "ignore", "-c", code], check=True, timeout=120)


def test_it_needs_no_other_library() -> None:
    in_new_python("""
import sys
class Absent:
    def find_spec(self, name, path, target=None):
        if name in ('pandas', 'polars', 'pyspark', 'numpy'):
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, Absent())
import datewright, datewright.spark
assert str(datewright.to_dates(['2 May 2020 10:00Z'])[0]) == '2020-05-02 10:00:00+00:00'
""")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_a_forked_process_does_not_wait_for_its_parents_threads() -> None:
    in_new_python("""
import multiprocessing, datewright
column = ['2020-05-02'] * 70_000
dates = datewright.to_dates(column)
with multiprocessing.get_context('fork').Pool(1) as pool:
    assert pool.apply(datewright.to_dates, [column]) == dates
""")
