"""The Polars versions of the jobs in tables.mjs."""

from typing import Any


def read(pl: Any, case: dict[str, str]) -> Any:
    return pl.scan_csv(case["input"], infer_schema=False)


def dotted(pl: Any, strict: bool = True) -> Any:
    return pl.col("day").str.to_date("%d.%m.%Y", strict=strict)


def fields(pl: Any, case: dict[str, str]) -> Any:
    return read(pl, case).with_columns(pl.col("slot").str.to_datetime("%m/%d/%Y %H:%M", cache=False))


def parts(pl: Any, case: dict[str, str]) -> Any:
    numbers = (pl.col(name).cast(pl.Int32) for name in ["year", "month", "day", "hour", "minute"])
    return read(pl, case).with_columns(added=pl.datetime(*numbers))


def routes(pl: Any, case: dict[str, str]) -> Any:
    totals = read(pl, case).group_by("origin", "dest").agg(rows=pl.len(), miles=pl.col("miles").cast(pl.Int64).sum())
    return totals.sort("origin", "dest")


def weekday(pl: Any, case: dict[str, str]) -> Any:
    day = pl.col("day").str.to_date("%Y-%m-%d")
    return read(pl, case).with_columns(weekday=day.dt.weekday(), quarter=day.dt.quarter())


def schema(pl: Any, case: dict[str, str]) -> Any:
    paid = pl.col("paid").replace_strict({"true": "True", "false": "False"})
    state = pl.col("state").cast(pl.Enum(["open", "sent", "closed"]))
    return read(pl, case).with_columns(dotted(pl), pl.col("count").cast(pl.UInt32), paid, state)


def rejects(pl: Any, case: dict[str, str]) -> Any:
    return read(pl, case).with_columns(dotted(pl, strict=False)).drop_nulls("day")


def clean(pl: Any, case: dict[str, str]) -> Any:
    return read(pl, case).with_columns(dotted(pl))
