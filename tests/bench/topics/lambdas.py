"""The Polars versions of the jobs in lambdas.mjs."""

from typing import Any


def adding(pl: Any, case: dict[str, str], added: Any) -> Any:
    return pl.scan_csv(case["input"], infer_schema=False).with_columns(added=added)


def pieces(pl: Any, case: dict[str, str]) -> Any:
    return adding(pl, case, pl.col("text").str.split("_").list.get(1))


def extract(pl: Any, case: dict[str, str]) -> Any:
    return adding(pl, case, pl.col("text").str.extract(r"_(\d{8})"))


def attempt(pl: Any, case: dict[str, str]) -> Any:
    return adding(pl, case, pl.col("text").cast(pl.Int64, strict=False).fill_null(0))


def choose(pl: Any, case: dict[str, str]) -> Any:
    number = pl.col("text").cast(pl.Int64)
    below_high = pl.when(number < 100).then(pl.lit("low")).when(number < 500).then(pl.lit("middle"))
    return adding(pl, case, below_high.otherwise(pl.lit("high")))


def tidy(pl: Any, case: dict[str, str]) -> Any:
    return adding(pl, case, pl.col("text").str.strip_chars().str.to_uppercase())


def replace(pl: Any, case: dict[str, str]) -> Any:
    return adding(pl, case, pl.col("text").str.replace_all(r"\d+", "N"))
