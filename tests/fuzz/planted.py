"""A fuzzer with a fault of each kind, by which the harness is tested."""

import os
import re
from random import Random

from pot.errors import PotError

SECONDS = 0.2
MEGABYTES = 500


def refuse():
    raise PotError("No.")


def hang():
    re.match(r"(a+)+b", "a" * 60)


DEEDS = [lambda: print("noise"), refuse, lambda: {}["key"], hang, lambda: bytearray(2**30), os.abort, int]
_BY_FIRST_DRAW = {Random(seed).random(): deed for seed, deed in enumerate(DEEDS)}
case = lambda random: _BY_FIRST_DRAW[random.random()]()  # noqa: E731  (no `def`, so it is not listed)
