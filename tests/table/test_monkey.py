"""Two windows and a script do things at random. Nothing may raise, and each window must end up true.

For a long run: POT_MONKEY_SEEDS=40 pytest tests/table/test_monkey.py
"""

import os
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QPushButton, QRubberBand

from pot.client import background
from pot.client.player import RefusedError, join
from pot.engine.undoing import Undo
from pot.model import requests
from pot.model.game import BOX, COMMON
from pot.table.commands import COMMANDS
from pot.table.keys import keys
from pot.table.search import SearchWindow
from pot.table.sprites import Sprite
from tests.serving import write_game
from tests.table.sitter import ALT, LEFT, MIDDLE, PLAIN, RIGHT, SHIFT, until

SEEDS = int(os.environ.get("POT_MONKEY_SEEDS", "1"))
STEPS = 200 if SEEDS == 1 else 500
# These leave the table, open a file dialog, or change every window.
SPARED = {
    "leave",
    "other_games",
    "invite",
    "invitations",
    "people",
    "save",
    "replay",
    "theme",
    "full_screen",
    "list_keys",
    "animations",
}
NONE = Qt.MouseButton.NoButton


def workshop(folder):
    """The trial game, with a private area that is a free surface with a deck of its own."""
    path = write_game(folder) / "package.yaml"
    own = "containers:\n  stash: {in: hand, at: [-120, 0], facing: down}\n"
    text = path.read_text().replace("containers:\n", own)
    deals = "".join(f"  - {{deal: 1, from: deck, to: {place}}}\n" for place in ("hand", "stash"))
    path.write_text(text + deals + "hand: {size: [400, 150], fanned: false}\n")
    return folder


