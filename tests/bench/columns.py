"""Times to_dates, which is told nothing, against Polars and pandas. It prints JSON, and fails on a wrong date."""

import json
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from datewright import to_dates

# Each has its format, and the seconds that its values are multiples of.
JOBS = {
    "`25/03/2021`": ("%d/%m/%Y", 86_400),
    "`25/03/2021 14:05:06`": ("%d/%m/%Y %H:%M:%S", 1),
    "`2021-03-25 14:05:06`": ("%Y-%m-%d %H:%M:%S", 1),
    "`25 Mar 2021 14:05`": ("%d %b %Y %H:%M", 60),
}
SLOW_SECONDS = 5


def median_ms(work: Callable[[], Any], expected: Any) -> float:
    times: list[float] = []
    while len(times) < 9 and sum(times) < SLOW_SECONDS:
        start = time.perf_counter()
        dates = work()
        times.append(time.perf_counter() - start)
    assert (dates.to_numpy() == expected).all()
    return statistics.median(times) * 1000


results = []
for job, (pattern, step) in JOBS.items():
    seconds = np.random.default_rng(1).integers(946_684_800, 1_767_225_600, int(sys.argv[1])) // step * step
    expected = seconds.astype("datetime64[s]").astype("datetime64[us]")
    in_polars = pl.Series(expected).dt.strftime(pattern)
    in_pandas = pd.Series(in_polars.to_list())
    polars_own = in_polars.str.to_date if step == 86_400 else in_polars.str.to_datetime
    for library, column, told in [
        ("Polars", in_polars, partial(polars_own, pattern)),
        ("pandas", in_pandas, partial(pd.to_datetime, in_pandas, format=pattern)),
    ]:
        works = {"own": partial(to_dates, column), "told": told}
        # It can take a minute for a million rows.
        if library == "pandas" and len(column) <= 100_000:
            works["mixed"] = partial(pd.to_datetime, column, format="mixed", dayfirst=pattern.startswith("%d"))
        results.append({"job": job, "library": library} | {name: median_ms(it, expected) for name, it in works.items()})
print(json.dumps(results))
