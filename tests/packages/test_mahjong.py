import re
from collections import Counter
from itertools import chain
from random import Random

import pytest
from mahjong.agari import Agari
from mahjong.shanten import Shanten
from msgspec.structs import replace

from pot.package import load
from pot.rules import Laid
from pot.rules.match import Progress
from pot.runner.conformance import check
from pot_packages.mahjong.faan import Win, count
from pot_packages.mahjong.hand import PASS, WIN, Hand, Move, dealt
from pot_packages.mahjong.play import Terms, unseen_in
from pot_packages.mahjong.rules import POINTS, Mahjong
from pot_packages.mahjong.shapes import distance, is_complete, waits
from pot_packages.mahjong.tiles import ALL, FLOWER, KEYS, NO_TILE, ORPHANS, Meld, without

DEFAULTS = {name: option.choices[0] for name, option in Mahjong.options.items()}
JUNK = "147d 258b 369c 1234h"


def tiles(text):
    """Dots, bamboo and characters; honours are the winds and then the dragons; flowers and then seasons."""
    firsts = {"d": 0, "b": 9, "c": 18, "h": 27, "f": 34}
    return tuple(firsts[word[-1]] + int(rank) - 1 for word in text.split() for rank in word[:-1])


def tile(text):
    return tiles(text)[0]


def held(text):
    return tuple(sorted(tiles(text)))


class Game:
    """Seat 1 deals, and has just drawn the last of its tiles. It is not the first turn."""

    def __init__(self, first, second=JUNK, third=JUNK, fourth=JUNK, wall="567h", melds=(), **options):
        self.rules = Mahjong(4, DEFAULTS | {"minimum": "0", "length": "one hand"} | options)
        hands, melds = tuple(map(held, (first, second, third, fourth))), (melds, (), (), ())
        hand = Hand((1,), 1, tiles(wall), hands, melds, discards=((), (), (), (0,)), drawn=tiles(first)[-1])
        self.state = Progress(Terms(1, 0), hand)

    @property
    def hand(self):
        return self.state.play

    @property
    def line(self):
        return self.state.sheet[-1]

    def words(self, seat):
        moves = self.rules.actions(self.state, seat)
        return [word for move in moves if (word := self.rules.gesture(self.state, seat, move).word)]

    def play(self, word, text=""):
        return self._apply(self.hand.turn, Move(word, tile(text) if text else NO_TILE))

    def claim(self, words=None):
        for seat in self.hand.waiting:
            moves = dict(zip(self.words(seat), self.rules.actions(self.state, seat), strict=True))
            self._apply(seat, moves[(words or {}).get(seat, "Pass")])
        return self

    def _apply(self, seat, move):
        assert move in self.rules.actions(self.state, seat)
        self.state = self.rules.apply(self.state, seat, move, Random(0))
        return self


def test_it_conforms():
    assert check("mahjong", options={"length": "one hand", "minimum": "0"}, games=1) > 100


def test_the_rules_have_the_packages_144_tiles():
    game = load("mahjong").game()
    assert Counter(game.kinds[start.kind].key for start in game.starts) == Counter(KEYS[each] for each in ALL)


def test_flowers_are_replaced_from_the_far_end_in_the_deal_and_after():
    hand = dealt((*tiles("12f"), *ALL[:60], *tiles("9c 3f 8c")), dealer=2)
    assert [len(each) for each in hand.held] == [13, 14, 13, 13]
    assert (hand.flowers[1], hand.held[1][-2:]) == (tiles("123f"), tiles("89c"))
    game = Game(f"{JUNK} 5h", wall="5f 1d 2d").play("discard", "5h").claim()
    assert (game.hand.flowers[1], game.hand.drawn, game.hand.wall) == (tiles("5f"), tile("2d"), tiles("1d"))


def test_only_the_next_player_may_chow_and_runs_stay_in_their_suit():
    runs = "89d 2356b 1234567h"
    game = Game(f"{JUNK} 4b", runs, runs).play("discard", "4b")
    assert (game.words(2), game.words(3)) == (["Pass", "Chow 2 3 4", "Chow 3 4 5", "Chow 4 5 6"], ["Pass"])
    assert Game(f"{JUNK} 1b", runs).play("discard", "1b").words(2) == ["Pass", "Chow 1 2 3"]


