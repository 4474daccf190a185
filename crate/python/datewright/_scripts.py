"""Running a script."""

import warnings
from datetime import datetime, tzinfo
from typing import Any

import pyarrow as pa

from . import _native
from ._arrow import script_chunks
from ._frames import ArrowFrame, frame_of
from ._options import DatewrightWarning, encode


class ScriptError(ValueError):
    """A script is wrong, or stopped at its data."""


def run(
    script: str,
    data: Any = None,
    *,
    zone: str | tzinfo | None = None,
    locale: str | None = None,
    now: str | datetime | None = None,
    rejects: bool = False,
) -> Any:
    """Runs a script with `data` as its `<data>`: text, a file's bytes, or a data frame.

    Where the script ends in a table, the result is a frame of the data's library, or an Arrow table if the data is no
    frame, and what the script printed goes to standard output. Otherwise the result is its output, as text.
    With `rejects=True` it comes with a second frame, of the cells that were left blank or whose rows were dropped.
    """
    settings = encode({"zone": zone, "locale": locale, "now": now})
    if isinstance(data, bytearray | memoryview):
        data = bytes(data)
    if data is None or isinstance(data, str | bytes):
        rebuild = ArrowFrame(pa.table({})).rebuild
        ran = _native.run(script, data, settings, rejects)
    else:
        frame = frame_of(data)
        rebuild, columns = frame.rebuild, [(name, script_chunks(column)) for name, column in frame.columns()]
        if len(dict(columns)) < len(columns):
            raise ValueError("the frame has two columns of one name, which a script cannot tell apart")
        ran = _native.run(script, (len(data), columns), settings, rejects)
    for warning in ran["warnings"]:
        warnings.warn(warning, DatewrightWarning, stacklevel=2)
    if ran["errors"]:
        raise ScriptError("\n".join(ran["errors"]))
    if ran["table"] is None:
        result = ran["output"]
    else:
        print(ran["output"], end="")
        result = rebuild(ran["table"])
    return result if ran["rejects"] is None else (result, rebuild(ran["rejects"]))
