"""What a viewer is told of a table, and the copy of it that a client keeps."""

from msgspec import Struct

from pot.model.game import Container, Game
from pot.model.grid import snap
from pot.model.notes import Note
from pot.model.state import Event, Pile


class Details(Struct, frozen=True, omit_defaults=True, gc=False):
    """The parts of an appearance that most pieces lack."""

    locked: bool = False
    marks: dict[str, int] | None = None
    """Those that the face shows."""
    front: int | None = None
    """The face that this viewer has been shown, of a piece that lies face down."""
    shown: tuple[int, ...] = ()
    """The seats that have been shown it."""
    board: int | None = None
    """Its number, if grids or containers are attached to it."""
    sealed: int = 0
    """The seat whose sealed choice it is."""


PLAIN = Details()


class Appearance(Struct, frozen=True, array_like=True, gc=False):
    """All that a viewer knows of a piece."""

    handle: int
    face: int
    place: str
    x: float
    y: float
    z: float
    angle: float
    extra: Details | None = None

    @property
    def details(self) -> Details:
        return self.extra or PLAIN


class Summary(Struct, frozen=True, omit_defaults=True, gc=False):
    """What shows of a container, or of a private area, from outside."""

    place: str
    count: int | None
    """None for a supply."""
    top: int | None = None
    """The face that shows on a container."""
    marks: dict[str, int] | None = None
    """The marks that this face shows."""
    backs: tuple[tuple[int, int], ...] = ()
    """Each back in a private area, with how many pieces have it."""


class Update(Struct, omit_defaults=True, tag_field="is", tag="update", gc=False):
    """How a view changed. A whole view is an update of an empty one."""

    pieces: list[Appearance] = []
    came: list[tuple[int, str]] = []
    """Handles that are new, each with the place that it came from where that is no secret."""
    gone: list[tuple[int, str]] = []
    """Handles that are void, each with the place that it went to, or "" where that is a secret."""
    summaries: list[Summary] = []
    piles: list[Pile] = []
    piles_gone: list[str] = []
    notes: list[Note] = []
    notes_gone: list[str] = []
    events: list[Event] = []


class View:
    """One viewer's picture of a table, kept up by updates."""

    def __init__(self, game: Game, whole: Update) -> None:
        self.game = game
        self.pieces: dict[int, Appearance] = {}
        self.summaries: dict[str, Summary] = {}
        self.piles: dict[str, Pile] = {}
        self.notes: dict[str, Note] = {}
        self.boards: dict[int, Appearance] = {}
        """The boards that have something attached, by number."""
        self.apply(whole)

    def apply(self, update: Update) -> None:
        for handle, _ in update.gone:
            del self.pieces[handle]
        for piece in update.pieces:
            self.pieces[piece.handle] = piece
            if piece.extra and piece.extra.board is not None:
                self.boards[piece.extra.board] = piece
        self.summaries.update((summary.place, summary) for summary in update.summaries)
        self.piles.update((pile.name, pile) for pile in update.piles)
        for name in update.piles_gone:
            del self.piles[name], self.summaries[name]
        self.notes.update((note.key, note) for note in update.notes)
        for key in update.notes_gone:
            del self.notes[key]

    def contents(self, place: str) -> list[Appearance]:
        """The pieces that the viewer sees in a place: a hand from the left, all else from the bottom."""
        area = self.game.areas.get(place)
        found = [piece for piece in self.pieces.values() if piece.place == place]
        return sorted(
            found, key=lambda piece: (piece.x if area and area.fanned else 0, piece.z, piece.handle)
        )

    def container(self, name: str) -> Container:
        return self.piles[name].container() if name in self.piles else self.game.containers[name]

    def pose(self, name: str) -> tuple[float, float, float]:
        """A container's x, y and angle in its area."""
        return self.container(name).pose(self.boards.__getitem__)

    def snap(self, area: str, face: int, x: float, y: float) -> tuple[float, float, str] | None:
        """The grid point that a drop would go to."""
        return snap(self.game.grids_for(area, face), x, y, self.boards.__getitem__)