@pytest.mark.parametrize(
    ("claims", "taker"),
    [({2: "Chow 3 4 5"}, 2), ({2: "Chow 3 4 5", 3: "Pung"}, 3), ({3: "Pung", 4: "Mahjong"}, 4)],
)
def test_a_win_comes_before_a_pung_and_a_pung_before_a_chow(claims, taker):
    game = Game(f"{JUNK} 5d", "34d 258b 369c 12345h", "55d 258b 369c 12345h", "46d 123789b 123c 77h")
    game.play("discard", "5d").claim(claims)
    assert (game.hand.winner or game.hand.turn, any(game.hand.discards[:3])) == (taker, False)


def test_of_two_winners_the_next_in_turn_has_the_tile():
    ready = "46d 123789b 123c 77h"
    assert (
        Game(f"{JUNK} 5d", JUNK, ready, ready)
        .play("discard", "5d")
        .claim({3: "Mahjong", 4: "Mahjong"})
        .hand.winner
        == 3
    )


def test_the_window_is_the_same_whoever_can_claim_and_answers_are_secret():
    games = [
        Game(f"{JUNK} 5d", each, claims="6").play("discard", "5d") for each in (JUNK, "55d 258b 369c 12345h")
    ]
    assert {(game.rules.window(game.state), game.hand.waiting) for game in games} == {(6, (2, 3, 4))}
    games[0]._apply(2, PASS)
    games[1]._apply(2, Move("pung", tile("5d")))
    assert games[0].rules.observe(games[0].state, 3) == games[1].rules.observe(games[1].state, 3)


def test_a_claimed_kong_takes_a_replacement_and_a_claimed_pung_allows_only_a_discard():
    def game():
        return Game(f"{JUNK} 5d", JUNK, "555d 1111b 123456c").play("discard", "5d")

    kong = game().claim({3: "Kong"})
    assert (kong.hand.drawn, kong.words(3)) == (tile("7h"), ["Kong: 1 of bamboo"])
    assert game().claim({3: "Pung"}).words(3) == []


def test_a_concealed_kong_lies_face_down_under_its_fourth_tile():
    game = Game("5555d 123789b 123c 7h").play("kong", "5d").claim()
    laid = game.rules.layout(game.state)
    assert (laid["melds:1"], laid["tops:1/1"]) == ((Laid("dots-5", "back"),) * 3, (Laid("dots-5", turn=90),))
    assert "Concealed hand (1), Kong's replacement (1)" in game.play("win").line.why


def test_a_tile_added_to_a_pung_can_be_robbed():
    def game():
        pung = Meld("pung", tile("5d"), 2)
        return Game("123789b 123c 6h 5d", "46d 123789b 123c 77h", melds=(pung,)).play("kong", "5d")

    assert game().words(2) == ["Pass", "Mahjong"]
    assert game().claim().hand.melds[0] == (Meld("kong", tile("5d"), 2),)
    robbed = game().claim({2: "Mahjong"})
    assert "Robbing a kong (1)" in robbed.line.why and robbed.line.points == (-32, 64, -16, -16)


def test_only_thirteen_orphans_rob_a_concealed_kong():
    game = Game("1111d 258b 369c 1234h", "23d 123789b 123c 77h", "99d 19b 19c 1234567h").play("kong", "1d")
    assert (game.words(2), game.words(3)) == (["Pass"], ["Pass", "Mahjong"])


def test_the_last_discard_can_only_win_and_then_the_hand_is_drawn():
    game = Game(f"{JUNK} 5d", "34555d 258b 12345h", "46d 123789b 123c 77h", wall="").play("discard", "5d")
    assert (game.words(2), game.words(3)) == (["Pass"], ["Pass", "Mahjong"])
    assert game.claim().rules.outcome(game.state) == (0, 0, 0, 0)


def test_a_hand_below_the_minimum_cannot_win_and_is_told_why():
    game = Game(f"{JUNK} 5d", JUNK, "46d 111789b 123c 77h", minimum="3").play("discard", "5d")
    assert game.words(3) == ["Pass"]
    assert game.rules.prompt(game.state, 3) == "Your hand is complete, but has only 2 faan of the 3 needed."


