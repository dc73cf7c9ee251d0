"""One side's layers as package.yaml has them, in whichever form and place they were written."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from pot.errors import PotError
from pot.model.face import Shape, Text
from pot.package.faces import plain_face
from pot.package.limits import MAX_LAYERS, MAX_SIDES
from pot.package.tree import KeyPath
from pot_designer.editing.arranging.entries import Entries, lineage, tidy
from pot_designer.editing.edit import Edit
from pot_designer.editing.forms.entry import NONE, merged
from pot_designer.editing.layout.cards import BACK, Card, value_of
from pot_designer.editing.values import as_list

Spec = dict[str, Any]
"""A layer as it is written."""
Get = Callable[[KeyPath], Any]

_OF_THE_FACE = ("name", "each")


@dataclass(frozen=True)
class Side:
    number: int
    label: str
    key: str
    place: int | None = None
    """In the list of `faces`."""
    fields: Mapping[str, str] = field(default_factory=dict)
    """Those that its `each` gives."""


def sides(entries: Entries, card: Card) -> list[Side]:
    if card.entry[0] == "containers":
        return [Side(0, "Background", "background")]
    found: list[Side] = []
    if card.from_set:
        written: list[tuple[int, Mapping[str, str]]] = [(0, {}) for _ in card.fronts]
    else:
        faces = value_of(Written(entries, card, Side(0, "", "faces")).value(entries.document.get), card.scope)
        written = [
            (place, fields)
            for place, face in enumerate(faces.entries())
            for _, fields in face["each"].combinations(MAX_SIDES)
        ]
    for number, (place, fields) in enumerate(written):
        label = card.face(number).name or (f"Face {number + 1}" if number else "Front")
        found.append(Side(number, label, "faces", place, fields))
    key = "faces" if entries.value(card.path, "faces") == [] else "face"
    return [*(found or [Side(0, "Front", key, 0 if key == "faces" else None)]), Side(BACK, "Back", "back")]


def sort_of(spec: Spec) -> str:
    return next((sort for sort in ("image", "shape", "text", "mark") if sort in spec), "")


class Written:
    """Each method reads afresh, through the document or an edit, so that changes can follow each other."""

    def __init__(self, entries: Entries, card: Card, side: Side, family: KeyPath = ()) -> None:
        """A back that is written nowhere yet goes to `family`, if the card is of it."""
        self._card, self._side, self._entries = card, side, entries
        places = [
            (each, (*layer, *each, side.key)) for each in lineage(card.path)[::-1] for layer in entries.layers
        ]
        found = [(entry, path) for entry, path in places if entries.document.get(path) is not None]
        if not found:
            entry = family if side.number == BACK and family in lineage(card.entry) else card.entry
            layer = next(
                (each for each in entries.layers if entries.document.get(each + entry) is not None), ()
            )
            found = [(entry, (*layer, *entry, side.key))]
        self.owner, self.home = found[-1]
        """The entry whose word is last, and where that is written."""
        self._beneath = [path for _, path in found[:-1]]
        self.overrides = any(entry != self.owner for entry, _ in found)
        """Whether a family has another layout for this side."""

    def value(self, get: Get) -> Any:
        return merged(self._base(get), get(self.home))

    def list_path(self, get: Get) -> KeyPath:
        """The path that a layer's index follows."""
        path = self.home if self._side.place is None else (*self.home, self._side.place)
        return (*path, "layers") if _has_layers(self._face(get)) else path

    def layers(self, get: Get) -> list[Spec]:
        """From the bottom up. A piece with no face has those that draw its name."""
        if (face := self._face(get)) is None:
            return self._plain() if self._side.key in ("face", "faces") else []
        if _is_one_layer(face):
            return [{key: value for key, value in face.items() if key not in _OF_THE_FACE}]
        return [dict(each) if isinstance(each, dict) else {"image": each} for each in _entries(face)]

    def write(self, edit: Edit, layers: list[Spec]) -> None:
        if len(layers) > MAX_LAYERS:
            raise PotError(f"A face may have at most {MAX_LAYERS} layers.")
        if layers == self.layers(edit.get):
            return
        new = _in_the_form_of(self._face(edit.get), layers)
        if (place := self._side.place) is not None:
            faces = self.value(edit.get)
            if isinstance(faces, list) or isinstance(new, list):
                new = [*as_list(faces)[:place], new, *as_list(faces)[place + 1 :]]
        old = self.value(edit.get)
        edit.set(self.home, _over(self._base(edit.get), edit.get(self.home), new))
        if _is_one_layer(old) and not _is_one_layer(new):
            _keep_heirs(edit, self.home, old, new)

    def change(self, edit: Edit, index: int, keys: Spec) -> None:
        """None removes a key."""
        layers, body = self.layers(edit.get), self._card.body
        if index >= len(layers):
            return
        old = layers[index]
        # A shape over the whole face takes the face's corners, which a frame would lose.
        if (
            keys.get("frame")
            and old.get("shape") == "rect"
            and body.corner
            and not {"frame", "corner"} & {*old}
        ):
            keys = {**keys, "corner": tidy(body.corner)}
        layers[index] = {key: value for key, value in (old | keys).items() if value is not None}
        self.write(edit, layers)

    def detach(self, edit: Edit) -> None:
        """Give the card a copy of the layout."""
        value = self.value(edit.get)
        edit.set(self._entries.home(self._card.path, self._side.key), value or self.layers(edit.get))

    def rejoin(self, edit: Edit) -> None:
        """Go back to the family's layout."""
        edit.set(self.home, None)
        if self.owner != self._card.entry:
            for path in self.home[:-1], self.home[:-2]:
                if not edit.get(path):
                    edit.set(path, None)

    def _base(self, get: Get) -> Any:
        return reduce(merged, map(get, self._beneath), None)

    def _face(self, get: Get) -> Any:
        value, place = self.value(get), self._side.place
        return value if place is None else next(iter(as_list(value)[place:]), None)

    def _plain(self) -> list[Spec]:
        paper, words = plain_face("{name}", self._card.body).face.layers
        assert isinstance(paper, Shape)
        assert isinstance(words, Text)
        return [
            {"shape": paper.outline, "fill": paper.fill, "stroke": paper.stroke},
            {
                "text": words.text,
                "frame": [f"{tidy(each)}" for each in words.frame],
                "size": f"{tidy(words.size)}",
            },
        ]


