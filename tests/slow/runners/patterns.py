"""Reads and writes dates by patterns in other tools.

Each line in is, with tabs between, `tool read pattern text` or `tool write pattern nanoseconds zone`.
Each line out is the microseconds since 1970 that were read, the text that was written, or an error.
"""

import subprocess
import sys
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import duckdb
import pandas as pd
import polars as pl
from local_spark import local_spark

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def microseconds(value: datetime) -> int:
    return ((value if value.tzinfo else value.replace(tzinfo=UTC)) - EPOCH) // timedelta(microseconds=1)


def in_duckdb(zone: str, expression: str, *values: object) -> object:
    duckdb.sql(f"SET TimeZone = '{zone}'")
    return duckdb.execute(f"SELECT {expression}", values).fetchall()[0][0]


def in_spark(zone: str, expression: str, *values: object) -> object:
    local_spark().conf.set("spark.sql.session.timeZone", zone)
    return local_spark().sql(f"SELECT {expression}", args=list(values)).collect()[0][0]


def read(tool: str, pattern: str, text: str) -> object:
    return {
        "Python": lambda: microseconds(datetime.strptime(text, pattern)),
        "pandas": lambda: microseconds(pd.to_datetime(pd.Series([text]), format=pattern)[0]),
        "Polars": lambda: pl.Series([text]).str.to_datetime(pattern).dt.epoch("us")[0],
        "DuckDB": lambda: in_duckdb("UTC", "epoch_ns(strptime(?, ?)) // 1000", text, pattern),
        "Spark SQL": lambda: in_spark("UTC", "unix_micros(to_timestamp(?, ?))", text, pattern),
    }[tool]()


def write(tool: str, pattern: str, count: str, zone: str) -> object:
    nanos = int(count)
    seconds, micros = f"@{count[:-9]}.{count[-9:]}", nanos // 1000
    duckdb_value = f"make_timestamp_ns({nanos})" if zone == "UTC" and nanos % 1000 else f"make_timestamptz({micros})"
    return {
        "Python": lambda: (EPOCH + timedelta(microseconds=micros)).astimezone(ZoneInfo(zone)).strftime(pattern),
        "pandas": lambda: pd.Series([pd.Timestamp(nanos, tz=zone)]).dt.strftime(pattern)[0],
        "Polars": lambda: pl.Series([nanos]).cast(pl.Datetime("ns", zone)).dt.strftime(pattern)[0],
        "DuckDB": lambda: in_duckdb(zone, f"strftime({duckdb_value}, ?)", pattern),
        "Spark SQL": lambda: in_spark(zone, "date_format(timestamp_micros(?), ?)", micros, pattern),
        "GNU date": lambda: subprocess.check_output(
            ["date", "-d", seconds, f"+{pattern}"], env={"TZ": zone}, text=True
        )[:-1],
    }[tool]()


for line in sys.stdin:
    tool, verb, *rest = line.rstrip("\n").split("\t")
    try:
        print(read(tool, *rest) if verb == "read" else write(tool, *rest))
    except Exception as error:
        print(repr(error)[:200])
