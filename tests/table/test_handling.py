from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint, QPointF

from pot.model import requests
from pot.model.game import COMMON
from pot.table.gestures import HOLD_MS
from tests.table.sitter import ALT, LEFT, SHIFT, press, texts, until

HELD = HOLD_MS / 1000 + 0.1


def lay(sitter, *spots, facing="up"):
    """Cards from the deck on these spots."""
    for spot in spots:
        sitter.channel.ask(requests.Draw("deck", to=COMMON, at=spot, facing=facing, snap=False))
    sitter.rest()
    return sitter.table[-len(spots) :]


def draw(sitter, count):
    sitter.channel.ask(requests.Draw("deck", count))
    sitter.rest()


def counts(sitter):
    return [sitter.view.summaries[name].count for name in sitter.view.piles]


def test_a_selection_is_made_by_click_shift_and_band_and_moves_as_one(sit):
    red = sit("cards")
    first, second, third = lay(red, (-150, 120), (-70, 120), (150, 120))
    red.click(first)
    red.click(third, LEFT, SHIFT)
    assert set(red.tabletop.selection) == {first.handle, third.handle}
    red.drag((-210, 190), (0, 70))
    assert set(red.tabletop.selection) == {first.handle, second.handle}

    red.drag(first, (-150, -130))

    spots = {piece.handle: (piece.x, piece.y) for piece in red.table}
    assert spots[second.handle] == pytest.approx((-70, -130), abs=2)
    assert spots[third.handle] == (150, 120)


def test_a_selection_is_flipped_rotated_aligned_and_locked(sit):
    red = sit("cards")
    first, *_ = lay(red, (-150, 100), (-20, 150), (150, 120))
    red.key("Ctrl+A", "F", "E")
    assert {(red.name(piece), piece.angle) for piece in red.table} == {("face-down piece", 90)}
    red.choose(first, "Align", "In a row")
    xs = sorted(piece.x for piece in red.table)
    assert len({piece.y for piece in red.table}) == 1
    assert xs[1] - xs[0] == pytest.approx(xs[2] - xs[1], abs=0.01)

    red.key("L")
    before = red.table
    red.drag(before[0], (0, -150))
    assert red.table == before
    assert {red.tabletop.common.area.pieces[piece.handle].look.badge for piece in before} == {"lock"}


def test_a_card_on_a_card_makes_a_pile_but_a_card_beside_it_does_not(sit):
    red = sit("cards")
    base, beside, top = lay(red, (-150, 120), (0, 120), (150, 120))
    red.drag(beside, (-125, 120))
    assert counts(red) == []
    red.drag(red.table[-1], (0, 120))
    red.drag(top, (-148, 118))
    red.drag("deck", next(iter(red.view.piles)))
    assert counts(red) == [3]
    assert [piece.face for piece in red.table] == [beside.face]
    assert base.handle not in red.view.pieces


def test_the_top_of_a_deck_dropped_on_a_card_makes_a_pile(sit):
    red = sit("cards")
    [base] = lay(red, (-150, 120))
    red.drag("deck", base)
    until(lambda: counts(red) == [2])


def test_a_quick_drag_takes_the_top_and_a_held_one_the_pile(sit):
    red = sit("cards")
    total = red.view.summaries["deck"].count
    red.drag("deck", (-150, 120), hold=HELD)
    [pile] = red.view.piles
    assert (counts(red), red.view.summaries["deck"].count) == ([total], 0)

    red.drag(pile, (150, 120))
    red.drag(pile, (-150, -120), hold=HELD)
    assert (red.view.piles[pile].x, red.view.piles[pile].y) == pytest.approx((-150, -120), abs=2)
    assert (counts(red), len(red.table)) == ([total - 1], 1)
    assert red.tabletop.common.area.holders[pile].top.look.depth > 1

    red.drag(pile, "deck", hold=HELD)
    assert (counts(red), red.view.summaries["deck"].count) == ([], total - 1)