CLAIMED = (Meld("chow", 0, 2),)


@pytest.mark.parametrize(
    ("text", "facts", "expected"),
    [
        ("222b 345c 678c 99b", {}, {}),
        ("234b 345c 678c 99b", {}, {"All chows": 1}),
        ("456789d 333h 44h", {}, {"One suit with honours": 3}),
        ("456789d 555d 99d", {}, {"One suit only": 7}),
        ("555h 666h 123b 99c", {}, {"Red dragon": 1, "Green dragon": 1}),
        ("555h 666h 123b 77h", {}, {"Small dragons": 5}),
        ("555h 666h 777h 11b", {}, {"Great dragons": 8}),
        ("111h 222h 333h 44h", {}, {"Small winds": 6, "One suit with honours": 3}),
        ("111h 123456b 99c", {}, {"Seat wind": 1, "Prevailing wind": 1}),
        ("222h 123456b 99c", {"prevailing": 1}, {"Prevailing wind": 1}),
        ("222b 345678c 99b", {"flowers": ()}, {"No flowers": 1}),
        ("222b 345678c 99b", {"flowers": tiles("12345f")}, {"All four flowers": 2, "Own season": 1}),
        ("222b 345678c 99b", {"self_drawn": True, "wall_empty": True}, {"Self-drawn": 1, "Last tile": 1}),
        ("222b 345678c 99b", {"kongs": 2}, {"Kong upon kong": 8}),
        ("111222333b 99c", {"melds": (Meld("pung", 4, 2),)}, {"All pungs": 3}),
        ("111222333b 99c", {}, {"All chows": 1}),
        (
            "111b 999c 333h 44h",
            {"melds": (Meld("pung", 0, 2),)},
            {"All pungs": 3, "Ones, nines and honours": 1},
        ),
        ("1155d 2299b 33c 1177h", {"melds": ()}, {"Seven pairs": 4, "Concealed hand": 1}),
        ("19d 19b 19c 12345677h", {"melds": ()}, {"Thirteen orphans": 13}),
        ("11123456789995b", {"melds": ()}, {"Nine gates": 13}),
        ("222333444h 55d", {"melds": (Meld("pung", 27, 2),)}, {"Great winds": 13}),
        ("222333555h 66h", {"melds": (Meld("pung", 27, 2),)}, {"All honours": 13}),
        ("111999b 111c 99c", {"melds": (Meld("pung", 0, 2),)}, {"All ones and nines": 13}),
        ("55c", {"melds": tuple(Meld("kong", each, 2) for each in range(4))}, {"Four kongs": 13}),
        ("222d 444b 666888c 99b", {"melds": ()}, {"Four concealed pungs": 13}),
        ("99b 222d 444b 666888c", {"melds": ()}, {"All pungs": 3, "Concealed hand": 1}),
        ("123d 222b 345678c 99b", {"melds": (), "first": True}, {"Earthly hand": 13}),
        ("123d 222b 345678c 99b", {"melds": (), "first": True, "self_drawn": True}, {"Heavenly hand": 13}),
    ],
)
def test_faan(text, facts, expected):
    win = Win(held(text), tiles(text)[-1], CLAIMED, flowers=tiles("2f"))._replace(**facts)
    assert dict(count(win, 13, seven_pairs=True)) == expected


@pytest.mark.parametrize(("pays", "points"), [("half", (-16, -8, 32, -8)), ("all", (-32, 0, 32, 0))])
def test_the_discarder_pays_more(pays, points):
    game = Game(f"{JUNK} 5d", JUNK, "46d 123789b 123c 77h", discarder=pays).play("discard", "5d")
    assert game.claim({3: "Mahjong"}).line.points == points


def test_everyone_pays_for_a_self_drawn_win_and_the_sheet_says_why():
    line = Game("123456789d 234d 55d", limit="8").play("win").line
    assert line.points == (384, -128, -128, -128)
    assert line.why == (
        "{1} drew the 5 of dots. All chows (1), One suit only (7), No flowers (1), Self-drawn (1), "
        "Concealed hand (1): 11 faan, held to the limit of 8. {2} pays 128, {3} pays 128, {4} pays 128."
    )


