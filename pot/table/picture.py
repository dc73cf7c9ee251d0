"""A picture of a table as it is set up, for `pot render`."""

from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import delete

from pot.client.news import Seated
from pot.client.playing import rules_for
from pot.engine.players import Person
from pot.engine.referee import Referee
from pot.errors import PotError
from pot.model.chance import Chance
from pot.model.decide import set_up
from pot.model.sight import whole_view
from pot.model.table import Table
from pot.package import Package
from pot.protocol.messages import VERSION, People, Welcome
from pot.table.channel import Channel
from pot.table.tabletop import Tabletop
from pot.table.theme import apply_theme
from pot.table.work import wait_while
from pot.whole import write_whole

_SIZE = 1600, 1000


def set_up_channel(package: Package, seats: int, options: dict[str, str], seat: int) -> Channel:
    """A freshly set-up table as one seat sees it, with no server behind it. The deal is always the same."""
    chance = Chance(b"picture", 0)
    table = set_up(package.game(seats, options), chance)
    if rules := rules_for(package, seats, options):
        table.apply(Referee(type(rules)).begin(table, rules.chosen, chance))
    return Channel(seated_at(table, package, options, seat), None)


def seated_at(table: Table, package: Package, options: dict[str, str], seat: int) -> Seated:
    """As if a server had let one player in."""
    me, seats = Person(1, "Player", (seat,) if seat else (), True), len(table.game.seats)
    view = whole_view(table, me.viewer)
    welcome = Welcome(VERSION, package.hash, 0, seats, options, me.number, 0, People([me], [1]), [], view)
    return Seated(welcome, package)


def save_picture(package: Package, seats: int, options: dict[str, str], seat: int, path: Path) -> None:
    if not QApplication.instance():
        apply_theme(QApplication([]), "dark")
    tabletop = Tabletop(set_up_channel(package, seats, options, seat))
    tabletop.resize(*_SIZE)
    frame = QWidget()
    frame.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    tabletop.setParent(frame)  # As a window of its own, it would have Qt complain of size hints.
    frame.show()
    wait_while(lambda: tabletop.busy)
    saved = tabletop.grab().save(encoded := QBuffer(), path.suffix[1:] or "png")
    tabletop.sprites.close()
    delete(frame)
    if not saved:
        raise PotError(f"Cannot write {path}: its name must end in .png.")
    write_whole(path, bytes(encoded.data().data()))
