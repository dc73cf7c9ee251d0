"""Checks an upload in a process of its own, where it can take neither the interpreter nor the memory."""

import os
import sys
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired

from msgspec import Struct, json

from pot.errors import PotError
from pot.package import from_zip
from pot.rules import Option

_SECONDS = 120


class Checked(Struct, frozen=True):
    """What a package says of itself."""

    hash: str
    name: str
    about: str
    seats: tuple[int, ...]
    default_seats: int
    options: dict[str, Option]
    size: int


def check(zipped: bytes) -> Checked:
    """Blocks. Raises PotError with the package's faults."""
    command = [sys.executable, "-P", "-m", __name__]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as process:
        give_way(process.pid)
        assert process.stdin
        try:
            with suppress(BrokenPipeError):
                process.stdin.write(zipped)  # `communicate` would want the interpreter for every 4 kB.
            printed, _ = process.communicate(timeout=_SECONDS)
        except TimeoutExpired:
            process.kill()
            raise PotError(f"The package took more than {_SECONDS} seconds to check.") from None
    if process.returncode:
        raise PotError("The server could not check that package.")
    answer: Checked | str = json.decode(printed, type=Checked | str)
    if isinstance(answer, str):
        raise PotError(answer)
    return answer


def _answer(zipped: bytes) -> Checked | str:
    try:
        it = from_zip(zipped)
        choices = it.choices
    except PotError as error:
        return str(error)
    return Checked(it.hash, it.name, it.about, it.seats, it.default_seats, choices, len(zipped))


def give_way(process: int = 0) -> None:
    """Lower a process's priority, or our own. At the very lowest, a busy machine would starve it."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process, 12)


if __name__ == "__main__":
    sys.stdout.buffer.write(json.encode(_answer(sys.stdin.buffer.read())))
