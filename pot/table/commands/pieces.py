"""Commands for the pieces that are selected or under the pointer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pot.model import requests
from pot.model.game import BOX, COMMON, MAX_MARK
from pot.model.geometry import bounded, turned
from pot.table.commands.hand import places_for
from pot.table.commands.registry import command
from pot.table.settings import setting

if TYPE_CHECKING:
    from pot.table.window import TableWindow

MENU = "Piece"


def free(ui: TableWindow) -> list[int]:
    """The handles of the targeted pieces that are not locked."""
    return [piece.handle for piece in ui.target.pieces if not (piece.details.locked or piece.details.sealed)]


def on_table(ui: TableWindow) -> list[int]:
    return [handle for handle in free(ui) if ui.channel.mirror.shown(handle).place == COMMON]


def rotation_step() -> int:
    step = setting("rotation")
    return int(step) if step.isdecimal() else 90


def _loose(ui: TableWindow) -> list[int]:
    """Those that may leave their area, as a board with things attached may not."""
    return [handle for handle in free(ui) if ui.channel.view.pieces[handle].details.board is None]


def _takeable(ui: TableWindow) -> list[int]:
    return [handle for handle in _loose(ui) if ui.channel.mirror.shown(handle).place == COMMON]


def _face_down(ui: TableWindow) -> list[int]:
    pieces = [piece for piece in ui.target.pieces if piece.place == COMMON and not piece.details.sealed]
    return [piece.handle for piece in pieces if ui.channel.game.traits[piece.face].hidden]


def _pileable(ui: TableWindow) -> list[int]:
    """From the bottom up."""
    pieces = sorted(map(ui.channel.mirror.shown, on_table(ui)), key=lambda piece: piece.z)
    return [piece.handle for piece in pieces if not ui.channel.game.traits[piece.face].board]


def _places(ui: TableWindow) -> list[tuple[str, str]]:
    return places_for(ui, ui.target.pieces)


def _sides(ui: TableWindow) -> list[tuple[str, int]]:
    sides = {ui.channel.game.traits[piece.face].sides for piece in ui.target.pieces}
    return [(name, side) for side, name in enumerate(sides.pop())] if len(sides) == 1 else []


def _dice(ui: TableWindow) -> list[int]:
    return [handle for handle in free(ui) if ui.channel.game.traits[ui.channel.view.pieces[handle].face].die]


def _marks(ui: TableWindow) -> list[tuple[str, str]]:
    pieces = ui.target.pieces
    return [(name, name) for name in pieces[0].details.marks or ()] if len(pieces) == 1 else []


@command(MENU, "Roll", "R", enabled=_dice)
def roll(ui: TableWindow) -> None:
    ui.channel.ask(requests.Roll(_dice(ui)))


@command(MENU, "Flip, or next face", "F", enabled=lambda ui: free(ui) and len(_sides(ui)) != 1)
def flip(ui: TableWindow) -> None:
    ui.channel.ask(requests.NextFace(free(ui)))


@command(MENU, "Turn to face", enabled=lambda ui: free(ui) and len(_sides(ui)) > 2, choices=_sides)
def set_face(ui: TableWindow, side: int) -> None:
    ui.channel.ask(requests.SetFace(free(ui), side))


@command(MENU, "Peek", "V", enabled=_face_down)
def peek(ui: TableWindow) -> None:
    ui.channel.ask(requests.Peek(_face_down(ui)))


@command(MENU, "Group into a pile", "G", enabled=lambda ui: len(_pileable(ui)) > 1)
def group(ui: TableWindow) -> None:
    ui.channel.ask(requests.Group(_pileable(ui)))


_ALIGNMENTS = [
    ("In a row", (0, True)),
    ("In a column", (1, True)),
    ("Level", (0, False)),
    ("Above each other", (1, False)),
]


@command(MENU, "Align", enabled=lambda ui: len(on_table(ui)) > 1, choices=lambda ui: _ALIGNMENTS)
def align(ui: TableWindow, how: tuple[int, bool]) -> None:
    """Bring the centres onto one line of the screen, and perhaps side by side along it."""
    (axis, packed), angle = how, ui.tabletop.common.camera.angle
    pieces = [ui.channel.mirror.shown(handle) for handle in on_table(ui)]
    at = {piece.handle: turned(piece.x, piece.y, angle) for piece in pieces}
    middle = [sum(each) / len(at) for each in zip(*at.values(), strict=True)]
    faces = [ui.channel.game.faces[piece.face] for piece in pieces]
    step = 1.04 * max((face.width, face.height)[axis] for face in faces)
    spots = []
    for rank, handle in enumerate(sorted(at, key=lambda handle: at[handle][axis])):
        point = middle.copy()
        point[axis] = middle[axis] + (rank - (len(at) - 1) / 2) * step if packed else at[handle][axis]
        x, y = turned(point[0], point[1], -angle)
        spots.append((handle, bounded(x), bounded(y)))
    ui.channel.ask(requests.Move(spots, snap=False))


@command(MENU, "Shuffle their places", "R", enabled=lambda ui: len(on_table(ui)) > 1 and not _dice(ui))
def shuffle_pieces(ui: TableWindow) -> None:
    ui.channel.ask(requests.Shuffle(on_table(ui)))


@command(MENU, "Rotate left", "Q", enabled=lambda ui: free(ui) and not ui.target.in_fan)
def rotate_left(ui: TableWindow) -> None:
    ui.channel.ask(requests.Rotate(free(ui), -rotation_step()))


@command(MENU, "Rotate right", "E", enabled=lambda ui: free(ui) and not ui.target.in_fan)
def rotate_right(ui: TableWindow) -> None:
    ui.channel.ask(requests.Rotate(free(ui), rotation_step()))


@command(MENU, "Add 1", "]", enabled=_marks, group=1, repeats=True)
def count_up(ui: TableWindow) -> None:
    ui.channel.ask(requests.Mark(ui.target.pieces[0].handle, _marks(ui)[0][1], 1))


@command(MENU, "Subtract 1", "[", enabled=_marks, group=1, repeats=True)
def count_down(ui: TableWindow) -> None:
    ui.channel.ask(requests.Mark(ui.target.pieces[0].handle, _marks(ui)[0][1], -1))


@command(MENU, "Set a mark", enabled=_marks, choices=_marks, group=1)
def set_mark(ui: TableWindow, name: str) -> None:
    [piece] = ui.target.pieces
    now = (piece.details.marks or {})[name]
    ui.ask_number(
        name, now, -MAX_MARK, MAX_MARK, lambda to: ui.channel.ask(requests.Mark(piece.handle, name, to=to))
    )


@command(MENU, "Bring to front", "PgUp", enabled=lambda ui: free(ui) and not ui.target.in_fan, group=2)
def to_front(ui: TableWindow) -> None:
    ui.channel.ask(requests.SetZ(free(ui), "top"))


@command(MENU, "Send to back", "PgDown", enabled=lambda ui: free(ui) and not ui.target.in_fan, group=2)
def to_back(ui: TableWindow) -> None:
    ui.channel.ask(requests.SetZ(free(ui), "bottom"))


@command(MENU, "Set the height (z)…", enabled=lambda ui: free(ui) and not ui.target.in_fan, group=2)
def set_z(ui: TableWindow) -> None:
    handles, now = free(ui), round(ui.channel.view.pieces[free(ui)[0]].z)
    question = "Height: a piece with a higher z lies on top"
    ui.ask_number(question, now, -(10**9), 10**9, lambda z: ui.channel.ask(requests.SetZ(handles, z)))


@command(
    MENU,
    "Locked",
    "L",
    enabled=lambda ui: ui.target.pieces and not ui.target.in_fan,
    checked=lambda ui: ui.target.pieces and not free(ui),
    group=2,
)
def lock(ui: TableWindow) -> None:
    ui.channel.ask(requests.Lock([piece.handle for piece in ui.target.pieces], bool(free(ui))))


@command(MENU, "Take into my hand", "H", enabled=_takeable, group=3)
def take(ui: TableWindow) -> None:
    ui.channel.ask(requests.Put(_takeable(ui), ui.channel.hand))


@command(MENU, "Put in", enabled=_loose, choices=_places, group=3)
def put(ui: TableWindow, place: str) -> None:
    ui.channel.ask(requests.Put(_loose(ui), place))


@command(MENU, "Put at the bottom of", enabled=_loose, choices=_places, group=3)
def put_under(ui: TableWindow, place: str) -> None:
    ui.channel.ask(requests.Put(_loose(ui), place, bottom=True))


@command(MENU, "Put in the box", "Del", enabled=_loose, group=3)
def put_in_box(ui: TableWindow) -> None:
    ui.channel.ask(requests.Put(_loose(ui), BOX))