def test_the_aid_has_the_payments():
    package = load("mahjong")
    assert tuple(map(int, re.findall(rb"(?m)^\| \d+ \| (\d+) \|", package.files["faan.md"]))) == POINTS


@pytest.mark.parametrize(
    ("stays", "terms", "won", "then"),
    [
        ("after a win", (1, 0), True, (1, 0)),
        ("after a win", (1, 0), False, (2, 0)),
        ("after a win or a draw", (1, 0), False, (1, 0)),
        ("after a win or a draw", (4, 0), True, (1, 1)),
        ("never", (1, 0), True, (2, 0)),
        ("never", (4, 1), True, None),
    ],
)
def test_the_deal_and_the_wind_move_on(stays, terms, won, then):
    game = Game("123456789d 234d 55d", stays=stays, length="two rounds")
    assert game.rules.after(Terms(*terms), replace(game.hand, winner=int(won)), ()).terms == then


def test_by_default_a_drawn_hand_is_dealt_again_but_the_third_in_a_row_is_not():
    game, sheet, dealers = Game(JUNK, length="the East round"), (), [1]
    for _ in range(4):
        terms, _, line = game.rules.after(Terms(dealers[-1], 0), game.hand, sheet)
        sheet, dealers = (*sheet, line), [*dealers, terms.dealer]
    assert dealers == [1, 1, 1, 2, 2]


def near_complete(rng):
    """Sets and a pair, often of one suit, or a special hand; and perhaps one or two tiles astray."""
    while True:
        pack = rng.choice((range(34), range(34), range(9), range(5, 14), range(24, 34)))
        hand = [rng.choice(pack)] * 2
        for low in rng.choices(pack, k=rng.choice((1, 2, 3, 4, 4, 4, 4))):
            hand += rng.choice(([low] * 3, [low, low + 1, low + 2]))
        hand = rng.choice([hand] * 8 + [[*ORPHANS, rng.choice([*ORPHANS])], rng.choices(pack, k=7) * 2])
        for _ in range(rng.choice((0, 0, 1, 2))):
            hand[rng.randrange(len(hand))] = rng.choice(pack)
        if max(hand) < FLOWER and max(Counter(hand).values()) <= 4:
            return tuple(sorted(hand))


def counts(hand):
    return [hand.count(each) for each in range(34)]


def test_complete_hands_agree_with_the_mahjong_library():
    rng, found = Random(0), Counter()
    for _ in range(5000):
        hand = near_complete(rng)
        found[complete := is_complete(hand, seven_pairs=True)] += 1
        assert complete == Agari.is_agari(counts(hand)), hand
    assert min(found[True], found[False]) > 1000


def test_the_distance_to_a_win_agrees_with_the_mahjong_library():
    rng = Random(0)
    for _ in range(300):
        hand = rng.choice((near_complete(rng), tuple(sorted(rng.sample(ALL[:136], 14)))))
        # The library knows that nobody can wait for a fifth tile.
        if max(counts(hand)) < 4:
            assert distance(hand) == Shanten.calculate_shanten_for_regular_hand(counts(hand)) + 1, hand


def test_nine_gates_wait_for_all_nine():
    assert waits(held("1112345678999b")) == tiles("123456789b")


def test_players_who_try_to_win_finish_a_round_with_every_tile_accounted_for():
    rules, rng = Mahjong(4, DEFAULTS | {"minimum": "0", "stays": "never"}), Random(1)
    state = rules.start(rng)
    while waiting := rules.actors(state):
        moves, hand = rules.actions(state, seat := waiting[0]), state.play
        assert unseen_in(hand) == tuple(sorted(hand.wall))
        if WIN in moves or moves[-1].word != "discard":
            move = moves[-1]
        else:
            move = min(moves, key=lambda move: distance(without(hand.held[seat - 1], [move.tile])))
            world = rules.sample(rules.observe(state, seat % 4 + 1), rng).play
            assert unseen_in(world) == tuple(sorted(world.wall)) and max(chain(*world.held)) < FLOWER
        state = rules.apply(state, seat, move, rng)
    assert [line.title for line in state.sheet] == ["East 1", "East 2", "East 3", "East 4"]
    assert sum(rules.outcome(state)) == 0 < max(rules.outcome(state))
