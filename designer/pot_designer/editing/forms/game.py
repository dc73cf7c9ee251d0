"""The fields of the game itself, its table, its hands and its seats."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pot.model.game import COMMON, Area, Seat, hand
from pot.package.seats import HAND
from pot_designer.editing.forms import sorts
from pot_designer.editing.forms.common import ANGLE, OUTLINE, Sections
from pot_designer.editing.forms.entry import Entry
from pot_designer.editing.forms.form import Field
from pot_designer.editing.forms.rulebook import RuleBook


def _area(name: str, part: Callable[[Area], Any]) -> Callable[[Entry], Any]:
    """A default that only the built game knows."""
    return lambda entry: part(game.areas[name]) if (game := entry.document.game) else None


def _seat(part: Callable[[Seat], Any]) -> Callable[[Entry], Any]:
    def default(entry: Entry) -> Any:
        seats = entry.document.game.seats if entry.document.game else ()
        return part(seats[index]) if (index := int(entry.path[1])) < len(seats) else None

    return default


def _fanned(entry: Entry) -> str:
    game = entry.document.game
    furnished = game and (
        any(grid.area.startswith(HAND) for grid in game.grids)
        or not game.private.keys().isdisjoint(game.containers)
    )
    return "false" if furnished else "true"


def _surface(name: str) -> list[Field]:
    size = _area(name, lambda area: [f"{area.width:g}", f"{area.height:g}"])
    return [
        Field("size", "Size", sorts.SIZE, size, "Unless you say, it fits what is on it."),
        Field("colour", "Colour", sorts.COLOUR, _area(name, lambda area: area.colour)),
    ]


GAME: Sections = {
    "": [
        Field("name", "Name", required=True),
        Field("about", "About", sorts.text("One line for the gallery")),
        Field(
            "players",
            "Players",
            sorts.words(),
            "2",
            "From 1 to 8. “4, 2..6” is usually 4, and any of 2 to 6.",
        ),
        Field("rules", "Rule book", RuleBook, help="A page that is shown beside the table."),
        Field("upright", "Pieces stay upright", sorts.FLAG, help="When a player turns the table."),
        Field(
            "options",
            "Options in the start window",
            sorts.table("Option", "Choices", "with, without", lists=True),
            help="The first choice is the usual one. A face can show the option dice as {dice}.",
        ),
    ]
}
TABLE: Sections = {"": [*_surface(COMMON), OUTLINE]}
HANDS: Sections = {
    "": [
        *_surface(hand(1)),
        Field(
            "fanned",
            "Fanned like a hand of cards",
            sorts.FLAG,
            _fanned,
            "Otherwise it is a private surface, which may have grids and containers.",
        ),
    ]
}
SEAT: Sections = {
    "": [
        Field("name", "Name", sorts.TEXT, _seat(lambda seat: seat.name)),
        Field("colour", "Colour", sorts.COLOUR, _seat(lambda seat: seat.colour)),
        replace(
            ANGLE, default=_seat(lambda seat: f"{seat.angle:g}"), help="0 is the near edge, and 90 its left."
        ),
    ]
}
