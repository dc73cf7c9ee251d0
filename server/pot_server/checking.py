"""Checks an upload in a process of its own, where it can take neither the interpreter nor the memory."""

import os
import subprocess
import sys

from msgspec import Struct, json

from pot.errors import PotError
from pot.package import from_zip

_SECONDS = 120


class Checked(Struct, frozen=True):
    """What a package says of itself."""

    hash: str
    name: str
    about: str
    seats: tuple[int, ...]
    default_seats: int
    options: dict[str, tuple[str, ...]]
    size: int


def check(zipped: bytes) -> Checked:
    """Blocks. Raises PotError with the package's faults."""
    command = [sys.executable, "-P", "-m", __name__]
    try:
        done = subprocess.run(command, input=zipped, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise PotError(f"The package took more than {_SECONDS} seconds to check.") from None
    if done.returncode:
        raise PotError("The server could not check that package.")
    answer: Checked | str = json.decode(done.stdout, type=Checked | str)
    if isinstance(answer, str):
        raise PotError(answer)
    return answer


def _answer(zipped: bytes) -> Checked | str:
    try:
        it = from_zip(zipped)
    except PotError as error:
        return str(error)
    return Checked(it.hash, it.name, it.about, it.seats, it.default_seats, it.options, len(zipped))


def give_way() -> None:
    """Let this process have only the time that the server does not want."""
    if sys.platform != "win32":
        os.nice(19)


if __name__ == "__main__":
    give_way()
    sys.stdout.buffer.write(json.encode(_answer(sys.stdin.buffer.read())))
