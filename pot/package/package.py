"""A package that has passed every check, and the ways to get one."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from threading import Lock
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from pot.errors import PotError, hint
from pot.model.game import Game
from pot.package.archive import Archive, zipped
from pot.package.builder import Built
from pot.package.faults import Report, printable, refuse
from pot.package.files import Files
from pot.package.limits import MAX_BYTES
from pot.package.manifest import Manifest, with_key
from pot.package.modules import rules_of
from pot.package.sources import MANIFEST, Folder, Held, Source, installed
from pot.package.starts import Origin
from pot.rules import Option, Rules
from pot.rules.choosing import MAX_TYPED, options_of

if TYPE_CHECKING:
    from pot.package.written import Written
    from pot.rules.written.flaws import Flaw
    from pot.rules.written.free import House
    from pot.rules.written.program import Program

RULES_FILE = "rules.txt"
"""Where written rules go in a package that had none."""


class Package:
    """Get one from `load` or `from_zip`. Every game that it offers has been built once, without fault.

    An `earlier` revision lends its work, and changes nothing in the result. Where the package is
    `trusted`, rules that are only buttons and house rules are compiled for a game when it is asked for.
    For its author it is `strict`: art that cannot be drawn, and names that some system cannot hold, are
    then faults. They never keep a table from opening.
    """

    def __init__(
        self, source: Source, earlier: "Package | None" = None, trusted: bool = False, *, strict: bool = False
    ) -> None:
        files, report = Files(source, earlier._files if earlier else None, strict), Report()
        manifest = Manifest(files, report, earlier._manifest if earlier else None)
        self._files: Files = files
        self._manifest: Manifest = manifest
        self._report = report
        self._folder = source if isinstance(source, Folder) else None
        self.name: str = manifest.name
        self.about: str = manifest.about
        self.seats: tuple[int, ...] = tuple(sorted(manifest.players))
        self.default_seats: int = manifest.players[0]
        self.options: dict[str, tuple[str, ...]] = manifest.options
        """The first choice of each is its default."""
        self.rules: str | None = manifest.rules
        """The path, among `files`, of a Markdown text in UTF-8."""
        self.referee: str = manifest.referee
        """The installed game whose rule module can referee this one, if any."""
        self.written: str = manifest.written
        """The path, among `files`, of its written rules, or nothing."""
        self.aids: Mapping[str, str] = manifest.aids
        """By title, the path of a Markdown text or an image."""
        self._games: dict[tuple[int, tuple[str, ...]], Built] = {}
        for players, options in manifest.combinations():
            report.variant = self._describe(players, options)
            game = manifest.game(players, options, report)
            # Only the default is kept, unless rules need them: most of the others will never be asked for.
            if not self._games or self.written:
                self._games[players, tuple(options.values())] = game
        report.variant = ""
        self._skins = manifest.skins(report)
        spent = report.spent
        self._written = self._compiled(trusted) if self.written else None
        self.rule_work: int = report.spent - spent
        """How much of its work the written rules took. Their memory grows with it."""
        self.skins: tuple[str, ...] = tuple(self._skins)
        """Other looks that a player may choose, by name."""
        report.finish()
        report.lift_limit()
        files.close()
        manifest.memo.close()
        if self._folder:
            self._folder.close()
        self._building = Lock()
        self.files: Mapping[str, bytes] = MappingProxyType(dict(sorted(files.taken.items())))
        self.undrawable = frozenset(files.undrawable)
        """The images, among `files`, that must not be given to Qt."""

    @cached_property
    def hash(self) -> str:
        """SHA-256 over each file's path, a zero byte and the SHA-256 of its content, in order of path."""
        parts = (path.encode() + b"\0" + self._files.digest(path) for path in self.files)
        return sha256(b"".join(parts)).hexdigest()

    def revised(self, changed: Mapping[str, bytes | None]) -> "Package":
        """This package with some files replaced, added or (for None) removed. Raises PackageError."""
        return Package(Held({**self.files, **changed}), self)

    def rewritten(self, text: str) -> "Package":
        """This package with these as its written rules, whether or not it had any. Raises PotError."""
        if self.referee:
            raise PotError(printable(f"The rules of {self.name} are a program, and cannot be rewritten."))
        changed = {self.written or RULES_FILE: text.encode(errors="replace")}
        if not self.written:
            changed[MANIFEST] = with_key(self.files[MANIFEST], f"written: {RULES_FILE}")
        return self.revised(changed)

    def changes_from(self, earlier: "Package") -> dict[str, bytes | None]:
        """What `earlier.revised` needs to make this package."""
        changed = {path: data for path, data in self.files.items() if earlier.files.get(path) != data}
        return {**changed, **dict.fromkeys(path for path in earlier.files if path not in self.files)}

    @property
    def module(self) -> type[Rules[Any, Any]] | None:
        """None without moves or a referee, or if that is not installed. Raises PotError if it is broken."""
        if self._written:
            return self._written.module
        return rules_of(self.referee) if self.referee else None

    @property
    def refereed(self) -> bool:
        """Whether it has rules that a server can enforce. Unlike `module`, it imports no game's Python."""
        return self._written.tree.has_moves if self._written else self.referee in installed("pot.games")

    @property
    def written_text(self) -> str:
        return self._manifest.text

    def program(self, seats: int | None = None, options: Mapping[str, str] | None = None) -> "Program | None":
        """Its written rules for that game, whether or not they have moves. Raises PotError."""
        if not self._written:
            return None
        players, chosen = self._variant(seats, options)
        built = self._built(players, chosen)
        with self._building:
            return self._written.checked(built, chosen)

    def house(self, seats: int | None = None, options: Mapping[str, str] | None = None) -> "House | None":
        """The buttons and the house rules of that game, if it has any."""
        return program.house if (program := self.program(seats, options)) else None

    def check_rules(
        self, text: str, seats: int | None = None, options: Mapping[str, str] | None = None
    ) -> "list[Flaw]":
        """What would be wrong with these as its written rules, in that one game."""
        written, (players, chosen) = self._read(text), self._variant(seats, options)
        return written.compile(self._built(players, chosen), chosen)[0]

    @property
    def choices(self) -> dict[str, Option]:
        """All that a host chooses besides the players: the package's options, and its rules'."""
        return self._choices(self.module)

    def chosen(
        self, options: Mapping[str, str], module: type[Rules[Any, Any]] | None = None
    ) -> dict[str, str]:
        """With a default for each of `choices` that is left out. Raises PotError for one that it lacks."""
        return _chosen(self.name, self._choices(module or self.module), options)

    def skin(self, name: str) -> Mapping[str, str]:
        """The file to draw in place of each. Empty for an unknown name, so one choice can serve all games."""
        return self._skins.get(name, {})

    def zipped(self) -> bytes:
        """The `.pot` file, with the shared sets that it uses."""
        return zipped(self.files)

    def game(self, seats: int | None = None, options: Mapping[str, str] | None = None) -> Game:
        """Raises PotError for a number of players or a choice that the package does not offer."""
        return self._built(seats, options).game

    def origins(self, seats: int | None = None, options: Mapping[str, str] | None = None) -> Sequence[Origin]:
        """What placed each piece of that game, by the piece's number."""
        return self._built(seats, options).origins

    def _choices(self, module: type[Rules[Any, Any]] | None) -> dict[str, Option]:
        own = {name: Option(name.capitalize(), choices) for name, choices in self.options.items()}
        return own | options_of(module) | own if module else own

    def _read(self, text: str) -> "Written":
        from pot.package.written import Written  # Most packages have no use for the language.

        return Written(text, self.written or RULES_FILE, self.options)

    def _compiled(self, trusted: bool) -> "Written":
        written, report = self._read(self.written_text), self._report
        # Rules would find no end of faults in a game that has some itself.
        games = {} if report.noted or (trusted and not written.tree.has_moves) else self._games
        written.blame(written.tree.flaws, report)
        for (players, choices), built in games.items():
            chosen = dict(zip(self.options, choices, strict=True))
            report.variant = self._describe(players, chosen)
            flaws, work = written.compile(built, chosen)
            written.blame(flaws, report)
            report.spend(work)
            if written.tree.flaws:  # Lines that cannot be read are so in every game.
                break
        report.variant = ""
        return written

    def _variant(self, seats: int | None, options: Mapping[str, str] | None) -> tuple[int, dict[str, str]]:
        players = self.default_seats if seats is None else seats
        if players not in self.seats:
            raise PotError(printable(f"{self.name} is for {_either(self.seats)} players, not {players}."))
        # A guest may lack the module, and a revision the rules, so their options are left to `chosen`.
        own = {
            name: each
            for name, each in (options or {}).items()
            if name in self.options or not (self.referee or name in ("rules", "clock"))
        }
        offered = {name: Option(name, each) for name, each in self.options.items()}
        return players, _chosen(self.name, offered, own)

    def _built(self, seats: int | None, options: Mapping[str, str] | None) -> Built:
        players, chosen = self._variant(seats, options)
        key = players, tuple(chosen.values())
        with self._building:
            if key not in self._games:
                self._games[key] = self._manifest.game(players, chosen, self._report)
        return self._games[key]

    def _describe(self, players: int, options: Mapping[str, str]) -> str:
        changes = [f"{name}: {choice}" for name, choice in options.items() if choice != self.options[name][0]]
        return ", ".join(changes if players == self.default_seats else [f"players: {players}", *changes])


