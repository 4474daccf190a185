"""Times one native tool on one job, from file to file: native.py TOOL JOB CASES.

Datewright is started anew for every run. The peers are timed inside this process, so their start-up is free.
"""

import functools
import importlib
import json
import os
import resource
import subprocess
import sys
import time
import warnings
from pathlib import Path

SLASHED = "%d/%m/%Y %H:%M:%S"
ISO = "%Y-%m-%dT%H:%M:%S"
CLEAN = "%Y-%m-%d %H:%M:%S"
FRENCH = [
    "janvier",
    "février",
    "mars",
    "avril",
    "mai",
    "juin",
    "juillet",
    "août",
    "septembre",
    "octobre",
    "novembre",
    "décembre",
]


def datewright_ways(_job, case):
    def run():
        with open(case["output"], "wb") as output:
            done = subprocess.run(case["command"], stdout=output, stderr=subprocess.PIPE)
        if done.returncode:
            sys.exit(done.stderr.decode())

    return [run]


def wheel_ways(_job, case):
    import datewright

    warnings.simplefilter("ignore")

    def run():
        result = datewright.run(case["script"], Path(case["input"]).read_bytes(), rejects=case["rejects"])
        Path(case["output"]).write_bytes((result[0] if case["rejects"] else result).encode())

    return [run]


def duckdb_ways(_job, case):
    import duckdb

    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    connection.execute("SET enable_progress_bar = false")
    return [lambda: connection.execute(case["sql"])]


def polars_query(pl, job, path):
    when = pl.col("when")

    # The cache only pays where dates repeat.
    def read(text, *formats, strict=True):
        strict = strict and len(formats) == 1
        return pl.coalesce(text.str.to_datetime(each, strict=strict, cache=False) for each in formats)

    if job == "jsonl":
        rows = pl.scan_ndjson(path, schema={"id": pl.Int64, "when": pl.String, "note": pl.String})
        return rows.with_columns(read(when, SLASHED).dt.to_string(ISO))
    if job == "diff":
        rows = pl.scan_csv(path, schema={"id": pl.String, "opened": pl.Date, "closed": pl.Date})
        return rows.with_columns(days=(pl.col("closed") - pl.col("opened")).dt.total_days()).filter(pl.col("days") > 30)
    if job == "month":
        rows = pl.scan_csv(path, schema={"id": pl.String, "when": pl.String, "amount": pl.Int64})
        months = rows.group_by(month=read(when, SLASHED).dt.date().dt.truncate("1mo"))
        return months.agg(rows=pl.len(), amount=pl.col("amount").sum()).sort("month")
    rows = pl.scan_csv(path, infer_schema=False, separator=";" if job == "european" else ",")
    if job == "split":
        joined = pl.concat_str("Time", "Date", "TimeZone", separator=" ")
        instant = read(joined, "%H:%M:%S %B, %d %Y %z", "%H:%M:%S %d/%m/%Y %z")
        return rows.select("Location", FullDate=instant.dt.replace_time_zone(None))
    if job == "sort":
        return rows.with_columns(read(when, SLASHED)).sort("when")
    named = ["%b %d %Y %H:%M:%S", "%d %B %Y %H:%M:%S", "%d-%b-%Y %H:%M:%S"]
    numbered = when.str.replace_many(FRENCH, [f"{month:02}" for month in range(1, 13)])
    utc = read(when, ISO + "Z").dt.replace_time_zone("UTC")
    rewritten = {
        "single": read(when, SLASHED),
        "wide": read(when, SLASHED),
        "auto": read(when, SLASHED, ISO, *named, "%Y%m%d%H%M%S"),
        "twelve": read(when, "%m/%d/%Y %I:%M:%S %p"),
        "french": read(numbered, "%d %m %Y %H:%M:%S"),
        "mail": read(when, "%a, %d %b %Y %H:%M:%S %z").dt.replace_time_zone(None),
        "millis": read(when, ISO + "%.3f%z").dt.replace_time_zone(None),
        "european": read(when, "%d.%m.%y %H:%M"),
        "spelled": read(when, CLEAN).dt.to_string("%A, %B %-d, %Y at %-I:%M:%S %p"),
        "bad": read(when, SLASHED, strict=False),
        "zone": utc.dt.convert_time_zone("America/New_York").dt.replace_time_zone(None),
    }
    return rows.with_columns(rewritten[job])


def polars_ways(job, case):
    import polars

    def query():
        if "polars" not in case:
            return polars_query(polars, job, case["input"])
        module, function = case["polars"].split(".")
        return getattr(importlib.import_module(f"topics.{module}"), function)(polars, case)

    # A lazy query is made once. One that reads its file at once has to be made in the timed run.
    rows = query if job == "array" else functools.cache(query)
    output = case["output"]
    if job == "jsonl":
        return [lambda: rows().sink_ndjson(output), lambda: rows().collect().write_ndjson(output)]
    written = ISO if "polars" in case else CLEAN + "%.3f" if job == "millis" else CLEAN
    options = {"datetime_format": written, "separator": "\t" if job == "split" else ","}
    return [lambda: rows().sink_csv(output, **options), lambda: rows().collect().write_csv(output, **options)]


def milliseconds(run, output):
    if os.path.exists(output):
        os.remove(output)
    start = time.perf_counter()
    run()
    return (time.perf_counter() - start) * 1000


def measure(tool, job, case):
    """A tool with several ways to do the job is tried once in each, and timed in the fastest."""
    tools = {"datewright": datewright_ways, "wheel": wheel_ways, "duckdb": duckdb_ways, "polars": polars_ways}
    ways = tools[tool](job, case)
    best = min(ways, key=lambda way: milliseconds(way, case["output"])) if len(ways) > 1 else ways[0]
    times = [milliseconds(best, case["output"]) for _ in range(case["runs"])]
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return {"times": times, "peak": peak}


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    tool, job, cases = sys.argv[1:]
    print(json.dumps([measure(tool, job, case) for case in json.loads(cases)]))
