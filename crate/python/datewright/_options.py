"""Options on their way to the core, which alone knows their names and checks them."""

import json
import warnings
from collections.abc import Mapping
from datetime import date, tzinfo
from numbers import Integral
from typing import Literal, NamedTuple

from ._native import Reader

Errors = Literal["raise", "blank"]


class DatewrightWarning(UserWarning):
    """A likely slip in a pattern, or a script's warning."""


class Wish(NamedTuple):
    """What the caller wants of a column's dates."""

    column: str
    may_blank: bool
    may_truncate: bool
    holds_nanoseconds: bool


def wish_for(name: object, errors: Errors, truncate: bool, holds_nanoseconds: bool) -> Wish:
    if errors not in ("raise", "blank"):
        raise ValueError(f"errors must be 'raise' or 'blank', not {errors!r}")
    column = "the column" if name is None or name == "" else f"column {name!r}"
    return Wish(column, errors == "blank", truncate, holds_nanoseconds)


def _plain(value: object) -> object:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, tzinfo):
        # A fixed offset prints as UTC+01:00.
        return str(value).removeprefix("UTC") or "UTC"
    if isinstance(value, Integral):
        return int(value)
    raise TypeError(f"an option cannot be a {type(value).__name__}")


def encode(options: Mapping[str, object]) -> str:
    return json.dumps(list(options.items()), default=_plain)


def reader_for(options: Mapping[str, object]) -> Reader:
    """Its warnings point at the caller's caller."""
    reader = Reader(encode(options))
    for warning in reader.warnings:
        warnings.warn(warning, DatewrightWarning, stacklevel=3)
    return reader