def test_a_pile_is_grouped_turned_cut_shuffled_spread_and_gathered_by_its_keys(sit):
    red = sit("cards")
    total = red.view.summaries["deck"].count
    cards = lay(red, (-150, 120), (-70, 120), (10, 120), (90, 120))
    red.key("Ctrl+A", "G")
    [pile] = red.view.piles
    red.hover(pile)
    red.key("F", "F")
    assert red.view.summaries[pile].top == cards[-1].face
    red.key("C", "R", "1", "Shift+G")
    assert red.log[-4:-2] == ["You cut a pile", "You shuffled a pile"]
    assert {piece.face for piece in red.table + red.hand} == {card.face for card in cards}

    red.choose("deck", "Gather everything back…")
    red.agree("Gather")
    assert (red.table, red.hand, red.view.summaries["deck"].count) == ([], [], total)


def test_a_card_goes_to_the_bottom_with_a_modifier(sit):
    red = sit("cards")
    first, second = lay(red, (-150, 120), (150, 120))
    red.drag(first, "discards")
    red.drag(second, "discards", modifiers=ALT)
    assert (red.view.summaries["discards"].top, red.view.summaries["discards"].count) == (first.face, 2)


def test_the_deck_menu_is_about_the_deck_when_nothing_is_chosen(sit):
    red, blue = sit("cards", 2, seats=2)
    red.choose(None, "Deck", "Deal to", "Blue (Bob)…")
    red.agree(number=3)
    until(lambda: len(blue.hand) == 3)
    assert red.hand == []


def test_thirty_cards_fit_and_sort_by_any_field(sit):
    red = sit("cards")
    draw(red, 30)
    private = red.tabletop.private
    boxes = [
        private.mapFromScene(each.sceneBoundingRect()).boundingRect() for each in private.area.pieces.values()
    ]
    lefts = sorted(box.left() for box in boxes)
    assert red.tabletop.plates[1].geometry().right() < lefts[0]
    assert max(box.right() for box in boxes) <= private.width()
    assert min(b - a for a, b in pairwise(lefts)) >= 20

    kinds = red.channel.game.kinds
    for field in "rank", "suit":
        red.choose(None, "Hand", "Sort by", field.capitalize())
        order = list(dict.fromkeys(kind.fields.get(field) for kind in kinds))
        values = [red.channel.game.traits[card.face].kind.fields.get(field) for card in red.hand]
        ranks = [order.index(value) for value in values if value]
        assert ranks == sorted(ranks)


def test_cards_are_shown_to_some_seats_given_at_random_and_discarded_at_once(sit):
    red, blue, yellow = sit("cards", 3, seats=3)
    draw(red, 4)
    card = red.hand[-1]
    red.choose(card, "Show to", "Blue (Bob)")
    until(blue.window.shown.isVisible)
    assert blue.window.shown.accessibleName() == f"Red (Ann) shows you {red.name(card)}"
    until(lambda: yellow.log[-1] == "Red showed a card to Blue")
    assert not yellow.window.shown.isVisible()
    red.choose(None, "Hand", "Stop showing cards")
    until(lambda: not blue.window.shown.isVisible())

    red.choose(None, "Hand", "Give one at random to", "Yellow (Cy)")
    until(lambda: len(yellow.hand) == 1)
    red.choose(None, "Hand", "Discard it all into", "Discards")
    assert (red.hand, red.view.summaries["discards"].count) == ([], 3)


def test_a_peek_shows_the_front_to_one_player_and_is_logged(sit):
    red, blue = sit("cards", 2, seats=2)
    [card] = lay(red, (0, 130), facing="down")
    red.hover(card)
    red.key("V")
    until(red.window.preview.isVisible)
    front = red.window.preview.look.face
    assert not red.channel.game.traits[front].hidden

    until(lambda: blue.log[-1] == "Red peeked at a card")
    blue.hover(card)
    blue.window.preview.rest()
    assert not blue.window.preview.isVisible()
    assert front not in {sprite.look.face for sprite in blue.tabletop.common.area.pieces.values()}


