"""Which games have secrets, and the looks that would tell which private points are taken."""

from random import Random

import pytest

from pot.engine.referee import Referee
from pot.model.chance import Chance
from pot.model.decide import set_up
from pot.model.draft import Draft
from pot.rules import Gesture
from pot.rules.spots import Spots
from tests.rules.written.lab import PRIVATE, compiled, flaws, move, package
from tests.rules.written.test_other_games import KALAH, KALAH_RULES

AIM = "variable spot = nowhere\n" + move("choose berth in berths\nset spot to berth", "Aim")


@pytest.mark.parametrize(
    "rules",
    [
        AIM + move("require spot is empty"),
        AIM + move("require count(spot) = 1"),
        AIM + move("choose next_to in empty(neighbours(spot))"),
        AIM + move('require no, or say "{count(spot)}"'),
        AIM + "variable copy = spot\n" + move("require copy is empty"),
        "variable spot = first(opponent.berths) for each seat\n" + move("require spot is empty"),
        "variable spot = nowhere\n"
        + move("choose card in hand\nmove card to berths\nlet there = card.place\nset spot to there", "Moor")
        + move("require spot.right is empty"),
        move("require any p in everything where p.row = 2 and p.column = 2"),
        move("require first(berths) is empty", "Moor")
        + 'define able = can("Moor")\n'
        + move("require opponent.able"),
    ],
)
def test_a_move_cannot_ask_whether_a_private_point_is_taken(rules):
    assert "would give away" in str(flaws(rules, manifest=PRIVATE))


@pytest.mark.parametrize(
    "rules",
    [
        "variable spot = nowhere\n" + move("require spot is not empty\nchoose s in squares\nset spot to s"),
        AIM + move("if spot is empty: win"),
        move("choose berth in empty(berths)", "Moor") + move('require not can("Moor")'),
    ],
)
def test_other_looks_beside_a_private_grid_are_allowed(rules):
    assert flaws(rules, manifest=PRIVATE) == []


def test_a_card_in_a_hand_is_not_laid_on_its_private_grid():
    game = package(manifest=PRIVATE).rewritten(move("draw 1 from deck\nroll die\nkeep the turn"))
    table, referee = set_up(game.game(2), Chance(b"", 0)), Referee(game.module)
    table.apply(referee.begin(table, game.chosen({}), Chance(b"", 0)))
    referee.play(draft := Draft(table, 1, Chance(b"", 1)), (0,), Gesture())
    table.apply(draft.changes())

    assert [Spots(table.game).at("hand:1", each.x, each.y) for each in table.contents("hand:1")] == ["hand:1"]


def is_open(rules, manifest):
    program = compiled(rules, manifest=manifest)
    assert program.flaws == [] and program.start(Random())
    return program.setting.sight.open


def test_a_name_that_is_set_reaches_no_hand_that_the_rules_never_name():
    mixed = KALAH.replace("pieces:", "pieces:\n  gem: {at: 'pits:1/a'}")

    assert is_open(KALAH_RULES, mixed)
    assert not is_open(KALAH_RULES.replace("let here = pit", "let here = hand"), mixed)


def test_pieces_that_are_all_alike_hide_nothing_in_a_hand():
    rules = move("choose pit in pits\nmove pit to hand\nshuffle store")

    assert is_open(rules, KALAH)
    assert not is_open(rules, KALAH.replace("count: 4", "count: 4, marks: {age: 0}"))
    assert not is_open(rules, KALAH.replace("at: [0, 35]", "in: hand"))
