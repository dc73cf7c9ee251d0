"""The package format: files in, the model's `Game` out. docs/packages.md is its manual."""

from pot.package.cache import Cache
from pot.package.faults import Fault, PackageError, printable
from pot.package.limits import MAX_BYTES
from pot.package.package import Package, bundled, from_zip, load

__all__ = [
    "MAX_BYTES",
    "Cache",
    "Fault",
    "Package",
    "PackageError",
    "bundled",
    "from_zip",
    "load",
    "printable",
]
