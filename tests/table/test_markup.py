"""Names, chat and card text with markup in them show as typed."""

import json
import re

import pytest
from PySide6.QtWidgets import QLabel, QMenu, QMessageBox, QPushButton, QWidget

from pot import package
from pot.engine.consent import Propose
from pot.engine.players import Say
from pot.model import requests
from pot.protocol.invite import Invite
from pot.table import dialogs
from pot.table.replay import ReplayWindow
from pot.table.search import look_inside
from tests.table.sitter import Sitter, until
from tests.table.sweep import sweep, typed

GAME = {
    "format": 1,
    "name": typed("Game"),
    "about": typed("About"),
    "written": "rules.txt",
    "players": 2,
    "seats": [{"name": typed("One")}, {"name": typed("Two")}],
    "options": {"mode": [typed("Mode"), "plain"]},
    "aids": {typed("Aid"): "aid.md"},
    "skins": {typed("Skin"): {"back.svg": "plain.svg"}},
    "pieces": {
        "cards": {
            "name": typed("Card"),
            "size": [63, 88],
            "count": 8,
            "in": "deck",
            "face": [{"text": typed("Text")}],
            "back": "back.svg",
        }
    },
    "containers": {
        "deck": {"label": typed("Deck"), "accepts": "cards", "facing": "down"},
        "pile": {"label": typed("Pile"), "at": [100, 0], "accepts": "cards", "facing": "up"},
    },
    "setup": [{"shuffle": "deck"}, {"deal": 2, "from": "deck", "to": "hand"}],
}
RULES = f"""
move Draw
    log "{typed("Log")}"
    draw 1 from deck to hand

when count(deck) = 2
    win "{typed("Win")}"
"""


@pytest.fixture
def pair(app, server, tmp_path):
    (tmp_path / "package.yaml").write_text(json.dumps(GAME, ensure_ascii=False), "utf-8")
    (tmp_path / "rules.txt").write_text(RULES, "utf-8")
    for name, fill in ("back", "red"), ("plain", "blue"):
        rect = f'<rect width="9" height="9" fill="{fill}"/>'
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{rect}</svg>'
        (tmp_path / f"{name}.svg").write_text(svg)
    (tmp_path / "aid.md").write_text("Help")

    def pair(rules):
        app.name = typed("Ann")
        loaded = package.load(str(tmp_path))
        ann = Sitter(app.play(loaded, 2, {"rules": rules}, False, Invite.parse(server.invite)))
        app.name = typed("Bob")
        bob = Sitter(app.join(Invite.parse(ann.visit.ticket.invite)))
        until(lambda: ann.channel.mirror.log[-1].verb == "reset")
        return ann, bob

    return pair


def names(texts):
    """What stands before each `typed` mark."""
    return {name for text in texts for name in re.findall(rf"(\w+){re.escape(typed())}", text)}


@pytest.mark.parametrize(
    "make",
    [
        lambda parent: QLabel(typed(), parent),
        lambda parent: QPushButton(typed(), parent),
        lambda parent: parent.setToolTip(typed()),
        lambda parent: parent.setWindowTitle(typed()),
        lambda parent: QMenu(parent).addAction(typed()),
        lambda parent: QMessageBox(parent, text=typed()),
    ],
)
def test_the_sweep_finds_text_that_qt_takes_for_markup(qapp, make):
    make(window := QWidget())
    window.winId()
    with pytest.raises(AssertionError):
        sweep(window)


def test_at_a_free_table(pair):
    ann, bob = pair("off")
    ann.channel.ask(Say(typed("Chat")))
    ann.channel.ask(requests.WriteLabel(typed("Label"), 0, 100))
    ann.channel.ask(requests.Show([ann.hand[0].handle], [2]))
    ann.drag(ann.hand[1], (-100, 0))
    ann.channel.ask(Propose("save"))
    until(lambda: bob.channel.mirror.proposal)
    ann.hover(ann.table[0])
    ann.window.preview.rest()
    found = set()
    for each in ann, bob:
        each.rest()
        each.window.panel.open(each.window.panel.contents)
        each.tabletop.select([each.hand[0].handle])
        for command in "people", "invitations", "replay", "read_rules":
            each.window.menus.run(command)
        look_inside(each.window, each.tabletop, "deck")
        each.window.confirm(typed("Notice"), typed("Notice"), print)
        dialogs.tell(each.window, "Notice", typed("Notice"))
        each.answered()
        until(lambda each=each: each.window.findChild(ReplayWindow).past)
        found |= sweep(each.window)
    assert names(found) >= {"Game", "One", "Two", "Aid", "Skin", "Card", "Deck", "Pile"}
    assert names(found) >= {"Ann", "Bob", "Chat", "Label", "Notice"}


def test_under_rules_and_in_the_start_window(pair, app, tmp_path):
    players, found = pair("on"), set()
    for each in players:
        until(lambda each=each: each.window.play.awaited)
        found |= sweep(each.window)
        each.window.calls.buttons[0].click()
    for each in players:
        until(lambda each=each: each.channel.mirror.standing.scores)
        each.rest()
        found |= sweep(each.window)
    assert names(found) >= {"Log", "Win", "One", "Two"}

    app.show_start()
    app.start.gallery.open(str(tmp_path))
    until(lambda: app.start.package and app.start.package.name == typed("Game"))
    assert names(sweep(app.start)) >= {"Game", "About", "Mode", "Bob"}