def _has_layers(face: Any) -> bool:
    return isinstance(face, dict) and "layers" in face


def _is_one_layer(face: Any) -> bool:
    return isinstance(face, dict) and "layers" not in face


def _keep_heirs(edit: Edit, path: KeyPath, old: Any, new: Any) -> None:
    """An heir that changed some keys of the family's only layer now has to say the whole of it."""
    *family, key = path
    kinds = edit.get((*family, "kinds"))
    for name in kinds if isinstance(kinds, dict) else ():
        if (own := edit.get(heir := (*family, "kinds", name, key))) is None:
            _keep_heirs(edit, heir, old, new)
        elif isinstance(own, dict):
            edit.set(heir, _over(new, own, merged(old, own)))


def _entries(face: Any) -> list[Any]:
    return as_list((face["layers"] if _has_layers(face) else face) or None)


def _in_the_form_of(face: Any, layers: list[Spec]) -> Any:
    """The layers, written as the face was, so far as that form can hold them."""
    old = _entries(face)
    short = any(isinstance(each, str) for each in old)
    new = [
        each["image"] if short and [*each] == ["image"] and {"image": each["image"]} not in old else each
        for each in layers
    ]
    lone = len(new) == 1 and not isinstance(face["layers"] if _has_layers(face) else face, list | None)
    if _has_layers(face):
        return face | {"layers": new[0] if lone else new}
    about = {key: face[key] for key in _OF_THE_FACE if key in face} if isinstance(face, dict) else {}
    if about:
        return about | (layers[0] if lone else {"layers": new})
    return new[0] if lone else new


def _over(base: Any, own: Any, wanted: Any) -> Any:
    """What to write in place of `own`, so that merging it over `base` gives what is wanted."""
    if not isinstance(base, dict) or not isinstance(wanted, dict):
        return wanted
    own = own if isinstance(own, dict) else {}
    differing = {key: value for key, value in wanted.items() if key in own or value != base.get(key)}
    written = {key: _over(base.get(key), own.get(key), value) for key, value in differing.items()}
    return written | {key: NONE for key in base if key not in wanted}