class Monkey:
    """It sends mouse events straight to a viewport, so that each window has a mouse of its own."""

    def __init__(self, sitter, rng):
        self.sitter, self.window, self.tabletop, self.rng = sitter, sitter.window, sitter.tabletop, rng
        self.button, self.grabber, self.at = NONE, None, QPoint(400, 300)
        self.tabletop.motion.enabled = True
        self.keys = [key[0] for name, key in keys().items() if name not in SPARED and not key.isEmpty()]

    def act(self):
        rng, dialog = self.rng, self.sitter.dialog()
        if menu := QApplication.activePopupWidget():
            self.choose(menu)
        elif dialog and (dialog.isModal() or rng.random() < 0.3):
            self.answer(dialog)
        else:
            acts = {self.move: 8, self.click: 9, self.key: 6, self.walk: 5, self.menu: 1, self.wheel: 0.3}
            acts |= {self.lose_release: 0.3, self.cut_link: 0.05}
            rng.choices(list(acts), list(acts.values()))[0]()

    def send(self, kind, button=NONE):
        viewports = [each.viewport() for each in self.tabletop.surfaces if each.isVisible()]
        under = [each for each in viewports if each.rect().contains(each.mapFrom(self.window, self.at))]
        viewport = self.grabber or (under or viewports)[0]
        local = QPointF(viewport.mapFrom(self.window, self.at))
        modifiers = self.rng.choice([PLAIN] * 5 + [SHIFT, ALT])
        event = QMouseEvent(kind, local, viewport.mapToGlobal(local), button, self.button, modifiers)
        QApplication.sendEvent(viewport, event)
        return viewport

    def move(self):
        rng, surface = self.rng, self.rng.choice([self.tabletop.common, *self.tabletop.surfaces])
        things = rng.choice([surface.area.pieces, surface.area.holders, surface.area.pieces])
        places = [*self.tabletop.plates.values(), *(each.pos().toTuple() for each in self.signs())]
        if rng.random() < 0.15:
            self.at = self.sitter.at(rng.choice(places))
        elif things and rng.random() < 0.8:
            self.at = self.sitter.at(rng.choice(list(things)))
        else:
            self.at = QPoint(rng.randrange(1100), rng.randrange(720))
        self.send(QEvent.Type.MouseMove)
        if rng.random() < 0.2:
            self.window.preview.rest()

    def signs(self):
        return self.tabletop.labels.items.values()

    def click(self):
        if self.button != NONE:
            self.release()
            return
        self.move()
        self.button = self.rng.choice([LEFT] * 8 + [RIGHT, RIGHT, MIDDLE])
        kind = QEvent.Type.MouseButtonDblClick if self.rng.random() < 0.1 else QEvent.Type.MouseButtonPress
        self.grabber = self.send(kind, self.button)
        if self.rng.random() < 0.3:
            self.window.gestures._held()  # Rather than wait for it.
        if self.button == RIGHT or kind == QEvent.Type.MouseButtonDblClick:
            self.release()
        elif self.rng.random() < 0.7:
            self.move()

    def release(self):
        button, self.button = self.button, NONE
        self.send(QEvent.Type.MouseButtonRelease, button)
        self.grabber = None

    def lose_release(self):
        """As when a menu or another window gets it."""
        self.button, self.grabber = NONE, None

    def wheel(self):
        viewport = self.rng.choice(self.tabletop.surfaces).viewport()
        at, turn = QPointF(viewport.rect().center()), QPoint(0, self.rng.choice([-120, 120]))
        event = QWheelEvent(at, at, QPoint(), turn, NONE, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(viewport, event)

    def key(self, key=None, modifiers=PLAIN):
        if key is None:
            combination = self.rng.choice(self.keys)
            key, modifiers = combination.key(), combination.keyboardModifiers()
        self.window.activateWindow()
        self.tabletop.common.setFocus()
        QApplication.processEvents()
        QTest.keyClick(self.tabletop.common, key, modifiers)

    def walk(self):
        for _ in range(3):
            name = self.rng.choice(["Up", "Down", "Left", "Right", "Return", "Return", "Space"])
            self.key(Qt.Key[f"Key_{name}"], self.rng.choice([PLAIN] * 4 + [SHIFT]))

    def menu(self):
        self.rng.choice(self.window.bar.menus.actions()).menu().popup(self.window.pos())

    def choose(self, menu):
        spared = {COMMANDS[name].text for name in SPARED}

        def leaves(menu):
            for action in menu.actions():
                if action.isEnabled() and action.text().partition("\t")[0] not in {"", *spared}:
                    yield from leaves(action.menu()) if action.menu() else [action]

        actions = list(leaves(menu))
        menu.close()
        if actions:
            self.rng.choice(actions).trigger()

    def answer(self, dialog):
        if isinstance(dialog, SearchWindow):
            dialog.pieces.setCurrentRow(self.rng.randrange(3))
        elif field := dialog.findChild(QLineEdit):
            field.setText("2")
        self.rng.choice(dialog.findChildren(QPushButton)).click()

    def cut_link(self):
        background.reactor().callFromThread(self.sitter.channel.connection._hang_up)

    def let_go(self):
        """With the mouse, only what a person would do: lift the finger, and move away."""
        while menu := QApplication.activePopupWidget():
            menu.close()
        for dialog in self.window.findChildren(QDialog):
            dialog.close()
        self.lose_release()
        self.send(QEvent.Type.MouseMove)
        self.window.keyboard.cancel()
        self.window.keyboard.hide()
        # Only leaving the surface nearest the mouse counts, and a pointer left on a stack would fan it out.
        for surface in self.tabletop.surfaces:
            QApplication.sendEvent(surface.viewport(), QEvent(QEvent.Type.Leave))
        assert self.tabletop.hovered is None and self.tabletop.pointer is None


def meddle(script, rng):
    """Change the table under the windows."""
    view = script.view
    pieces = [piece.handle for piece in view.pieces.values()] or [0]
    some = rng.sample(pieces, min(len(pieces), rng.choice([1, 2, 3, 20])))
    place = rng.choice([*view.piles, *view.game.containers])
    x, y = rng.choice([(0, 0), (rng.uniform(-150, 150), rng.uniform(-150, 150))])
    choices = [
        *[requests.Move([(handle, x, y) for handle in some], COMMON)] * 3,
        *[requests.Draw(place, 2, COMMON, (x, y)), requests.Group(some), requests.Deal(place)] * 2,
        *(each(some) for each in (requests.NextFace, requests.Shuffle, requests.Roll, requests.Seal)),
        *(each(place) for each in (requests.Shuffle, requests.Spread, requests.Gather, requests.TurnOver)),
        requests.Lock(some[:1], rng.random() < 0.5),
        requests.Show(some[:1], [1, 2]),
        requests.Put(some, place),
        requests.Pour(place, rng.choice(list(view.game.areas))),
        requests.MovePile(place, x, y),
        requests.WriteLabel(rng.choice(["", "<b>Pot"]), x, y, rng.choice(["", *view.notes])),
        requests.Reset(),
        Undo(),
    ]
    with suppress(RefusedError):
        script.ask(script.mirror.vote(True) if script.mirror.may_agree else rng.choice(choices))


def in_common(player):
    """Without the details, since a peek is one player's alone."""
    return [replace(piece, extra=None) for piece in player.table]


def assert_true_to_its_view(sitter):
    view, window = sitter.view, sitter.window
    assert not (window.gestures.drag or window.keyboard.drag or window.presence.drags)
    assert not [band for band in window.findChildren(QRubberBand) if band.isVisible()]
    assert all(sitter.channel.mirror.shown(handle) == piece for handle, piece in view.pieces.items())
    for key, sign in sitter.tabletop.labels.items.items():
        assert sign.pos().toTuple() == (view.notes[key].x, view.notes[key].y)
    for scene in (surface.area for surface in sitter.tabletop.surfaces):
        pieces = view.contents(scene.area.name)
        places = view.summaries.keys() - {BOX, *view.game.areas}
        assert not (scene.lifted or scene.awaited)
        assert scene.pieces.keys() == {piece.handle for piece in pieces}
        assert scene.holders.keys() == {
            each for each in places if view.container(each).area == scene.area.name
        }
        for piece in pieces:
            sprite = scene.pieces[piece.handle]
            assert (sprite.isVisible(), sprite.look.face) == (True, piece.face)
            assert sprite.transform().isIdentity()
            spot = scene.pose_of(piece)[:2] if scene.area.fanned else (piece.x, piece.y)
            assert sprite.pos().toTuple() == pytest.approx(spot)
        for name, holder in scene.holders.items():
            assert (holder.top.look.face if holder.top.isVisible() else None) == view.summaries[name].top
            assert (holder.x, holder.y) == pytest.approx(view.pose(name)[:2])
        strays = [
            item for item in scene.items() if isinstance(item, Sprite) and item.isVisible() and item.key == ""
        ]
        assert not strays


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize(
    ("game", "seats", "all_seats"),
    [
        ("cards", 3, False),
        ("hearts", 4, False),
        ("dice", 3, False),
        ("workshop", 4, False),
        ("workshop", 2, True),
    ],
)
def test_no_sequence_of_actions_raises_or_leaves_anything_in_the_air(
    sit, tmp_path, game, seats, all_seats, seed
):
    rng = Random(f"{game} {seats} {seed}")
    sitters = sit(workshop(tmp_path) if game == "workshop" else game, 2, seats, all_seats)
    monkeys = [Monkey(sitter, rng) for sitter in sitters]
    with join(sitters[0].visit.ticket.invite, "Script") as script:
        for _ in range(STEPS):
            if rng.random() < 0.15:
                meddle(script, rng)
            else:
                rng.choice(monkeys).act()
            if rng.random() < 0.6:
                until(lambda: True)
        for monkey in monkeys:
            monkey.let_go()
        for sitter in sitters:
            until(lambda mirror=sitter.channel.mirror: mirror.status.state == "connected")
            sitter.answered()
        until(lambda: not script.mirror.held)
        for sitter in sitters:
            until(lambda mirror=sitter.channel.mirror: not mirror.held)
            until(lambda each=sitter: in_common(each) == in_common(script))
    for sitter in sitters:
        sitter.rest()
        assert_true_to_its_view(sitter)
