"""Which POT this is."""

from functools import cache
from importlib.metadata import version


@cache
def release() -> str:
    return version("pot-table")
