"""On a small screen, nothing that a player needs is covered or cut short."""

from itertools import combinations
from math import dist

import pytest
from PySide6.QtCore import QPoint, QPointF, QRect
from PySide6.QtGui import QRegion
from shapely import affinity, box

from pot import package
from pot.table.felt import bounds
from pot.table.hints import HINTS
from pot.table.vote import Banner
from tests.table.sitter import until


def place(widget):
    return QRect(widget.mapToGlobal(QPoint()), widget.size())


def felt(sitter):
    common = sitter.tabletop.common
    return common.mapFromScene(bounds(common.area.area)).boundingRect().translated(place(common).topLeft())


@pytest.mark.parametrize("seats", range(2, 9))
def test_in_half_a_screen_the_seats_leave_the_table_its_width(sit, seats):
    ann = sit("cards", seats=seats)
    common = ann.tabletop.common
    ann.window.resize(960, 1040)
    ann.rest()
    plates = [each for seat, each in ann.tabletop.plates.items() if seat != ann.channel.seat]
    assert felt(ann).width() > 0.6 * common.width()
    inside = QRegion(felt(ann).adjusted(16, 16, -16, -16), QRegion.RegionType.Ellipse)  # Within the rim.
    assert not any(
        inside.intersects(place(each).adjusted(20, 0, -20, 0)) for each in plates
    )  # Ends are round.

    for move in (lambda: None), (lambda: common.fit(40)), (lambda: common.zoom(3)):
        move()
        ann.rest()
        assert all(place(common).contains(place(each)) for each in plates)
        assert not any(one.intersects(other) for one, other in combinations(map(place, plates), 2))


def test_in_a_wide_window_the_side_seats_are_beside_the_table(sit):
    ann = sit("hearts")
    for size in (960, 1040), (1600, 900):
        ann.window.resize(*size)
        ann.rest()
        ann.tabletop.common.pan(QPointF(1, 0))
    _, left, _, right = map(place, ann.tabletop.plates.values())
    assert left.right() < felt(ann).left() < felt(ann).right() < right.left()
    assert felt(ann).top() < left.top() < felt(ann).center().y()


@pytest.mark.parametrize("size", [(995, 700), (960, 1040), (1600, 900)])
def test_the_partners_tag_is_in_sight_and_off_the_table(sit, size):
    ann = sit("tichu", rules="on")
    ann.window.resize(*size)
    ann.rest()
    tag = ann.window.tags.labels[3]
    assert tag.text() == "Partner" and place(ann.tabletop.common).contains(place(tag))
    assert not place(tag).intersects(felt(ann))


def test_a_prompt_gets_its_own_line_where_the_buttons_leave_it_no_room(sit):
    ann = sit("holdem", seats=2, all_seats=True, rules="on")
    calls, private = ann.window.calls, ann.tabletop.private
    until(lambda: calls.buttons and calls.prompt.text())
    for size, above in ((960, 1040), True), ((1600, 900), False):
        ann.window.resize(*size)
        ann.rest()
        assert calls.prompt.width() > calls.prompt.fontMetrics().horizontalAdvance(calls.prompt.text())
        assert (place(calls.prompt).bottom() < place(calls.buttons[0]).top()) == above
        for card in private.area.pieces.values():
            top = private.mapToGlobal(private.mapFromScene(card.sceneBoundingRect().topLeft()))
            assert top.y() > place(calls.buttons[0]).bottom()


def test_the_side_panel_makes_way_in_a_narrow_window_until_it_is_asked_for(sit):
    ann = sit("cards")
    window = ann.window

    def shown_at(width):
        window.resize(width, 740)
        ann.rest()
        return window.side.isVisible()

    assert not shown_at(683) and "F9" in window.toast.text()
    assert not shown_at(900)
    assert abs(place(window.toast).center().x() - place(ann.tabletop.common).center().x()) <= 1
    assert shown_at(1200) and window.toast.isHidden()
    assert not shown_at(840)
    ann.key("F9")
    assert shown_at(800) and shown_at(1200)
    ann.key("F9")
    assert not shown_at(683) and not shown_at(1200)


def test_turning_the_table_in_a_narrow_window_lists_the_seats_in_order(sit):
    ann = sit("cards", seats=6)
    ann.window.resize(960, 1040)
    ann.rest()
    ann.tabletop.common.fit(45)
    ann.rest()
    right = [place(ann.tabletop.plates[seat]) for seat in (4, 5, 6)]
    assert len({each.left() for each in right}) == 1
    assert right[0].bottom() < right[1].top() and right[1].bottom() < right[2].top()


