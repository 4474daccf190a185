"""parse_dates on a local Spark, against the command line."""

import os
import re
import subprocess
from datetime import date, datetime
from pathlib import Path

import pytest
from datewright import FlaggedError
from datewright.spark import parse_dates
from local_spark import local_spark
from pyspark.sql import DataFrame

PARTITIONS = 8
UNPROVED = [f"{1 + row % 12:02}/{1 + row % 11:02}/{2000 + row % 23}" for row in range(4000)]


def frame_of(texts: list[str]) -> DataFrame:
    spark = local_spark()
    spark.conf.set("spark.sql.execution.arrow.maxRecordsPerBatch", 200)
    rows = spark.sparkContext.parallelize(list(enumerate(texts)), PARTITIONS)
    return spark.createDataFrame(rows, "id long, `the.day` string")


def by_command_line(texts: list[str], folder: Path) -> list[str]:
    (folder / "days.csv").write_text("id,day\n" + "".join(f"{row},{text}\n" for row, text in enumerate(texts)))
    script = b"<data> | FromCSV | ParseDates 'day' ErrorBehavior: 'Blank' | ToCSV"
    printed = subprocess.check_output([os.environ["DATEWRIGHT"], "run", "-", folder / "days.csv"], input=script)
    return [line.split(",")[1] for line in printed.decode().splitlines()[1:]]


@pytest.mark.parametrize(
    ("last_rows", "blanks"),
    [
        pytest.param([f"{13 + row % 15}/{1 + row % 12:02}/2010" for row in range(300)], 0, id="proof in one partition"),
        pytest.param(["13/01/2010"], 3000, id="one cell is no proof"),
    ],
)
def test_every_partition_is_read_as_the_command_line_reads_it(
    last_rows: list[str], blanks: int, tmp_path: Path
) -> None:
    texts = UNPROVED + last_rows
    frame = frame_of(texts)
    assert frame.rdd.getNumPartitions() == PARTITIONS
    dates = [str(row[1] or "") for row in parse_dates(frame, "the.day", errors="blank").collect()]
    assert dates == by_command_line(texts, tmp_path)
    assert dates.count("") > blanks if blanks else "" not in dates


def test_a_column_with_no_proof_is_flagged() -> None:
    frame = frame_of(UNPROVED)
    with pytest.raises(FlaggedError, match=r"(?s)of the 4000 cells in column 'the.day'.*row 13 .*order='DMY'"):
        parse_dates(frame, ["the.day"])
    dates, flagged = parse_dates(frame, ["the.day"], rejects=True)
    unread = [row.id for row in dates.collect() if row[1] is None]
    assert unread == [row for row, text in enumerate(UNPROVED) if text[:2] != text[3:5]]
    assert [(row.id, row[1], row.flagged_status) for row in flagged.collect()] == [
        (row, UNPROVED[row], "ambiguous") for row in unread
    ]
    assert parse_dates(frame, ["the.day"], order="MDY").collect()[12][1] == date(2012, 1, 2)


def test_the_type_is_the_whole_columns() -> None:
    dates = parse_dates(frame_of(["2024-03-14"] * 20 + ["2024-03-14 09:15"]), "the.day")
    assert (dates.dtypes[1][1], dates.first()[1]) == ("timestamp_ntz", datetime(2024, 3, 14))
    mixed = frame_of(["2024-03-14 09:15"] * 20 + ["2024-03-14T09:15Z"])
    with pytest.raises(ValueError, match="source_zone"):
        parse_dates(mixed, "the.day")
    placed = parse_dates(mixed, "the.day", source_zone="Europe/Paris").selectExpr("unix_seconds(`the.day`) % 86400")
    assert {row[0] for row in placed.collect()} == {8 * 3600 + 900, 9 * 3600 + 900}
    assert parse_dates(frame_of([]), "the.day").collect() == []


def test_the_manuals_example(capsys: pytest.CaptureFixture[str]) -> None:
    manual = (Path(__file__).parents[3] / "docs/python.md").read_text("utf-8")
    [(code, output)] = re.findall(r"(?s)```python spark\n(.*?)```\n\n```text\n(.*?)```", manual)
    local_spark()
    exec(code, {})
    assert capsys.readouterr().out == output
