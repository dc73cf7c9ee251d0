"""The simple ways to give something a look: a picture, or a colour and a label. The rest is a layout."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QBoxLayout

from pot.package.looks import CARD
from pot.package.values import COLOURS
from pot_designer.editing.edit import Edit
from pot_designer.editing.forms import sorts
from pot_designer.editing.forms.editor import Editor, Shown
from pot_designer.editing.forms.entry import NONE, Entry
from pot_designer.editing.forms.form import Field, Row
from pot_designer.editing.forms.plain import ink_for, plain_layers
from pot_designer.editing.forms.roster import Roster
from pot_designer.editing.values import as_list

Layers = list[Any]


class Look(Editor):
    """One face."""

    composite = True

    def __init__(self, name: str, nothing: str, text: str = "") -> None:
        """`nothing` says what there is with no face, and `text` is a new plain face's label."""
        super().__init__(name)
        self._nothing, self._text, self._mode = nothing, text, ""
        fields = (
            Field("mode", name, sorts.choice(self._modes)),
            Field("image", "Picture", sorts.PICTURE),
            Field("fill", "Colour", sorts.COLOUR),
            Field("text", "Label", sorts.text("None")),
            Field("name", "Name", sorts.text("None"), help="What players call this side."),
        )
        self.rows = {field.key: Row(field) for field in fields}
        self.box.setDirection(QBoxLayout.Direction.TopToBottom)
        self.hold(*self.rows.values())
        self.setFocusProxy(self.rows["mode"].editor)
        for key, row in self.rows.items():
            row.reset.hide()
            (row.editor.focusProxy() or row).setAccessibleName(
                f"{name}: {row.field.label.lower()}".removesuffix(f": {name.lower()}")
            )
            row.editor.changed.connect(partial(self._changed, self.changed, key))
            row.editor.typed.connect(partial(self._changed, self.typed, key))
            row.editor.finished.connect(self.finished)
            row.editor.refused.connect(self.refused)

    def face(self, value: Any) -> Any:
        """The part of the field's value that is on show."""
        return value

    def replaced(self, value: Any, change: Callable[[Any], Any]) -> Any:
        return change(value) or NONE

    def display(self, shown: Shown) -> None:
        heading, layers = _split(self.face(shown.value))
        self._mode = _mode(layers)
        parts = {key: each for layer in layers for key, each in _layer(layer).items()} | heading
        for key, row in self.rows.items():
            row.editor.entry = self.entry
            row.editor.shown = Shown(
                self._mode or None if key == "mode" else parts.get(key), mixed=shown.mixed
            )
            row.editor.display(row.editor.shown)
            row.editor.follow()
        self._show_rows(self._mode)

    def follow(self) -> None:
        layers = _split(self.face(self.shown.value))[1]
        colour = self.rows["fill"].editor
        colour.shown = Shown(_layer(layers[0]).get("fill") if layers else None)
        colour.follow()
        self.rows["mode"].reset.setVisible(self.shown.own is not None and self.shown.fallback is not None)

    def finish(self) -> None:
        for row in self.rows.values():
            row.editor.finish()

    def _modes(self, entry: Entry) -> dict[str, str]:
        modes = {"": self._nothing, "picture": "A picture", "plain": "A colour and a label"}
        return modes | ({"layout": "Its own layout"} if self._mode == "layout" else {})

    def _show_rows(self, mode: str) -> None:
        self.rows["image"].setVisible(mode == "picture")
        self.rows["fill"].setVisible(mode == "plain")
        self.rows["text"].setVisible(mode == "plain")
        self.rows["name"].hide()

    def _changed(self, signal: SignalInstance, key: str, value: Any) -> None:
        if key == "mode" and value is None:
            signal.emit(None)
            return
        if key == "mode":
            value = value(None, Shown()) or ""
            # There is nothing to write until a picture is chosen.
            if value in ("picture", self._mode) and not (self.shown.mixed and not value):
                self.rows["mode"].editor.shown = Shown(value)
                self._show_rows(value)
                return

        def change(edit: Edit, old: Shown) -> Any:
            part = value(edit, Shown()) if callable(value) else value
            new = self.replaced(old.value, lambda face: self._with(face, key, part))
            return None if new == (old.fallback or NONE) else new

        signal.emit(change)

    def _with(self, face: Any, key: str, value: Any) -> Any:
        heading, layers = _split(face)
        first, *rest = [_layer(each) for each in layers] or [{}]
        match key:
            case "name":
                heading["name"] = value
            case "mode":
                layers = plain_layers("blue", self._text, text_size(self.entry)) if value == "plain" else []
            case "image":
                kept = first if _mode(layers) == "picture" and "cell" not in first else {}
                layers = [kept | {"image": value}] if value else []
            case "fill" if value and _mode(layers) == "plain":
                follows = rest and rest[0].get("colour") == ink_for(first["fill"])
                layers = [
                    first | {"fill": value},
                    *([rest[0] | {"colour": ink_for(value)}] if follows else rest),
                ]
            case "text" if _mode(layers) == "plain":
                words = rest or plain_layers(first["fill"], "new", text_size(self.entry))[1:]
                layers = [first, *([words[0] | {"text": value}] if value else [])]
        return _joined(heading, layers)