@pytest.mark.parametrize("seats", [3, 6, 8])
def test_however_a_narrow_table_is_turned_no_seat_is_on_it(sit, seats):
    ann = sit("cards", seats=seats)
    ann.window.resize(960, 1040)
    ann.rest()
    for angle in range(0, 360, 15):
        ann.tabletop.common.fit(angle)
        middle = felt(ann).center()
        radius = ann.tabletop.common.camera.scale * ann.tabletop.common.area.area.width / 2
        for seat in range(2, seats + 1):
            assert dist(place(ann.tabletop.plates[seat]).center().toTuple(), middle.toTuple()) > radius


def test_the_wait_for_friends_is_told_whole_and_takes_no_room_from_a_hand_sized_by_the_player(sit):
    ann = sit("hearts", rules="on")
    tabletop, prompt = ann.tabletop, ann.window.calls.prompt
    ann.window.resize(1600, 900)
    ann.rest()
    tabletop.moveSplitter(tabletop.height() - 130, 1)
    scale = tabletop.private.camera.scale
    ann.window.resize(700, 900)
    ann.rest()
    ann.key("F9")
    ann.rest()
    assert place(prompt).bottom() < place(ann.window.calls._invite).top()
    assert prompt.heightForWidth(prompt.width()) <= prompt.height()
    assert tabletop.private.camera.scale == pytest.approx(scale)


def test_the_first_hint_leaves_the_panel_in_sight(sit):
    window = sit("tichu", rules="on").window
    until(lambda: window.hints.text() == HINTS["invite"])
    assert not place(window.hints).intersects(place(window.side))


def test_a_large_picture_covers_no_seat(sit):
    ann = sit("hearts")
    ann.window.resize(1100, 560)
    ann.rest()
    ann.drag(ann.hand[0], (0, 0))
    ann.hover(ann.table[0])
    until(ann.window.preview.isVisible)
    assert not any(place(ann.window.preview).intersects(place(each)) for each in ann.tabletop.plates.values())


def test_a_large_picture_covers_no_seat_that_a_zoom_has_pushed_into_a_corner(sit):
    ann = sit("cards", seats=6)
    ann.window.side.hide()
    ann.window.resize(1280, 520)
    ann.rest()
    ann.drag("deck", (0, 90))
    ann.hover(ann.table[0])
    ann.key("F")
    ann.tabletop.common.zoom(2.5)
    ann.rest()
    ann.hover(ann.table[0])
    ann.window.preview.rest()
    assert ann.window.preview.isVisible()
    assert not any(place(ann.window.preview).intersects(place(each)) for each in ann.tabletop.plates.values())


def test_a_hint_goes_when_the_table_moves_from_under_it(sit):
    ann = sit("cards", all_seats=True)
    ann.hover("deck")
    until(ann.window.hints.isVisible)
    ann.key("+")
    assert not ann.window.hints.isVisible()


def test_a_question_at_a_free_table_covers_no_seat(sit):
    ann, bob = sit("cards", 2, seats=2)
    ann.key("Ctrl+S")
    banner = bob.window.findChild(Banner)
    until(banner.isVisible)
    assert not any(place(banner).intersects(place(each)) for each in bob.tabletop.plates.values())


def test_six_names_are_whole_above_the_score_sheet(sit):
    ann = sit("cards", seats=6)
    ann.key("F6")
    header = ann.window.panel.scores.horizontalHeader()
    metrics = header.fontMetrics()
    until(lambda: header.length() <= header.width())
    for seat in ann.channel.seats:
        text, width = header.model().headerData(seat - 1, header.orientation()), header.sectionSize(seat - 1)
        assert text.split() == ann.channel.seat_name(seat).split()
        assert metrics.size(0, text).width() < width
        assert metrics.elidedText(text, header.textElideMode(), width) == text


def test_no_two_places_for_mahjongs_tiles_overlap():
    game = package.load("mahjong").game(4, {})
    assert not game.upright, "upright tiles would not fit the rows at the sides"
    tiles = [
        affinity.rotate(box(x - 12.9, y - 17.4, x + 12.9, y + 17.4), grid.angle)
        for grid in game.grids
        if not grid.name.startswith("tops")  # A kong's fourth tile lies on its set.
        for x, y in grid.points.values()
    ]
    assert len(tiles) > 180 and not any(one.intersects(other) for one, other in combinations(tiles, 2))


def test_upright_tiles_keep_to_their_rows_and_are_never_upside_down(sit):
    ann = sit("mahjong", all_seats=True)
    scene = ann.tabletop.common.area
    for seat in ann.channel.seats:
        ann.channel.act_as(seat)
        ann.rest()
        [row] = [grid for grid in ann.channel.game.grids if grid.name == f"discards:{seat}"]
        ann.drag(ann.hand[0], tuple(row.points["2"]))
    ann.key("U")
    for seat in ann.channel.seats:
        ann.channel.act_as(seat)
        ann.rest()
        assert scene.upright and len(ann.table) == 4
        for tile in ann.table:
            angle = scene.pose_of(tile)[2]
            assert (angle - tile.angle) % 180 == 0 and (angle + scene.view_angle) % 360 != 180
