"""Builds the package off the window's thread, as often as its files change."""

from collections.abc import Mapping
from concurrent.futures import Future

from PySide6.QtCore import QObject, Signal

from pot.model.game import Game
from pot.package import Fault, Package, PackageError
from pot.table.work import Courier
from pot_designer.editing.disk import Overlay


class Builder(QObject):
    """What some files make. One build runs at a time, and reuses what the last one made."""

    built = Signal()
    """The package, the faults, or the game on show."""

    def __init__(self) -> None:
        super().__init__()
        self.package: Package | None = None
        """The last that had no fault."""
        self.faults: tuple[Fault, ...] = ()
        self.seats = 0
        self.options: dict[str, str] = {}
        self.busy = False
        """Whether `package` and `faults` have yet to catch up with the files."""
        self._stale = self._closed = False
        self._overlay: Overlay | None = None
        self._courier = Courier(self)

    @property
    def game(self) -> Game | None:
        return self.package.game(self.seats, self.options) if self.package else None

    def show(self, seats: int, options: Mapping[str, str]) -> None:
        """Choose the game on show. What the package does not offer gives way to its default."""
        if self.package:
            self.seats, self.options = _offered(self.package, seats, options)
            self.built.emit()

    def offered_by(self, package: Package) -> tuple[int, dict[str, str]]:
        """The players and options on show, as far as that package has them."""
        return _offered(package, self.seats, self.options)

    def _files_now(self, earlier: Overlay | None = None) -> Overlay:
        raise NotImplementedError

    def _build(self) -> None:
        if self.busy:
            self._stale = True
            return
        self.busy, self._stale = True, False
        source = self._overlay = self._files_now(self._overlay)
        earlier = self.package
        seats, options = self.seats, self.options

        def build() -> Package:
            package = Package(source, earlier, strict=True)
            package.game(*_offered(package, seats, options))
            return package

        self._courier.later(build, self._take)

    def _take(self, outcome: Future[Package]) -> None:
        self.busy = False
        if self._closed:
            return
        try:
            self.package, self.faults = outcome.result(), ()
            self.seats, self.options = self.offered_by(self.package)
        except PackageError as error:
            self.faults = error.faults
        if self._stale:
            self._build()
        self.built.emit()


def _offered(package: Package, seats: int, options: Mapping[str, str]) -> tuple[int, dict[str, str]]:
    chosen = {
        name: options[name] if options.get(name) in choices else choices[0]
        for name, choices in package.options.items()
    }
    return seats if seats in package.seats else package.default_seats, chosen
