"""Card and tile games with their rules on, through real windows."""

import pytest
from PySide6.QtCore import QPoint, QRect

from pot.client.playing import kind_of, pieces_by_spot
from pot.engine.consent import Propose
from pot.engine.refereeing import Act
from pot.table.refereed.buttons import Amount
from pot.table.vote import Banner
from tests.table.dealing import Hurried, cards, make, play_out
from tests.table.sitter import press, until

SHORT = {
    "hearts": {"to": "one deal"},
    "bridge": {"boards": "1"},
    "big-two": {"length": "one deal"},
    "holdem": {"until": "one hand"},
    "tichu": {"to": "one deal", "pause": "4 seconds"},
    "mahjong": {"length": "one hand", "minimum": "0", "claims": "10"},
    "lora": {"game": "no-reds"},
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Hurried(tmp_path_factory.mktemp("cards") / "server") as served:
        yield served


def keen(sitter):
    """So that a deal is soon over: many cards before few, lone ones first, any claim, and only a low bid."""
    gestures, kinds = sitter.window.play.legal.all, sitter.channel.game.kinds
    place = {kind.key: number for number, kind in enumerate(kinds)}
    hand = [place[kind_of(sitter.view, card)] for card in sitter.hand]

    def worth(play):
        return len(play.kinds), -sum(max(0, 3 - abs(each - place[play.kinds[0]])) for each in hand)

    wanted = ("Mahjong", "1♥", "Pung", "Chow", "Bet", "Call", "Check")
    calls = [each for word in wanted for each in gestures if each.word.startswith(word)]
    return (
        calls[0] if calls else max((each for each in gestures if each.kinds), key=worth, default=gestures[0])
    )


@pytest.mark.parametrize("game", SHORT)
def test_a_short_match_is_clicked_to_its_end(sit, server, game):
    ann = sit(game, all_seats=True, rules="on", **SHORT[game])
    refusals = []
    ann.channel.refused.connect(refusals.append)

    play_out(server, [ann], keen)

    window, [line] = ann.window, ann.channel.mirror.tallies
    assert (window.sheet.headline.text(), refusals) == ("Game over", [])
    table = window.sheet.scores.table
    totals = [(side, 0) if len(line.points) > 4 else (0, side) for side in range(len(line.points))]
    assert [table.item(*cell).text() for cell in totals] == [f"{n:,}" for n in line.points]
    assert line.why in window.sheet.scores.why.text()
    assert window.result.isVisible() and not window.sheet.moves.isVisible()


def on_turn(sitters):
    return until(lambda: next((each for each in sitters if each.window.play.awaited), None))


def prompt(sitter):
    return sitter.window.calls.prompt.text()


def offered(sitter):
    return [each.text() for each in sitter.window.calls.buttons]


def test_the_first_deal_waits_for_the_players_with_the_invite_at_hand(sit):
    ann = sit("hearts", rules="on")
    wanted = []
    ann.window.copy_wanted.disconnect()
    ann.window.copy_wanted.connect(lambda: wanted.append(True))

    press(ann.window.calls, "Copy an invite")

    assert ann.window.sheet.headline.text() == "Waiting for 3 more players"
    assert wanted and not offered(ann) and not ann.tabletop.plates[1].to_play


def test_three_pass_and_play_a_trick_by_keyboard_by_drag_and_by_click(sit, server):
    players = ann, bob, cy = sit("hearts", 3, seats=3, rules="on")
    until(lambda: all(each.channel.mirror.log[-1].verb == "reset" for each in players))
    until(lambda: all(each.window.play.awaited for each in players))
    assert prompt(ann) == "Choose 3 cards to pass left."
    assert all(plate.to_play for plate in ann.tabletop.plates.values())
    ann.key("Right", "Return")
    assert offered(ann) == ["Pass left"]
    ann.key("Right", "Space", "Right", "Return")
    assert offered(ann) == ["Pass left"]
    ann.key("Return")
    until(lambda: 1 in bob.window.tags.labels and bob.window.tags.labels[1].text() == "Ready")
    for each in bob, cy:
        make(each, until(lambda each=each: each.window.play.legal.all)[0])
    server.hurry(lambda: any(each.window.play.legal.singles for each in players))

    leader = on_turn(players)
    [lowest] = cards(leader, ["2C"])
    assert {card.handle for card in leader.hand} - leader.tabletop.private.area.shaded == {lowest.handle}
    leader.click(next(card for card in leader.hand if card != lowest))
    leader.answered()
    assert leader.window.toast.text() == "Lead the 2♣."
    leader.drag(lowest, (0, 60))
    for _ in range(2):
        make(follower := on_turn(players), follower.window.play.legal.all[0])
    until(lambda: len(ann.table) == 3)
    server.hurry(lambda: ann.window.last_trick.trick)

    ann.key("L")
    assert ann.window.last_trick.isVisible() and not ann.table
    assert ann.window.last_trick.accessibleDescription().startswith(
        f"{ann.channel.game.seats[leader.channel.seat - 1].name}: {leader.name(lowest)}. "
    )


def test_a_selection_is_named_or_else_told_what_is_wrong_with_it(sit):
    ann = sit("big-two", all_seats=True, rules="on")
    on_turn([ann])
    [lowest] = cards(ann, ["3D"])
    ann.click(lowest)
    assert offered(ann) == ["Single 3♦"]

    others = {kind_of(ann.view, card)[:-1]: card for card in ann.hand}
    odd = [card for rank, card in others.items() if rank != "3"][:3]
    ann.click(odd[0])
    ann.click(odd[1])
    assert offered(ann) == ["Play"]
    press(ann.window.calls, "Play")
    ann.answered()
    assert (ann.window.toast.text(), len(ann.window.holding.selected)) == (
        "Those cards make no combination.",
        3,
    )
    ann.window.toast.clear()
    ann.tabletop.select(card.handle for card in ann.hand)
    until(lambda: prompt(ann) == "Those cards make no combination.")
    assert not ann.window.toast.text() and len(ann.hand) == 13


def test_a_raise_is_typed(sit):
    ann = sit("holdem", all_seats=True, seats=2, rules="on")
    on_turn([ann])
    [amount] = [each for each in ann.window.calls.findChildren(Amount) if each.isVisible()]

    ann.click(amount.field)
    ann.key("Ctrl+A", "1", "3", "7", "Return")

    assert ann.log[-1].endswith("raised to 137")


def test_bids_keep_their_places_and_partners_are_marked(sit):
    ann = sit("bridge", all_seats=True, rules="on")
    box = on_turn([ann]).window.calls.box
    places = [ann.at(each) for each in box.buttons]

    press(box, "6♠")
    until(lambda: "Double" in offered(ann))

    assert offered(ann) == ["6NT", "7♣", "7♦", "7♥", "7♠", "7NT", "Pass", "Double"]
    assert [ann.at(each) for each in box.buttons] == places and "6♠" in box.chart.accessibleName()
    partners = [seat for seat, plate in ann.tabletop.plates.items() if "Partner" in plate.accessibleName()]
    assert partners == [(ann.channel.seat + 1) % 4 + 1]


def test_a_time_for_claims_shows_only_to_those_who_have_one(sit, server):
    ann = sit("mahjong", all_seats=True, rules="on", claims="10")
    mirror, calls, shown = ann.channel.mirror, ann.window.calls, set()
    while len(shown) < 2 and not mirror.tallies:
        server.hurry(lambda: ann.window.play.awaited or mirror.tallies)
        make(ann, next(each for each in ann.window.play.legal.all if each.kinds))
        until(lambda: mirror.standing.until and set(mirror.standing.waiting) <= mirror.moves.keys())
        able = [seat for seat, moves in mirror.moves.items() if len(moves) > 1]
        assert calls.countdown.isVisible() == bool(offered(ann)) == bool(able)
        shown.add(bool(able))
        for _ in able:
            seat = ann.channel.seat
            assert seat in able
            press(calls, "Pass")
            until(lambda seat=seat: not mirror.moves.get(seat) and not ann.channel.unanswered)
        assert not (offered(ann) or calls.countdown.isVisible())
    assert shown == {True, False}


def box_of(sitter, widget):
    return QRect(widget.mapTo(sitter.window, QPoint()), widget.size())


def act(sitter, wanted):
    """Make the first such move of whoever is waited for, without the mouse."""
    play = on_turn([sitter]).window.play
    play.make(Act(next(filter(wanted, play.legal.all))))
    sitter.answered()


def test_the_board_lies_level_from_every_seat(sit, server):
    ann = sit("holdem", all_seats=True, seats=3, rules="on")
    for _ in range(3):
        act(ann, lambda each: each.word.startswith(("Call", "Check")))
    server.hurry(lambda: "board/flop 3" in pieces_by_spot(ann.view))
    on_turn([ann])  # The legal moves come after the flop, and turn the window to the seat that has them.
    rows = set()
    for seat in ann.channel.seats:
        ann.channel.act_as(seat)
        ann.rest()
        left, middle, right = (ann.at(pieces_by_spot(ann.view)[f"board/flop {n}"]) for n in (1, 2, 3))
        assert left.x() < middle.x() < right.x() and abs(left.y() - right.y()) <= 1
        rows.add(ann.tabletop.common.camera.angle)
    assert len(rows) == 3


def test_conceding_asks_first_and_the_chart_keeps_off_a_shown_hand(sit):
    players = sit("bridge", 4, rules="on")
    until(lambda: all(each.channel.mirror.log[-1].verb == "reset" for each in players))
    declarer = on_turn(players)
    for word in "1♣", "Pass", "Pass", "Pass", "":
        act(on_turn(players), lambda each, word=word: each.word == word)

    press(on_turn([declarer]).window.calls, "Concede the rest")
    declarer.agree("Cancel")
    press(declarer.window.calls, "Claim the rest")

    other = until(lambda: next((each for each in players if "Accept" in offered(each)), None))
    shown, chart = other.window.shown, other.window.calls.box
    assert shown.isVisible() and chart.isVisible()
    until(lambda: not box_of(other, shown).intersects(box_of(other, chart)))


def test_a_hint_and_a_vote_cover_no_seat_and_no_prompt(sit):
    ann, bob = sit("holdem", 2, seats=2, rules="on")
    until(lambda: bob.channel.mirror.log[-1].verb == "reset")
    assert ann.window.hints.isHidden()
    bob.hover(bob.hand[0])
    until(lambda: bob.window.hints.isVisible())
    hint = box_of(bob, bob.window.hints)
    ann.channel.ask(Propose("free"))
    banner = bob.window.findChild(Banner)
    until(banner.isVisible)

    for widget in bob.window.calls, *bob.tabletop.plates.values():
        assert not any(box_of(bob, widget).intersects(each) for each in (hint, box_of(bob, banner)))


def rigged_tichu(sit):
    """A table whose trade gives the Phoenix's holder the lead and two pairs, and another seat a bomb."""
    while True:
        ann = sit("tichu", all_seats=True, rules="on")
        for _ in range(4):
            act(ann, lambda each: each.word.startswith("Take"))
        held = {
            kind_of(ann.view, card): seat
            for seat in ann.channel.seats
            for card in ann.view.contents(f"hand:{seat}")
        }
        leader = held["phoenix"]
        ranks = [[key for key in held if key.startswith(f"{sign}-")] for sign in (*range(2, 11), *"JQKA")]
        pairs = [keys for keys in ranks if sum(held[key] == leader for key in keys) >= 2][:2]
        bombs = [
            (seat, keys)
            for keys in ranks
            for seat in ann.channel.seats
            if seat != leader and all([held[key] for key in keys].count(n) < 2 for n in {1, 2, 3, 4} - {seat})
        ]
        if len(pairs) == 2 and bombs:
            break
    bomber, bomb = bombs[0]
    house = ["phoenix", *(key for keys in pairs for key in [n for n in keys if held[n] == leader][:2])]
    homes = dict.fromkeys(bomb, bomber) | dict.fromkeys([*house, "mahjong"], leader)
    for _ in range(12):
        gifts = [each for each in on_turn([ann]).window.play.legal.all if each.kinds]
        needed = [each for each in gifts if each.target == f"pass:{homes.get(each.kinds[0])}"]
        act(ann, (needed or [each for each in gifts if each.kinds[0] not in homes]).__contains__)
    return ann, house, bomber


def test_the_phoenix_is_given_its_rank_and_a_bomb_falls_out_of_turn(sit, server):
    ann, house, bomber = rigged_tichu(sit)
    server.hurry(lambda: ann.window.play.awaited and len(ann.hand) == 14)
    ann.rest()
    order = [card.face for card in ann.tabletop.private.area.order()]
    assert order == sorted(order)

    for card in cards(ann, house):
        ann.click(card)
    low, high = (each for each in offered(ann) if each.startswith("Full house"))
    press(ann.window.calls, high)
    until(lambda: len(ann.table) == 5 and ann.window.play.awaited)
    assert low != high and high.removeprefix("Full house, ") in ann.log[-1]

    ann.channel.act_as(bomber)
    bomb = until(lambda: next((each for each in ann.window.play.legal.all if "omb" in each.word), None))
    make(ann, bomb)
    assert "bomb" in ann.log[-1]


def test_enter_plays_what_the_mouse_has_selected(sit):
    ann = sit("hearts", all_seats=True, rules="on")
    until(lambda: ann.window.play.awaited)
    ann.rest()
    for card in ann.hand[:3]:
        ann.click(card)
    ann.key("Return")
    assert ann.log[-1].startswith("South passed")
