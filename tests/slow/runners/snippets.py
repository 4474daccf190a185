"""Runs snippets in their tools. Each line in is `{title, code}` as JSON, and each line out its rows or its error."""

import contextlib
import json
import sys
from datetime import date, datetime, timezone
from typing import Any

import duckdb
import pyarrow as pa
from local_spark import local_spark


def table_from(title: str, code: str) -> pa.Table:
    if title == "DuckDB":
        return pa.table(duckdb.sql(code))
    if title == "Spark SQL":
        return [local_spark().sql(statement) for statement in code.split(";\n") if statement.strip()][-1].toArrow()
    names: dict[str, Any] = {}
    if title == "Spark":
        local_spark()
    with contextlib.redirect_stdout(sys.stderr):
        exec(code, names)
    return names["frame"].toArrow() if title == "Spark" else pa.table(names["df"])


def plain(value: object) -> object:
    if isinstance(value, datetime) and value.tzinfo:
        value = value.astimezone(timezone.utc)
    return {"date": value.isoformat()} if isinstance(value, date) else str(value)


for line in sys.stdin:
    try:
        print(json.dumps({"rows": table_from(**json.loads(line)).to_pylist()}, default=plain))
    except Exception as error:
        print(json.dumps({"error": f"{type(error).__name__}: {error}"[:500]}))
