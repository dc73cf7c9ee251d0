"""With no mouse, and as a screen reader would tell it: the tests go only by what is announced."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QWidget

from pot.table import toast
from tests.table.sitter import until


def said(sitter):
    return sitter.window.keyboard.words


def seek(sitter, key, wanted, steps=20):
    for _ in range(steps):
        if wanted(said(sitter)):
            return
        sitter.key(key)
    raise AssertionError(f"the cursor stopped at {said(sitter)}")


def menu(sitter, *path):
    sitter.key("Shift+F10")
    for text in path:
        popup = until(QApplication.activePopupWidget)
        for _ in popup.actions():
            if not popup.activeAction() or popup.activeAction().text().partition("\t")[0] != text:
                sitter.key("Down")
        assert popup.activeAction().text().partition("\t")[0] == text
        sitter.key("Return")


def test_a_hand_of_hearts_is_played_by_keyboard_alone(sit):
    players = sit("hearts", 4)
    names = [seat.name for seat in players[0].channel.game.seats]
    order = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]

    def cards(player):
        return [player.name(card) for card in player.hand]

    def go_to(player, card):
        """Down to the hand, and along it."""
        seek(player, "Down", lambda words: words in cards(player))
        way = "Left" if cards(player).index(card) < cards(player).index(said(player)) else "Right"
        seek(player, way, lambda words: words == card)

    for seat, player in enumerate(players):
        player.key("O")
        go_to(player, cards(player)[0])
        player.key("Space", "Right", "Space", "Right", "Space")
        menu(player, "Put in", f"Pass to {names[(seat + 1) % 4]}")
    for seat, player in enumerate(players):
        until(lambda player=player, seat=seat: player.view.summaries[f"pass:{seat + 1}"].count == 3)
        player.key("F8", "Home")
        outline = player.window.panel.contents
        while not outline.currentItem().text(0).startswith(f"Pass to {names[seat]}"):
            player.key("Down")
        player.key("Return", "3")
        assert len(player.hand) == 13

    leader = next(seat for seat, player in enumerate(players) if "2♣" in cards(player))
    won = [0, 0, 0, 0]
    for trick in range(13):
        played = {}
        for seat in [(leader + turn) % 4 for turn in range(4)]:
            player, led = players[seat], played.get(leader, "?")[-1]
            following = [card for card in cards(player) if card[-1] == led]
            played[seat] = "2♣" if trick == 0 and seat == leader else (following or cards(player))[0]
            go_to(player, played[seat])
            player.key("P")
        suit = played[leader][-1]
        leader = max(played, key=lambda seat: (played[seat][-1] == suit, order.index(played[seat][:-1])))
        winner = players[leader]
        until(lambda winner=winner: len(winner.table) == 4)
        seek(winner, "Up", lambda words, winner=winner: bool(words) and words not in cards(winner))
        winner.key("Ctrl+A")
        menu(winner, "Put in", f"{names[leader]}'s tricks")
        won[leader] += 4
        until(lambda: not any(player.table for player in players))

    assert [players[0].view.summaries[f"tricks:{seat}"].count for seat in (1, 2, 3, 4)] == won
    assert not any(player.hand for player in players)


def test_a_man_is_carried_from_square_to_square_and_each_is_named(sit):
    white, black = sit("chess", 2)
    white.key("Up")
    seek(white, "Down", lambda words: words.endswith("1"))
    seek(white, "Right", lambda words: words == "white knight, on g1")
    white.key("Return")
    assert said(white).startswith("Carrying white knight")
    white.key("Up", "Up", "Left")
    assert said(white) == "f3"
    white.key("Return")
    until(lambda: black.on("f3") == ["white knight"])

    white.key("Return", "Up", "Esc")
    assert white.on("f3") == ["white knight"]


def test_a_card_is_carried_within_the_hand_and_to_a_free_spot_face_down(sit):
    south = sit("hearts")
    first, second = (card.face for card in south.hand[:2])
    south.key("Right", "Return", "Right", "Right")
    assert said(south) == "Your hand, place 2"
    south.key("Return")
    assert [card.face for card in south.hand[:2]] == [second, first]

    south.key("Return")
    south.key("Up", "Up")
    seek(south, "Right", lambda words: "trick," in words)
    south.key("Shift+Return")
    assert [south.name(piece) for piece in south.table] == ["face-down piece"]


def test_every_event_and_refusal_is_announced(sit, monkeypatch):
    white, black = sit("chess", 2)
    heard = []
    monkeypatch.setattr(toast.QAccessible, "updateAccessibility", lambda event: heard.append(event.message()))
    white.drag("e2", "e4")
    until(lambda: "White moved white pawn to e4" in heard)
    black.key("F3")
    assert heard[-1].startswith("There is no view 2")


def nameless(window):
    """The controls that the keyboard reaches, and of which a screen reader could say nothing."""
    reached = [each for each in window.findChildren(QWidget) if each.focusPolicy() & Qt.FocusPolicy.TabFocus]
    controls = [each for each in reached if not each.focusProxy() and each.window() is window]
    assert len(controls) > 8
    return [
        each
        for each in controls
        if not QAccessible.queryAccessibleInterface(each).text(QAccessible.Text.Name)
    ]


def test_all_that_takes_the_keyboard_has_a_name(sit):
    assert nameless(sit("hearts").window) == []
