"""What players share beside the pieces: pointers, chat, turns, clocks, scores and labels."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QSpinBox

from pot.engine.players import Say
from pot.model import requests
from pot.model.notes import Score
from pot.protocol.invite import Invite
from pot.table.sprites import Sprite
from tests.table.sitter import SHIFT, Sitter, until


def faces_drawn(sitter):
    return {item.look.face for item in sitter.tabletop.common.area.items() if isinstance(item, Sprite)} - {-1}


def test_pointers_and_drags_show_live(sit):
    white, black = sit("chess", 2)
    presence = black.window.presence
    white.pick_up("g1")
    white.carry("f3")
    until(lambda: presence.drags and presence.pointers)
    [drag], [pointer] = presence.drags.values(), presence.pointers.values()
    until(lambda: drag.root.pos().toTuple() == pytest.approx(black.point("f3"), abs=2))
    assert pointer.pos() == drag.root.pos()

    white.drop("f3")
    until(lambda: not presence.drags)
    assert black.on("f3") == ["white knight"]
    assert all(sprite.isVisible() for sprite in black.tabletop.common.area.pieces.values())


def test_a_card_from_a_hand_is_a_back_to_the_others_until_it_is_played(sit):
    south, west = sit("hearts", 2)
    card = south.hand[0]
    south.pick_up(card)
    south.carry((0, 20))
    until(lambda: west.window.presence.drags)
    assert [west.channel.game.traits[face].hidden for face in faces_drawn(west)] == [True]

    south.drop((0, 80))
    until(lambda: faces_drawn(west) == {card.face})


def test_a_spectator_sees_a_back_through_a_drag_a_zoom_and_a_hover(app, sit):
    south = sit("hearts")
    watcher = Sitter(app.join(Invite.parse(south.visit.ticket.invite), watch=True))
    card = south.hand[0]
    back = next(kind.back_face for kind in south.channel.game.kinds if card.face in kind.faces)
    south.pick_up(card)
    south.carry((0, 20))
    until(lambda: watcher.window.presence.drags)
    assert faces_drawn(watcher) == {back}

    south.drop((0, 0), modifiers=SHIFT)
    [laid] = until(lambda: not watcher.window.presence.drags and watcher.table)
    scale = watcher.tabletop.common.camera.scale
    watcher.key("+")
    until(lambda: watcher.tabletop.common.camera.scale > scale)
    watcher.hover(laid)
    watcher.window.preview.rest()
    assert watcher.tabletop.hovered == laid.handle
    assert (faces_drawn(watcher), watcher.window.preview.look) == ({back}, None)


def test_a_ping_shows_at_its_spot(sit):
    white, black = sit("chess", 2)
    white.double_click("d5")
    [ring] = until(lambda: black.window.presence.pings)
    assert ring.pos().toTuple() == pytest.approx(black.point("d5"), abs=2)


def test_chat_shows_as_typed_and_its_keys_move_nothing(sit):
    red, blue = sit("cards", 2, seats=2)
    red.hover("deck")
    red.key("/")
    QTest.keyClicks(QApplication.focusWidget(), "<b>r1</b> & co")
    red.key("Return")
    until(lambda: blue.log[-1] == f"{blue.channel.seat_name(1)}: <b>r1</b> & co")
    assert red.hand == []

    blue.key("F7")
    QTest.keyClicks(QApplication.focusWidget(), "mine")
    red.channel.ask(Say("Hello?"))
    until(lambda: blue.window.toast.text() == f"{blue.channel.seat_name(1)}: Hello?")


def test_the_log_keeps_its_last_line_in_sight_unless_scrolled_back(sit):
    red = sit("cards")
    bar = red.window.panel.log.verticalScrollBar()
    for _ in range(50):
        red.channel.ask(requests.Shuffle("deck"))
    red.answered()
    red.window.resize(1280, 600)
    red.channel.ask(requests.Shuffle("deck"))
    red.rest()
    assert bar.value() == bar.maximum() > 0

    bar.setValue(0)
    red.channel.ask(requests.Shuffle("deck"))
    red.rest()
    assert bar.value() == 0


def test_the_turn_and_the_clocks_go_round(sit):
    white, black = sit("chess", 2)
    white.choose(None, "Tools", "Set the clocks…")
    minutes, increment = white.dialog().findChildren(QSpinBox)
    minutes.setValue(5)
    increment.setValue(3)
    white.agree()
    white.key(".")

    until(lambda: black.window.windowTitle().startswith("Your turn"))
    assert black.window.bar.end_turn.isVisible()
    assert not white.window.bar.end_turn.isVisible()
    until(lambda: "4:59" in white.tabletop.plates[2].accessibleName())
    assert "5:00" in black.tabletop.plates[1].accessibleName()
    black.click(black.window.bar.end_turn)
    until(lambda: white.tabletop.plates[1].to_play)
    assert 300 < white.tabletop.plates[2].seconds() < 302


def test_a_player_who_looks_elsewhere_is_alerted_to_their_turn(sit, monkeypatch):
    white, black = sit("chess", 2)
    alerted = []
    monkeypatch.setattr(QApplication, "alert", alerted.append)
    white.key(".")
    until(lambda: alerted == [black.window])


def test_the_score_sheet_is_shared_and_adds_up(sit):
    south, west = sit("hearts", 2)
    south.key("F6")
    sheet = south.window.panel.scores
    for text in "0", "13", "6", "7", "1", "-4", "lots":
        QTest.keyClick(sheet, text[0])
        QTest.keyClicks(QApplication.focusWidget(), text[1:])
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
        until(lambda: QApplication.focusWidget() is sheet)
        south.answered()
    until(lambda: west.window.panel.scores.item(0, 1).text() == "9")
    assert "whole number" in south.window.toast.text()
    assert sheet.item(2, 2).text() == ""


def test_tab_goes_to_the_very_next_seat_and_a_mistyped_score_is_asked_for_again(sit):
    ann = sit("hearts")
    ann.key("F6")
    for key in "1", "Tab", "x", "Tab", "2", "Tab", "3", "Tab", "4", "Tab", "5", "Return":
        ann.key(key)
        until(lambda: True)
    scores = [note for note in ann.view.notes.values() if isinstance(note, Score)]
    assert [(each.row, each.seat, each.points) for each in scores] == [
        (0, 1, 1),
        (0, 2, 2),
        (0, 3, 3),
        (0, 4, 4),
        (1, 1, 5),
    ]


def test_a_label_is_written_moved_and_removed(sit):
    red, blue = sit("cards", 2, seats=2)
    red.hover((0, 140))
    red.key("T")
    QTest.keyClicks(red.dialog().findChild(QLineEdit), "<i>Trumps</i>")
    red.agree()
    [sign] = until(lambda: list(blue.tabletop.labels.items.values()))
    assert sign.childItems()[0].text() == "<i>Trumps</i>"

    red.drag((0, 140), (150, -100))
    until(lambda: [round(each.x(), -1) for each in blue.tabletop.labels.items.values()] == [150])
    red.hover((150, -100))
    red.key("Del")
    until(lambda: not blue.tabletop.labels.items)
