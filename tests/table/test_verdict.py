from PySide6.QtWidgets import QDialog, QPushButton

from pot.client.verifying import verify
from pot.engine.refereeing import Resign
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


def test_with_rules_on_the_verdict_says_when_it_comes_and_which_game_it_is_of(sit):
    ann, bob = sit("tic-tac-toe", players=2, rules="on")
    mirror = ann.channel.mirror
    assert verdict(ann).endswith("when the game has a result.")
    ann.channel.ask(Resign())
    until(lambda: mirror.proved)
    assert "the last game" not in verdict(ann)
    ann.window.menus.run("rematch")
    until(lambda: bob.channel.mirror.may_agree)
    bob.window.menus.run("agree")
    until(lambda: not mirror.standing.scores)
    assert "the last game that ended" in verdict(ann)
