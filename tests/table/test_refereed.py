"""A table with its rules on, by mouse and by keyboard."""

from random import Random

import pytest
from msgspec.structs import astuple
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QPushButton

from pot.client.playing import spot_of
from pot.model.notes import Ply, Standing
from pot.model.view import Update
from pot.protocol.invite import Invite
from pot.table.replay import ReplayWindow
from tests.table.sitter import Sitter, press, texts, until

PROMOTING = "1r2k3/P7/8/8/8/8/8/4K2R w K - 0 1"


def moves(sitter):
    return [ply.text for ply in sitter.window.sheet.moves.plies]


def headline(sitter):
    return sitter.window.sheet.headline.text()


def dots(sitter):
    return {spot.partition("/")[2] for spot in sitter.window.guide.dotted}


def play(sitter, *clicks):
    until(lambda: sitter.window.play.legal.all)
    for each in clicks:
        sitter.click(each)
    sitter.answered()


def buttons(widget):
    return [each.text() for each in widget.findChildren(QPushButton) if each.isVisible() and each.isEnabled()]


def test_a_game_is_clicked_to_its_end_and_a_rematch_swaps_the_seats(sit):
    ann, bob = sit("tic-tac-toe", 2, rules="on")
    assert (headline(ann), headline(bob)) == ("Your turn", "X to play")
    bob.click("a1")
    bob.answered()
    assert bob.window.toast.text() == "It is X's turn."
    ann.hover("b2")
    assert ann.window.guide.foreseen.target == "squares/b2"

    play(ann, "b2")
    play(bob, "b2")
    assert bob.window.toast.text() == "That square is taken."
    bob.drag("noughts", "a2")
    for sitter, square in (ann, "a1"), (bob, "a3"), (ann, "c3"):
        play(sitter, square)

    until(lambda: headline(bob) == "You lose")
    assert (headline(ann), moves(bob)) == ("You win", ["b2", "a2", "a1", "a3", "c3"])
    assert buttons(ann.window.sheet) == ["Rematch"]
    press(ann.window, "Rematch")
    until(lambda: bob.channel.mirror.may_agree)
    press(bob.window, "Agree")
    until(lambda: (headline(ann), headline(bob)) == ("X to play", "Your turn"))
    assert (moves(ann), ann.tabletop.common.camera.angle, bob.tabletop.common.camera.angle) == ([], 180, 0)
    assert [line for line in bob.log if line.endswith("c3")] == ["X played c3"]
    play(bob, "b1")
    assert bob.log[-1] == "You played b1"


def test_a_move_shows_at_once_and_an_illegal_one_goes_back_with_its_reason(sit):
    ann, bob = sit("chess", 2, rules="on", clock="5+0")
    ann.pick_up("g1")
    assert dots(ann) == {"f3", "h3"}
    ann.drop("g3")
    assert ann.on("g1") and not ann.on("g3") and not dots(ann)
    ann.answered()
    assert "knight" in ann.window.toast.text().lower()

    ann.click("e2")
    assert dots(ann) == {"e3", "e4"}
    sent = []
    ann.window.play.made.connect(lambda _: sent.append((ann.channel.unanswered, ann.on("e4"))))
    ann.click("e4")
    assert sent == [(1, ["white pawn"])]
    until(lambda: bob.window.play.legal.all)
    bob.drag("d7", "d5")
    play(ann, "e4", "d5")

    until(lambda: moves(bob) == ["e4", "d5", "exd5"])
    assert bob.on("d5") == ann.on("d5") and len(bob.on("d5")) == 1
    until(lambda: [bob.name(bob.view.pieces[key]) for key in bob.window.effects.marked] == bob.on("d5"))
    assert all(each.isVisible() and each.text()[0] in "45" for each in bob.window.sheet.clocks)

    press(ann.window, "Take back")
    until(lambda: bob.channel.mirror.may_agree)
    press(bob.window, "Agree")
    until(lambda: moves(ann) == ["e4", "d5"] and headline(ann) == "Your turn")
    press(bob.window, "Resign")
    bob.agree("Resign")
    until(lambda: ann.window.sheet.status.text() == "White wins by resignation")


def test_a_promotion_is_chosen_in_place_and_can_be_called_off(sit):
    ann = sit("chess", all_seats=True, rules="on", fen=PROMOTING)
    ann.drag("a7", "b8")
    chooser = until(QApplication.activePopupWidget)
    choices = chooser.findChildren(QPushButton)
    assert sorted(each.text() for each in choices) == ["Bishop", "Knight", "Queen", "Rook"]
    assert not any(each.icon().isNull() for each in choices)
    assert chooser.geometry().contains(ann.window.mapToGlobal(ann.at("b8")))
    ann.key("Esc")
    assert not QApplication.activePopupWidget() and not moves(ann) and ann.on("a7")

    ann.drag("a7", "b8")
    press(until(QApplication.activePopupWidget), "Knight")
    ann.answered()
    play(ann, "e8", "e7")
    play(ann, "e1", "g1")

    assert moves(ann) == ["axb8=N", "Ke7", "O-O"]
    assert ann.on("f1") and ann.tabletop.common.camera.angle == 0


