"""What leads from one package to another: a MessagePack map from each path to its content, or to nil."""

from typing import Annotated

from msgspec import DecodeError, Meta, msgpack

from pot.errors import PotError
from pot.package import Package
from pot.package.limits import MAX_FILES

_decode = msgpack.Decoder(Annotated[dict[str, bytes | None], Meta(max_length=2 * MAX_FILES)]).decode


def between(base: Package, package: Package) -> bytes:
    return msgpack.encode(package.changes_from(base))


def applied(base: Package, patch: bytes, content_hash: str) -> Package:
    """Raises PotError unless it gives a sound package with this hash."""
    try:
        package = base.revised(_decode(patch))
    except (DecodeError, UnicodeError) as error:
        raise PotError(f"The changes to the package are malformed: {error}") from error
    if package.hash != content_hash:
        raise PotError("The changes lead to another package than the one that was named.")
    return package
