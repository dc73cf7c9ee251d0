"""Small packages that show what a shared set, or some other pieces, would be."""

from functools import cache
from json import dumps

from pot.package import Package
from pot.package.sources import MANIFEST
from pot_designer.editing.disk import Overlay


def package_of(pieces: object) -> Package:
    """A package of nothing but these pieces. Raises PackageError."""
    text = dumps({"format": 1, "name": "Pieces", "pieces": pieces}, ensure_ascii=False)
    return Package(Overlay({MANIFEST: text.encode()}, None))


@cache
def whole_set(name: str) -> Package:
    return package_of({"all": {"set": name}})