def test_a_search_lists_filters_takes_and_ends(sit):
    red, blue = sit("cards", 2, seats=2)
    red.choose("deck", "Look inside…")
    search = red.dialog()
    search.filter.setText("q♠")
    assert search.pieces.count() == 1
    search.pieces.setCurrentRow(0)
    press(search, "Take into my hand")
    press(search, "Close")
    red.answered()
    assert [red.name(card) for card in red.hand] == ["Q♠"]
    assert red.view.contents("deck") == []
    until(lambda: "Red looked inside Deck" in blue.log)


def test_sealed_choices_turn_up_together(sit):
    red, blue = sit("cards", 2, seats=2)
    for each in red, blue:
        draw(each, 2)
    chosen = {red.name(red.hand[-1]), blue.name(blue.hand[-1])}
    red.hover(red.hand[-1])
    red.key("Y")
    until(lambda: "ready" in blue.tabletop.plates[1].accessibleName())
    assert "Peek" not in texts(blue.menu(blue.table[0]))
    assert blue.name(blue.table[0]) == "face-down piece"

    blue.hover(blue.hand[-1])
    blue.key("Y")
    until(lambda: {red.name(piece) for piece in red.table} == chosen)


def test_dice_roll_and_counters_count(sit):
    red = sit("dice")
    traits = red.channel.game.traits
    red.hover(next(piece for piece in red.table if traits[piece.face].die))
    red.key("R")
    assert red.log[-1].startswith("You rolled ")
    counter = next(piece for piece in red.table[::-1] if piece.details.marks)
    [(name, start)] = counter.details.marks.items()
    red.drag(counter, (0, 50))
    red.key("]", "]", "[")
    assert red.view.pieces[counter.handle].details.marks == {name: start + 1}


def test_men_on_one_square_show_their_number_and_fan_out_under_the_pointer(sit):
    white = sit("chess")
    white.drag("d1", "d7")
    scene = white.tabletop.common.area
    queen = white.table[-1]
    pawn = next(piece for piece in white.table if (piece.x, piece.y) == (queen.x, queen.y))
    assert scene.pieces[queen.handle].look.badge == "2"

    until(lambda: scene.pieces[pawn.handle].pos() != QPointF(pawn.x, pawn.y))
    white.drag(pawn, "a5")

    assert (white.on("d7"), white.on("a5")) == (["white queen"], ["black pawn"])
    assert scene.pieces[queen.handle].look.badge == ""


def test_a_ghost_shows_where_a_drop_will_snap_and_the_last_move_stays_marked(sit):
    white, black = sit("chess", 2)
    white.pick_up("e2")
    white.carry(white.at("e4") + QPoint(9, 9))
    faint = until(lambda: [item for item in white.tabletop.common.area.items() if item.opacity() < 1])
    assert [item.pos().toTuple() for item in faint] == [white.point("e4")]
    white.drop("e4")
    until(lambda: black.on("e4"))
    until(lambda: black.window.effects.marked == [black.table[-1].handle])


def test_keys_act_on_a_card_that_was_just_played_and_played_cards_lie_apart(sit):
    red = sit("cards")
    draw(red, 3)
    red.drag(red.hand[0], (-150, -120))
    until(lambda: red.tabletop.hovered == red.table[0].handle)

    for _ in range(2):
        red.hover(red.hand[0])
        red.key("P")
    assert len({(piece.x, piece.y) for piece in red.table}) == 3


def test_a_deal_to_everyone_leaves_free_seats_out(sit):
    red = sit("cards", seats=4)
    red.choose("deck", "Deal to", "Everyone…")
    red.agree(number=2)
    assert [red.view.summaries[f"hand:{seat}"].count for seat in (1, 2, 3, 4)] == [2, 0, 0, 0]