def bundled() -> list[str]:
    """The names of the installed games."""
    return sorted(installed("pot.games"))


def from_zip(data: bytes) -> Package:
    """Raises PackageError."""
    return Package(Archive(data, "the package"))


def load(source: str | Path, earlier: Package | None = None, *, strict: bool = False) -> Package:
    """A bundled name, a folder, a package.yaml, a `.pot` file or a URL. Raises PackageError.

    A bundled name wins over a folder of that name; write `./chess`, or pass a Path, for the folder.
    """
    label, trusted = str(source), source in installed("pot.games")
    if isinstance(source, str):
        if source.lower().startswith(("http://", "https://")):
            # Imported late: urllib and ssl take longer to load than a package does.
            from pot.package.download import download

            return Package(Archive(download(source), label), earlier, strict=strict)
        if "://" in source:
            refuse(label, "only http and https addresses can be opened")
        source = installed("pot.games").get(source, source)
    path, known = Path(source), earlier._folder if earlier else None
    try:
        if label and path.is_dir():
            if not (path / MANIFEST).exists():
                refuse(label, f"this folder has no {MANIFEST}")
            return Package(Folder(path, earlier=known), earlier, trusted, strict=strict)
        if not path.is_file():
            refuse(label or "''", f"there is no such game, folder or file{hint(label, bundled())}")
        if path.suffix.lower() in (".yaml", ".yml"):
            return Package(Folder(path.parent, path.name, known), earlier, strict=strict)
        if path.stat().st_size > MAX_BYTES:
            refuse(label, f"larger than {MAX_BYTES:,} bytes")
        return Package(Archive(path.read_bytes(), label), earlier, strict=strict)
    except OSError as error:
        refuse(label, f"cannot be read: {error.strerror}")


def _chosen(game: str, offered: Mapping[str, Option], options: Mapping[str, str]) -> dict[str, str]:
    for name, choice in options.items():
        if name not in offered:
            raise PotError(
                printable(f"{game} has no option '{name}'; it has {', '.join(offered) or 'none'}.")
            )
        if (choices := offered[name].choices) and choice not in choices:
            raise PotError(printable(f"'{name}' can be {_either(choices)}, not '{choice}'."))
        if len(choice) > MAX_TYPED:
            raise PotError(printable(f"'{name}' is longer than {MAX_TYPED} characters."))
    return {name: options.get(name, next(iter(each.choices), "")) for name, each in offered.items()}


def _either(choices: tuple[object, ...]) -> str:
    *most, last = map(str, choices)
    return f"{', '.join(most)} or {last}" if most else last
