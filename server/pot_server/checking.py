"""Checks an upload in a process of its own, where it can take neither the interpreter nor the memory."""

import sys
from functools import partial
from subprocess import Popen, TimeoutExpired

from msgspec import Struct, json

from pot.errors import PotError
from pot.package import from_zip
from pot.rules import Option
from pot_server.processes import IdleProcess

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
    checker = IdleProcess(__name__)
    try:
        answer = checker.run(partial(_exchange, zipped))
    except TimeoutExpired:
        raise PotError(f"The package took more than {_SECONDS} seconds to check.") from None
    except (OSError, ValueError) as error:
        raise PotError("The server could not check that package.") from error
    finally:
        checker.stop()
    if isinstance(answer, str):
        raise PotError(answer)
    return answer


def _exchange(zipped: bytes, process: Popen[bytes]) -> Checked | str:
    assert process.stdin
    process.stdin.write(zipped)  # `communicate` would want the interpreter for every 4 kB.
    printed, _ = process.communicate(timeout=_SECONDS)
    answer: Checked | str = json.decode(printed, type=Checked | str)
    return answer


def _answer(zipped: bytes) -> Checked | str:
    try:
        it = from_zip(zipped)
        choices = it.choices
    except PotError as error:
        return str(error)
    return Checked(it.hash, it.name, it.about, it.seats, it.default_seats, choices, len(zipped))


if __name__ == "__main__":
    sys.stdout.buffer.write(json.encode(_answer(sys.stdin.buffer.read())))
