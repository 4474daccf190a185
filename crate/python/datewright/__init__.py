"""Reads dates right, or flags them. It never guesses."""

from ._dates import Parsed, parse, to_dates
from ._native import FlaggedError
from ._options import DatewrightWarning
from ._scripts import ScriptError, run

__all__ = ["DatewrightWarning", "FlaggedError", "Parsed", "ScriptError", "parse", "run", "to_dates"]