def test_the_keyboard_picks_steps_among_the_legal_squares_and_promotes(sit):
    ann = sit("chess", all_seats=True, rules="on", fen=PROMOTING)
    ann.window.keyboard.go_to(next(each.handle for each in ann.table if "pawn" in ann.name(each).lower()))
    ann.key("Return")
    assert "It may go to" in ann.window.keyboard.words and dots(ann) == {"a8", "b8"}

    ann.key("Up", "Return")
    until(QApplication.activePopupWidget)
    ann.key("Return")

    assert moves(ann) == ["a8=Q"]


def test_passes_are_buttons_and_a_click_marks_a_dead_stone(sit):
    ann = sit("go", all_seats=True, rules="on", size="9")
    play(ann, "C3")
    play(ann, "G7")
    assert not dots(ann)
    press(ann.window, "Pass")
    until(lambda: ann.window.calls.buttons)
    ann.key("C", "Return")
    before = ann.window.sheet.status.text(), ann.table

    play(ann, "G7")

    assert len(moves(ann)) >= 4 and (ann.window.sheet.status.text(), ann.table) != before
    press(ann.window, "Resume play")
    ann.agree("Cancel")
    assert "Resume play" in buttons(ann.window.calls)


def test_stones_fly_from_the_bowl_to_the_prisoners_and_back_from_an_illegal_drop(sit):
    ann, bob = sit("go", 2, rules="on", size="9", black="A2", white="A1 E5", first="black")
    scene, flights = bob.tabletop.common.area, []
    bob.tabletop.motion.glide = lambda item, x, y, *_, glide=bob.tabletop.motion.glide, **more: (
        flights.append((item.pos().toTuple(), (x, y))),
        glide(item, x, y, *_, **more),
    )

    play(ann, "B1")
    until(lambda: bob.window.play.legal.all)
    bob.drag("white-bowl", "A1")

    assert (scene.spot_of("black-bowl"), bob.point("B1")) in flights
    assert (bob.point("A1"), scene.spot_of("prisoners:1")) in flights
    assert flights[-1][1] == scene.spot_of("white-bowl") and bob.window.toast.isVisible()


def test_where_few_squares_can_be_played_they_are_always_dotted(sit):
    ann = sit("othello", all_seats=True, rules="on")
    assert dots(ann) == {"d3", "c4", "f5", "e6"}

    ann.pick_up("d3")  # A slip of the mouse.
    ann.drop(ann.at("d3") + QPoint(0, -9))
    ann.answered()

    assert dots(ann) == {"c3", "e3", "c5"} and ann.on("d4") == ann.on("d3")
    until(lambda: len(ann.window.effects.marked) == 1)


@pytest.mark.parametrize("game", ["chess", "xiangqi", "go", "othello"])
def test_random_moves_by_click_and_by_drag_leave_the_picture_true_while_pieces_glide(sit, game):
    ann, rng = sit(game, all_seats=True, rules="on"), Random(6)
    ann.tabletop.motion.enabled = True

    for count in range(1, 21):
        drags = until(lambda: [each for each in ann.window.play.legal.all if each.target])
        source, target = (spot.rpartition("/")[2] for spot in astuple(rng.choice(drags))[:2])
        play(ann, source, target) if rng.random() < 0.5 else ann.drag(source, target)
        assert len(moves(ann)) == count, (source, target, ann.window.toast.text())

    ann.rest()
    drawn = {handle: each.pos().toTuple() for handle, each in ann.tabletop.common.area.pieces.items()}
    # Qt ignores a last step that is too small to matter.
    assert drawn == {each.handle: pytest.approx((each.x, each.y), abs=1e-6) for each in ann.table}
    assert not (ann.tabletop.common.area.lifted or ann.tabletop.common.area.awaited)


def test_a_piece_that_glides_past_does_not_take_the_click(sit):
    ann = sit("chess", all_seats=True, rules="on")
    scene, motion = ann.tabletop.common.area, ann.tabletop.motion
    [queen] = [each for each in scene.pieces.values() if each.pos().toTuple() == ann.point("d8")]
    motion.enabled = True
    queen.setPos(*ann.point("e4"))
    motion.glide(queen, *ann.point("d8"), queen.rotation(), delay=60)

    play(ann, "e2", "e4")

    assert moves(ann) == ["e4"]


