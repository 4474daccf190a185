"""The Polars versions of the jobs in readers.mjs."""

from typing import Any


def log(pl: Any, case: dict[str, str]) -> Any:
    lines, line = pl.scan_csv(case["input"], has_header=False, schema={"line": pl.String}), pl.col("line")
    time = line.str.slice(1, 19).str.to_datetime("%Y-%m-%d %H:%M:%S", cache=False)
    return lines.select(time=time, text=line.str.slice(22))


def array(pl: Any, case: dict[str, str]) -> Any:
    return pl.read_json(case["input"], schema={"id": pl.Int64, "day": pl.Date, "note": pl.String}).lazy()