class Faces(Look):
    """A piece's faces, of which one is on show."""

    def __init__(self, name: str) -> None:
        super().__init__(name, "Its name on white", "{name}")
        self.roster = Roster("face", {"Another face": self._new}, least=1)
        self.box.insertWidget(0, self.roster)
        for row in self.rows.values():
            # Given a parent anew, which puts it after the list for the Tab key.
            row.setParent(None)
            self.box.addWidget(row)
        self.roster.chosen.connect(lambda: self.display(self.shown))
        self.roster.rearranged.connect(self._rearranged)

    def face(self, value: Any) -> Any:
        return (value or [None])[min(max(self.roster.index, 0), len(value or [None]) - 1)]

    def replaced(self, value: Any, change: Callable[[Any], Any]) -> Any:
        faces = list(value or [None])
        at = min(max(self.roster.index, 0), len(faces) - 1)
        faces[at] = change(faces[at])
        return [each or self._blank() for each in faces] if any(faces) else NONE

    def display(self, shown: Shown) -> None:
        self.follow()
        super().display(shown)

    def follow(self) -> None:
        names = [_split(face)[0].get("name") for face in self.shown.value or [None]]
        self.roster.display([str(name or f"Face {number}") for number, name in enumerate(names, 1)])
        super().follow()

    def _show_rows(self, mode: str) -> None:
        super()._show_rows(mode)
        faces = self.shown.value or []
        self.rows["name"].setVisible(len(faces) > 1 or any(_split(face)[0] for face in faces))

    def _blank(self) -> Any:
        return plain_layers("white", "{name}", text_size(self.entry))

    def _new(self, faces: list[Any]) -> Any:
        """Like the last one if that is plain, and numbered on if it is numbered, as a die's are."""
        heading, layers = _split(faces[-1])
        number = str(len(faces) + 1)
        if _mode(layers) == "plain" and heading == {"name": str(len(faces))}:
            return self._with({"name": number, "layers": layers}, "text", number)
        return plain_layers(list(COLOURS)[len(faces) % len(COLOURS)], "{name}", text_size(self.entry))

    def _rearranged(self, title: str, change: Callable[[list[Any]], list[Any]]) -> None:
        self.changed.emit(lambda _, old: change(old.value or [self._blank()]))


def text_size(entry: Entry) -> float:
    with suppress(ValueError, TypeError):
        return max(round(min(map(float, as_list(entry.value("size")) or CARD)) / 5, 1), 1)
    return 5


def read_faces(entry: Entry) -> Shown:
    def faces(of: Entry | None) -> list[Any] | None:
        if of is None:
            return None
        return [of.value("face")] if of.has("face") else as_list(of.value("faces")) or None

    own = any(entry.own(key) is not None for key in ("face", "faces"))
    return Shown((faces(entry) or []) if own else None, faces(entry.family))


def write_faces(edit: Edit, entry: Entry, faces: Any) -> None:
    if faces is None:
        for key in "face", "faces":
            entry.write(edit, key, None)
        return
    before, faces = read_faces(entry).value or [], as_list(faces)
    # A mapping under `face` would be merged with the family's, and `each` works only under `faces`.
    merges = isinstance(entry.inherited("face"), dict) and any(isinstance(each, dict) for each in faces)
    single = (
        len(faces) == 1 and not merges and "each" not in _split(faces[0])[0] and entry.own("faces") is None
    )
    if faces:
        entry.write(edit, "face" if single else "faces", faces[0] if single else faces)
    entry.clear(edit, ("faces",) if single else ("face",) if faces else ("face", "faces"))
    old, new = ([_split(face)[0].get("name") for face in each] for each in (before, faces))
    if (shows := entry.own("shows")) and shows in old and shows not in new:
        entry.write(edit, "shows", new[old.index(shows)] if len(old) == len(new) else None)


def _layer(layer: Any) -> dict[str, Any]:
    return layer if isinstance(layer, dict) else {"image": layer}


def _split(face: Any) -> tuple[dict[str, Any], Layers]:
    """What is said of the face as a whole, and its layers."""
    if not isinstance(face, dict):
        return {}, as_list(face)
    heading = {key: value for key, value in face.items() if key in ("each", "name")}
    rest = {key: value for key, value in face.items() if key not in heading}
    return heading, as_list(rest.get("layers", rest))


def _joined(heading: dict[str, Any], layers: Layers) -> Any:
    heading = {key: value for key, value in heading.items() if value}
    if _mode(layers) == "picture":
        both = heading | _layer(layers[0])
        return both["image"] if len(both) == 1 else both
    return (heading | {"layers": layers} if heading else layers) if layers else None


def _mode(layers: Layers) -> str:
    match [_layer(each) for each in layers]:
        case []:
            return ""
        case [{"image": str()}]:
            return "picture"
        case [{"shape": _, "fill": str()}] | [{"shape": _, "fill": str()}, {"text": str()}]:
            return "plain"
    return "layout"
