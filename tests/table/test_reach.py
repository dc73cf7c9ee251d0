"""Every command can be run by keyboard alone. Keys and menus are real; the commands only note the call."""

from dataclasses import replace

from PySide6.QtWidgets import QApplication

from pot.table.commands import COMMANDS


def test_each_command_runs_from_its_key_and_from_its_menu(sit, monkeypatch):
    ran, enabled, real = [], set(), dict(COMMANDS)
    for name, command in real.items():
        noting = replace(
            command,
            run=lambda ui, *choice, name=name: ran.append(name),
            enabled=lambda ui, name=name: name in enabled,
            choices=command.choices and (lambda ui: [("A choice", 1)]),
            at="any",
        )
        monkeypatch.setitem(COMMANDS, name, noting)
    ann = sit("tic-tac-toe")
    bar = ann.window.bar.menus
    titles = {each.text().replace("&", ""): each.text().partition("&")[2][0] for each in bar.actions()}

    def by_menu(command):
        ann.key(f"Alt+{titles[command.menu.partition('/')[0]]}")
        for _ in range(30):
            if not (menu := QApplication.activePopupWidget()):
                return
            ann.key("Return" if menu.activeAction() and menu.activeAction().isEnabled() else "Down")

    for name, command in real.items():
        listed = command.menu.partition("/")[0] in titles
        # One that no menu has must not share its key.
        enabled.clear()
        enabled.update([name] if listed else real)
        ran.clear()
        if command.key:
            ann.key(command.key)
        if listed:
            by_menu(command)
        assert ran and ran == [name] * (bool(command.key) + listed), name


def test_f10_and_the_arrows_reach_every_menu(sit):
    ann = sit("cards")
    ann.key("F10")
    for action in filter(lambda each: each.isVisible(), ann.window.bar.menus.actions()):
        ann.key("Down", "Right")
        assert QApplication.activePopupWidget().title() == action.text()
        ann.key("Left")
    ann.key("Right", "Return", "0")
    assert not QApplication.activePopupWidget() and ann.tabletop.common.hasFocus()
