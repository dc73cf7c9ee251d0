"""What an installed game says of itself, for a list of games. None of its tables is built or checked."""

from pot.package.faults import Report
from pot.package.files import Files
from pot.package.manifest import Manifest
from pot.package.sources import Folder, installed


class Blurb:
    """Its members are those of the game's `Package`. Raises PackageError for a fault in the heading."""

    def __init__(self, game: str) -> None:
        report = Report()
        self._manifest = manifest = Manifest(Files(Folder(installed("pot.games")[game])), report)
        report.finish()
        self.name: str = manifest.name
        self.about: str = manifest.about
        self.seats: tuple[int, ...] = tuple(sorted(manifest.players))

    @property
    def refereed(self) -> bool:
        manifest = self._manifest
        if not manifest.written:
            return manifest.referee in installed("pot.games")
        from pot.package.written import Written  # Most lists have no use for the language.

        return Written(manifest.text, manifest.written, manifest.options).tree.has_moves
