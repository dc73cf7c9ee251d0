"""Proof files. At one table, each holds only what came after the one before, which it names."""

from pathlib import Path

from msgspec import DecodeError, Struct, msgpack
from msgspec.structs import replace

from pot.errors import PotError
from pot.protocol.messages import Pledges
from pot.protocol.proof import MAX_JOURNAL, Journal
from pot.whole import replacing

SUFFIX = ".potproof"
DAMAGE = (DecodeError, UnicodeError, RecursionError)


class _Item(Struct, frozen=True, array_like=True, tag=str.lower):
    pass


class Came(_Item, frozen=True):
    """A whole view. What follows it was heard without a gap."""

    package: str
    step: int
    digest: str
    releases: tuple[str, ...] = ()
    """Of POT: the server's, and the one that took this note."""


class Heard(_Item, frozen=True):
    digest: str


class Revealed(_Item, frozen=True):
    pledges: Pledges


class Agreed(_Item, frozen=True):
    """The player asked for a swap of seats or for new rules, or voted for that."""


class Ended(_Item, frozen=True):
    round: int


Item = Came | Heard | Revealed | Agreed | Ended


class Proof(Struct, frozen=True):
    """A `.potproof` file, in MessagePack."""

    format: int
    player: int
    record: list[Item]
    journal: bytes
    told: bool = False
    """Whether the player was shown the end. Else the game on their screen may have gone on."""
    earlier: str = ""
    """The file in the same folder whose record and journal these go on from."""
    releases: tuple[str, ...] = ()
    """As in `Came`, when the journal was fetched. A game may have ended while the player was away."""


def read_parts(path: Path) -> dict[Path, Proof]:
    """A proof and all that it goes on from, the earliest first. Raises PotError."""
    parts, size, at = dict[Path, Proof](), 0, path
    while True:
        try:
            if (size := size + at.stat().st_size) > 2 * MAX_JOURNAL:
                raise PotError(f"{path} is too large to be a proof.")
            part = parts[at] = msgpack.decode(at.read_bytes(), type=Proof)
        except OSError as error:
            why = f" {path.name} goes on from it. `pot verify --export` makes a proof that stands alone."
            raise PotError(f"Cannot read {at}: {error.strerror}.{why if parts else ''}") from error
        except DAMAGE as error:
            raise PotError(f"{at} is not a proof, or is damaged: {error}.") from error
        if part.format != 1:
            raise PotError(f"{at} was written by a newer POT. Update, and try again.")
        if not (name := part.earlier):
            return dict(reversed(parts.items()))
        beside = Path(name).name == name and name.isprintable() and name.endswith(SUFFIX)
        if not beside or path.with_name(name) in parts:
            raise PotError(f"{at} is damaged: it names no earlier proof to go on from.")
        at = path.with_name(name)


def read(path: Path) -> Proof:
    """With all that it goes on from joined to it, so that it stands alone. Raises PotError."""
    parts = list(read_parts(path).values())
    record = [item for part in parts for item in part.record]
    return replace(parts[-1], record=record, journal=_joined([part.journal for part in parts]), earlier="")


def write(proof: Proof, path: Path) -> None:
    """Raises OSError."""
    with replacing(path) as file:
        file.write(msgpack.encode(proof))


def export(path: Path, to: Path) -> None:
    """Raises PotError."""
    proof = read(path)
    if to.is_dir():
        raise PotError(f"{to} is a folder. Name the file to write.")
    if to.resolve().parent == path.resolve().parent and to.exists():
        raise PotError(f"{to} exists, and other proofs may go on from it. Choose another name.")
    try:
        write(proof, to)
    except OSError as error:
        raise PotError(f"Cannot write {to}: {error.strerror}.") from error


def _joined(journals: list[bytes]) -> bytes:
    if len(journals) == 1:
        return journals[0]
    parts = []
    for packed in journals:
        try:
            parts.append(msgpack.decode(packed, type=Journal))
        except DAMAGE:
            return packed  # It is what the server sent, so verifying must find the fault in it.
    shares = [share for part in parts for share in part.shares]
    entries = [entry for part in parts for entry in part.entries]
    return msgpack.encode(replace(parts[0], shares=shares, entries=entries))
