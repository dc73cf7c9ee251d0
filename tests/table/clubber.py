"""A member at a real lobby window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QMenu

from pot.table.lobby.strip import Strip
from tests.table.sitter import LEFT, PLAIN, press, until

PASSWORD = "a long password"


def fill(form, button, **fields):
    """Type into the fields with these names, and press the button."""
    shown = {each.accessibleName(): each for each in form.findChildren(QLineEdit) if each.isVisible()}
    for name, text in fields.items():
        shown[name.replace("_", " ")].setText(text)
    press(form, button)


def tab(bar, text):
    [number] = [each for each in range(bar.count()) if bar.tabText(each).startswith(text)]
    QTest.mouseClick(bar, LEFT, PLAIN, bar.tabRect(number).center())


def sign_in(app, way, button, **fields):
    form = until(lambda: app.lobbies.sign_in)
    tab(form.ways, way)
    fill(form, button, **fields)
    return form


def find(rows, words):
    """The card that says this, once there is one."""
    return until(lambda: [card for card in rows.cards if words in card.words])[0]


def click(rows, words, text):
    """A row's button, or else that entry of its menu."""
    until(lambda: text in [deed.text for deed in find(rows, words).deeds])
    card = find(rows, words)  # First, as the list may be filled anew while this waits.
    number = rows.cards.index(card)
    rows.scrollToItem(rows.item(number))
    buttons = rows.buttons(number)
    QTest.mouseClick(rows.viewport(), LEFT, PLAIN, (buttons.get(text) or buttons["•••"]).center())
    if text not in buttons:
        choose(QApplication.activePopupWidget(), text)


def choose(menu: QMenu, text):
    [action] = [each for each in menu.actions() if each.text() == text and each.isVisible()]
    menu.setActiveAction(action)
    QTest.keyClick(menu, Qt.Key.Key_Return)


def dialog(window):
    return until(lambda: [each for each in window.findChildren(QDialog) if each.isVisible()])[-1]


def strip(window, words):
    def found():
        return [
            each for each in window.findChildren(Strip) if each.isVisible() and words in each.words.text()
        ]

    return until(found)[0]


def entered(app, name):
    """The lobby window, once it has all that the club tells a newcomer."""
    return until(
        lambda: [each for each in app.lobbies.windows if each.club.games and each.club.me.display == name]
    )[0]
