"""What a kind looks like, before any game has numbered its faces."""

from typing import NamedTuple

from pot.model.game import MAX_MARK, Kind
from pot.package.designs import Design
from pot.package.faces import Faces, Side, plain_face, read_face, read_faces
from pot.package.layers import OUTLINES, Body
from pot.package.limits import MAX_FIELDS, MAX_SIDES, MAX_SIZE
from pot.package.memo import Memo
from pot.package.values import Value

CARD = (63.0, 88.0)
_KEYS = ("name", "size", "outline", "corner", "marks", "face", "faces", "back", "board", "die")


class _Look(NamedTuple):
    name: str
    fronts: list[Side]
    back: Side | None
    marks: dict[str, int]
    board: bool
    die: bool


def read_kind(design: Design, entry: Value, faces: Faces, memo: Memo) -> Kind:
    called = design.fields.get("name") or design.key.replace("-", " ")
    name, fronts, back, marks, board, die = memo.recall(_look, entry, _KEYS, called)
    entry.report.spend(2 + len(fronts) // 4)
    numbers = tuple(map(faces.number, fronts))
    if back is None:
        return Kind(design.key, name, numbers, None, design.fields, marks, board, die)
    return Kind(design.key, name, (*numbers, faces.back(back)), len(fronts), design.fields, marks, board, die)


def _look(entry: Value, memo: Memo, called: str) -> _Look:
    entry.report.spend(8)
    name = entry["name"].name(called)
    entry = entry.knowing({"name": name})
    marks = {mark: value.integer(0, -MAX_MARK, MAX_MARK) for mark, value in entry["marks"].items()}
    if len(marks) > MAX_FIELDS:
        entry["marks"].fault(f"more than {MAX_FIELDS} marks")
    outline = entry["outline"].choice(OUTLINES, "rect")
    corner = entry["corner"].number(0 if "size" in entry else 3.5, 0, MAX_SIZE)
    body = Body(*entry["size"].size(CARD), outline, corner, tuple(marks)[:MAX_FIELDS])
    if entry.one_of("face", "faces") == "face":
        fronts = [read_face(entry["face"], memo, body)]
    else:
        fronts = read_faces(entry["faces"], memo, body) or [plain_face(name, body)]
    back = memo.recall(read_face, entry["back"], (), body) if "back" in entry else None
    sides = len(fronts) + (back is not None)
    if sides > MAX_SIDES:
        entry["faces"].fault(f"a piece may have at most {MAX_SIDES} faces")
    die = entry["die"].flag()
    if die and sides < 2:
        entry["die"].fault("a die needs at least two faces")
    return _Look(name, fronts, back, marks, entry["board"].flag(), die)
