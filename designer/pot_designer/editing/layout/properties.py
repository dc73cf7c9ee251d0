"""The form for the chosen layers."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QScrollArea, QVBoxLayout, QWidget

from pot.package.layers import KEYS
from pot.package.tree import KeyPath
from pot.table.theme import label, menu_text
from pot_designer.editing.arranging.entries import tidy
from pot_designer.editing.edit import Edit
from pot_designer.editing.forms import sorts
from pot_designer.editing.forms.art import choose_picture, read_picture
from pot_designer.editing.forms.choosing import menu_button
from pot_designer.editing.forms.editor import Editor, Shown
from pot_designer.editing.forms.entry import NONE, Entry
from pot_designer.editing.forms.form import Field, Form
from pot_designer.editing.forms.lines import Lines
from pot_designer.editing.layout.bench import Bench
from pot_designer.editing.layout.columns import Suits, any_text, bracketed, is_colour, offer_columns
from pot_designer.editing.layout.written import Spec, sort_of
from pot_designer.editing.values import is_picture

OUTLINES = {"rect": "Rectangle", "round": "Ellipse", "hex": "Hexagon"}
_FITS = {"stretch": "Stretch", "contain": "Show it all", "cover": "Fill and crop"}
_ACROSS = {"left": "Left", "centre": "Centre", "right": "Right"}
_DOWN = {"top": "Top", "middle": "Middle", "bottom": "Bottom"}


class LayerProperties(QScrollArea):
    def __init__(self, bench: Bench) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._bench = bench
        self._paths: list[KeyPath] = []
        self.form = Form(bench.document, self._fields())
        self.editors = {row.field.key: row.editor for row in self.form.rows}
        self._hint = label("Click a layer, on the card or in the list, to change it.", "dim", wrap=True)
        self.setWidget(page := QWidget())
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 4, 4, 0)
        column.addWidget(self._hint)
        column.addWidget(self.form)
        column.addStretch()
        bench.changed.connect(self._follow)
        self._follow()

    def start_editing(self) -> None:
        """Put the keyboard in the field that matters most."""
        if editor := next((each for each in self.editors.values() if each.isVisible()), None):
            editor.setFocus()
            if isinstance(editor, Lines):
                editor.page.selectAll()

    def add_icon(self, file: Path, word: str = "") -> None:
        """The picture for a `[word]` that the cards use; or a new icon, at the end of the text."""
        bench = self._bench
        if not (written := bench.written):
            return
        with bench.document.editing("Add an icon") as edit:
            picture = read_picture(file)
            path = edit.add_file(f"art/{picture.name}", picture.data)
            name = word or Path(path).stem
            for index in bench.chosen:
                spec = bench.slots[index].spec
                text, icons = str(spec["text"]), spec.get("icons")
                keys: Spec = {"icons": (icons if isinstance(icons, dict) else {}) | {name: path}}
                if name not in bracketed(bench, text):
                    keys["text"] = f"{text} [{name}]".lstrip()
                written.change(edit, index, keys)

    def _follow(self) -> None:
        bench = self._bench
        above = bench.written.list_path(bench.document.get) if bench.written else ()
        self._paths = [(*above, index) for index in bench.chosen]
        self.form.open(self._paths)
        self.form.refresh()
        self.form.setVisible(bool(self._paths))
        self._hint.setVisible(bool(bench.slots) and not self._paths)

    def _fields(self) -> list[Field]:
        field, length = self._field, partial(sorts.number, unit="mm")
        colour, condition = (
            self._bound(sorts.COLOUR, is_colour),
            self._bound(sorts.text(live=False), any_text),
        )
        return [
            field("text", "Text", self._text, ""),
            field("icons", "Icons", sorts.table("In the text", "Picture"), having="icons"),
            field("mark", "Mark", sorts.choice(self._marks)),
            field("image", "Picture", self._bound(sorts.PICTURE, is_picture), ""),
            field("fit", "Fit", sorts.choice(_FITS), "stretch"),
            field("shape", "Shape", sorts.choice(OUTLINES)),
            field("fill", "Fill", colour),
            field("stroke", "Line", colour),
            field("line", "Line width", length(0, 0.1), "0.3", having="stroke"),
            field("corner", "Corners", length(0, 0.5), "0"),
            field("size", "Size", length(0.5, 0.2), "4", "The most. Text shrinks to fit its frame."),
            field("colour", "Colour", colour, "black"),
            field("bold", "Bold", sorts.FLAG, "false"),
            field("italic", "Italic", sorts.FLAG, "false"),
            field("align", "Across", sorts.choice(_ACROSS), "centre"),
            field("valign", "Down", sorts.choice(_DOWN), "middle"),
            field("frame", "Frame", sorts.numbers("left", "top", "width", "height"), None, "In millimetres."),
            field(
                "sheet", "Sheet", sorts.numbers("columns", "rows", low=1), ["1", "1"], "For a sprite sheet."
            ),
            field("cell", "Cell", sorts.number(1), "{index}", "From 1, along the rows.", "sheet"),
            field("if", "Only if", condition, None, "The layer is left out where this is empty."),
            field("unless", "Unless", condition, None, "The layer is left out where this is not empty."),
        ]

    def _field(
        self, key: str, name: str, sort: sorts.Sort, default: Any = None, help: str = "", having: str = ""
    ) -> Field:
        """It shows for the sorts of layer that take the key, and only for those `having` some other key."""

        def when(entry: Entry) -> bool:
            spec = self._spec(entry)
            return key in KEYS.get(sort_of(spec), ()) and (not having or having in spec)

        def read(entry: Entry) -> Shown:
            card = self._bench.card
            whole = [f"{tidy(length)}" for length in card.body.frame] if card and key == "frame" else None
            return Shown(self._spec(entry).get(key), whole or default)

        def write(edit: Edit, entry: Entry, value: Any) -> None:
            if entry.path in self._paths and (written := self._bench.written):
                gone = value is None or (value == NONE and key != "text")
                written.change(edit, int(entry.path[-1]), {key: None if gone else value})

        return Field(key, name, sort, help=help, when=when, required=key in KEYS, read=read, write=write)

    def _spec(self, entry: Entry) -> Spec:
        slots, index = self._bench.slots, int(entry.path[-1])
        return slots[index].spec if index < len(slots) else {}

    def _marks(self, _: Entry) -> dict[str, str]:
        return {mark: mark for mark in self._bench.card.marks} if self._bench.card else {}

    def _bound(self, sort: sorts.Sort, suits: Suits) -> sorts.Sort:
        def make(name: str) -> Editor:
            editor = sort(name)
            editor.box.addWidget(self._binder(name, suits, editor.changed.emit))
            return editor

        return make

    def _binder(self, name: str, suits: Suits, take: Callable[[str], object]) -> QWidget:
        fill = partial(offer_columns, bench=self._bench, suits=suits, take=take)
        return menu_button("{ }", f"Take “{name}” from a column", fill)

    def _text(self, name: str) -> Editor:
        editor = Lines(name)
        editor.wide = True

        def bind(template: str) -> None:
            """It goes in at the cursor while the text is being typed, and otherwise replaces it."""
            if editor.page.hasFocus() and editor.page.toPlainText() != "Text":
                editor.page.insertPlainText(template)
            else:
                editor.changed.emit(template)

        editor.box.addLayout(buttons := QVBoxLayout())
        for button in (
            self._binder(name, any_text, bind),
            menu_button("Icon", "Add an icon", self._offer_icons),
        ):
            button.setSizePolicy(button.sizePolicy().Policy.Minimum, button.sizePolicy().Policy.Minimum)
            buttons.addWidget(button)
        return editor

    def _offer_icons(self, menu: QMenu) -> None:
        def browse(word: str) -> None:
            if file := choose_picture(self):
                self.add_icon(file, word)

        for word in bracketed(self._bench, str(self._bench.slots[self._bench.chosen[0]].spec["text"]))[:30]:
            menu.addAction(menu_text(f"Picture for [{word}]…"), partial(browse, word))
        menu.addAction("New icon from a picture…", partial(browse, ""))
