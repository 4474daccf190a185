"""The Polars versions of the jobs in series.mjs. Dates that a job only passes on are left as text."""

from typing import Any

ISO = "%Y-%m-%dT%H:%M:%S"
COLUMNS = ["id", "key", "at", "n", "added"]


def read(pl: Any, path: str) -> Any:
    return pl.scan_csv(path, infer_schema=False)


def timed(pl: Any, path: str) -> Any:
    return read(pl, path).with_columns(time=pl.col("at").str.to_datetime(ISO, cache=False))


def join(pl: Any, case: dict[str, str]) -> Any:
    return read(pl, case["input"]).join(read(pl, case["other"]), on="key", how="left", maintain_order="left")


def as_of(pl: Any, case: dict[str, str]) -> Any:
    rows = timed(pl, case["input"]).with_row_index().sort("time")
    prices = timed(pl, case["other"]).drop("at")
    return rows.join_asof(prices, on="time", by="key", check_sortedness=False).sort("index").select(COLUMNS)


def rolling(pl: Any, case: dict[str, str]) -> Any:
    added = pl.col("n").cast(pl.Int64).rolling_sum_by("time", "7d").over("key")
    return timed(pl, case["input"]).with_columns(added=added).select(COLUMNS)


def sessions(pl: Any, case: dict[str, str]) -> Any:
    starts = (pl.col("time").diff() > pl.duration(minutes=30)).fill_null(True)
    return timed(pl, case["input"]).with_columns(added=starts.cum_sum().over("key", order_by="time")).select(COLUMNS)


def keys(pl: Any, case: dict[str, str]) -> Any:
    groups = read(pl, case["input"]).group_by("key", maintain_order=True)
    return groups.agg(rows=pl.len(), n=pl.col("n").cast(pl.Int64).sum())
