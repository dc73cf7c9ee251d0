"""What a table takes from its package's rules. A server and whoever verifies its journal must agree on it."""

from collections.abc import Mapping

from pot.engine.referee import Referee
from pot.package import Package


def still_offered(package: Package, options: Mapping[str, str]) -> dict[str, str]:
    """A table keeps the options that it was opened with, though its rules may since have come or gone."""
    return {name: choice for name, choice in options.items() if name in package.choices}


def referee_for(package: Package, seats: int, options: Mapping[str, str]) -> Referee:
    """Raises PotError if the package's module is broken."""
    defaults = package.chosen({})
    chosen = defaults | still_offered(package, options) | {"rules": "on"}
    return Referee(package.module, chosen, writable=not package.referee, house=package.house(seats, options))