def test_free_commands_come_back_when_the_rules_are_dropped(sit):
    ann = sit("tic-tac-toe", all_seats=True, rules="on")

    def menus():
        return {each.text().replace("&", "") for each in ann.window.bar.menus.actions() if each.isVisible()}

    play(ann, "a1")
    assert "Game" in menus() and not menus() & {"Piece", "Deck"}
    assert "Resign…" in texts(ann.menu("a1"))
    ann.hover("a1")
    ann.key("Del")
    assert ann.on("a1") and not ann.window.toast.isVisible()

    ann.choose(None, "Game", "Drop the rules…")
    ann.agree("Drop them")
    ann.drag("a1", "c3")

    assert "Piece" in menus() and "Game" not in menus()
    assert ann.on("c3") and not ann.window.sheet.isVisible()


def test_a_paused_table_says_why_and_offers_to_try_again(sit):
    ann = sit("tic-tac-toe", all_seats=True, rules="on")
    fault = "The game is paused: its rules failed (<b>KeyError</b>)."

    ann.channel.hear(Update(notes=[Standing((1,), fault=fault)]))

    assert (headline(ann), ann.window.sheet.status.text()) == ("Paused", fault)
    assert buttons(ann.window.sheet) == ["Try again"]
    press(ann.window, "Try again")
    ann.answered()
    assert ann.window.toast.text() == "The game is not paused."  # It reached the server, which knows better.


def test_moves_are_paired_by_seat_when_one_seat_starts_or_moves_twice(sit):
    listed = sit("tic-tac-toe", rules="on").window.sheet.moves

    listed.list_plies([Ply(number, seat, str(number), "") for number, seat in enumerate([2, 1, 1, 2], 1)])

    model = listed.model()
    rows = [[model.index(row, seat).data() for seat in (0, 1)] for row in range(model.rowCount())]
    assert rows == [[None, "1"], ["2", None], ["3", "4"]]


def test_a_move_of_the_list_opens_the_replay_there(sit):
    ann = sit("tic-tac-toe", all_seats=True, rules="on")
    for square in "a1", "b2", "c3":
        play(ann, square)

    ann.key("Ctrl+L", "Up", "Return")

    replay = ann.window.findChild(ReplayWindow)
    until(lambda: replay.sheet and replay.sheet.moves.currentIndex().data() == "a1")
    assert (replay.sheet.headline.text(), len(replay.sheet.moves.plies)) == ("O to play", 3)


def test_castling_by_way_of_the_rook_is_numbered_from_the_fen_and_marked_for_a_newcomer(sit, app):
    ann = sit("chess", all_seats=True, rules="on", fen="r3k2r/8/8/8/8/8/P7/R3K2R w KQkq - 0 23")
    play(ann, "e1", "h1")
    until(lambda: ann.window.play.legal.all)
    ann.drag("e8", "a8")
    play(ann, "a2", "a4")
    assert moves(ann) == ["O-O", "O-O-O", "a4"]
    assert ann.window.sheet.moves.model().headerData(0, Qt.Orientation.Vertical, 0) == "23"

    bob = Sitter(app.join(Invite.parse(ann.visit.ticket.invite)))

    [marked] = bob.window.effects.marked
    assert spot_of(bob.view, bob.view.pieces[marked]) == "squares/a4"


def test_a_picked_piece_is_put_back_when_the_game_ends(sit):
    white, black = sit("chess", 2, rules="on")
    until(lambda: white.window.play.awaited)
    white.click("g1")
    assert white.window.play.picked
    black.choose(None, "Game", "Resign…")
    black.agree("Resign")
    until(lambda: white.channel.mirror.standing.scores)
    assert not white.tabletop.selection


def rematched(sit):
    ann, bob = sit("tic-tac-toe", 2, rules="on")
    play(ann, "b2")
    until(lambda: ann.window.effects.marked)
    bob.choose(None, "Game", "Resign…")
    bob.agree("Resign")
    bob.choose(None, "Game", "Rematch")
    until(lambda: ann.channel.mirror.may_agree)
    press(ann.window, "Agree")
    until(lambda: ann.channel.seat == 2)
    return ann


def test_a_new_game_has_no_last_move(sit):
    ann = rematched(sit)
    assert not ann.window.effects.marked


def test_nor_has_it_for_a_player_of_all_the_seats(sit):
    ann = sit("tic-tac-toe", all_seats=True, rules="on")
    for square in "a1", "b1", "a2", "b2", "a3":
        play(ann, square)
    until(lambda: ann.window.effects.marked and ann.channel.mirror.standing.scores)
    ann.choose(None, "Game", "Rematch")
    until(lambda: not moves(ann))
    assert not ann.window.effects.marked


def test_the_replay_of_an_earlier_game_puts_nobody_in_the_seat_that_they_have_now(sit):
    ann = rematched(sit)
    ann.key("Ctrl+Shift+R")
    replay = ann.window.findChild(ReplayWindow)
    until(lambda: replay.tabletop)
    replay.slider.setValue(1)
    until(lambda: replay.past.step == 1)
    assert sorted(plate.lines() for plate in replay.tabletop.plates.values()) == [("O", ""), ("X", "")]
