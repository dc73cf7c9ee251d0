"""The strip of buttons in a real window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pot.model import requests
from tests.homely import RULES, files
from tests.table.sitter import press, until


def test_buttons_are_pressed_by_mouse_and_by_keyboard_and_the_house_rules_can_be_read(sit, tmp_path):
    for name, data in files(RULES.replace("button Collect", 'button "<b>A & B"')).items():
        (tmp_path / name).write_bytes(data)
    ann = sit(tmp_path)
    window, strip = ann.window, ann.window.strip
    window.activateWindow()
    until(window.isActiveWindow)
    assert strip.buttons[3].text() == "<b>A && B"

    press(strip, "Deal")
    ann.rest()
    assert len(ann.hand) == 2 and ann.log[-1] == "You pressed “Deal”"
    ann.channel.ask(requests.Draw("deck", 2))
    ann.rest()
    assert window.toast.text() == "Three in hand is the limit."

    QTest.keyClick(window.windowHandle(), Qt.Key.Key_0, Qt.KeyboardModifier.AltModifier)
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Tab)
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Return)
    until(lambda: ann.log[-1] == "You turned up g2")
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_5, Qt.KeyboardModifier.AltModifier)
    until(lambda: "Round: 2" in strip.variables.text())

    press(strip, "House rules")
    page = QApplication.focusWidget()
    assert "Drawing if the count of your hand is at least 3." in page.toPlainText()
