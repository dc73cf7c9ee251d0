"""The set-up: its steps in order, and a form for the chosen one."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QVBoxLayout, QWidget

from pot.package.seats import HAND
from pot.table.theme import label
from pot_designer.editing.document import Document
from pot_designer.editing.forms import names, sorts
from pot_designer.editing.forms.common import only
from pot_designer.editing.forms.entry import Entry
from pot_designer.editing.forms.form import Field, Form
from pot_designer.editing.forms.roster import Roster
from pot_designer.editing.forms.words import spelt
from pot_designer.editing.values import as_list, unseated

SETUP = ("setup",)


def _targets(entry: Entry) -> dict[str, str]:
    return {HAND: names.AREAS[HAND]} | names.containers(entry) | names.keys(entry, "grids")


_STEP = [
    Field(
        "shuffle",
        "Shuffle",
        sorts.several(names.containers),
        when=lambda step: step.has("shuffle"),
        required=True,
    ),
    *only(
        lambda step: step.has("deal"),
        Field("deal", "Deal", sorts.number(1), help="How many to each place, or: all.", required=True),
        Field("from", "From", sorts.choice(lambda step: names.keys(step, "containers")), required=True),
        Field("to", "To", sorts.several(_targets), help="Hands, containers and grids.", required=True),
        Field(
            "facing", "They land", sorts.choice({"": "The usual way", "up": "Face up", "down": "Face down"})
        ),
    ),
]


class Steps(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._entry = document, Entry(document, SETUP)
        adders: dict[str, Callable[[list[Any]], Any]] = {
            "Shuffle": lambda _: {"shuffle": self._source()},
            "Deal": lambda _: {"deal": 1, "from": self._source(), "to": HAND},
        }
        self.roster, self.form = Roster("step", adders), Form(document, _STEP)
        self._note = label("", "dim", wrap=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for widget in self._note, self.roster, self.form:
            column.addWidget(widget)
        self.roster.chosen.connect(self.refresh)
        self.roster.rearranged.connect(self._rearrange)
        document.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        self.roster.display([_sentence(step) for step in as_list(self._document.get(SETUP))])
        index, possible = self.roster.index, bool(self._source())
        self.form.open([(*SETUP, index)] if index >= 0 else [])
        self.form.setVisible(index >= 0)
        for adder in self.roster.adders:
            adder.setEnabled(possible)
        self._note.setText(
            "These steps run in order when a table starts." if possible else "Add a deck or a bag first."
        )

    def _source(self) -> str:
        """The fullest container is the likeliest to be meant."""
        game = self._document.game
        places = [unseated(start.place) for start in (game.starts if game else ())]
        return max(names.containers(self._entry), key=places.count, default="")

    def _rearrange(self, title: str, change: Callable[[list[Any]], list[Any]]) -> None:
        with self._document.editing(title) as edit:
            edit.set(SETUP, change(as_list(edit.get(SETUP))) or None)


def _sentence(step: Any) -> str:
    match step:
        case {"shuffle": what}:
            return f"Shuffle {spelt(what)}"
        case {"deal": count, "from": source, "to": targets}:
            return f"Deal {spelt(count)} from {spelt(source)} to {spelt(targets)}"
    return spelt(step)
