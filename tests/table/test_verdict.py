from PySide6.QtWidgets import QDialog, QPushButton

from pot.client.verifying import verify
from tests.table.sitter import choose_file, until


def verdict(player):
    player.window.menus.run("verify_game")
    dialog = player.window.findChildren(QDialog)[-1]
    until(dialog.accessibleDescription)
    dialog.close()
    return dialog.accessibleDescription()


def test_a_game_is_verified_from_the_menu_once_it_is_over(sit, tmp_path):
    ann, bob = sit("cards", players=2)
    assert verdict(bob).startswith("The game is not over")
    ann.window.menus.run("end_game")
    until(lambda: bob.channel.mirror.may_agree)
    bob.window.menus.run("agree")
    until(lambda: bob.channel.mirror.proved)
    assert verdict(bob).startswith("Fair 1 shuffle or roll had your share of luck")

    copy = tmp_path / "copy.potproof"
    bob.window.menus.run("verify_game")
    dialog = bob.window.findChildren(QDialog)[-1]
    until(dialog.accessibleDescription)
    next(each for each in dialog.findChildren(QPushButton) if "Export" in each.text()).click()
    choose_file(dialog, copy)
    until(lambda: "stands alone" in dialog.accessibleDescription())
    assert verify(copy).fair
