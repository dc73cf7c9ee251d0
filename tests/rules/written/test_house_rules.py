"""House rules, which forbid moves on a free table."""

from collections import Counter
from random import Random

import pytest

from pot.model import requests as r
from pot.model.game import COMMON
from pot.model.state import Refusal
from pot.rules.written.survey import Survey
from tests.homely import RULES, Home
from tests.randomplay import random_request

LIMIT = "Three in hand is the limit."


@pytest.fixture
def home():
    """South holds b4 and b1, West b3 and g4, North b2 and g3, and g2 is turned up."""
    home = Home()
    home.do("Deal")
    home.do("Turn one up")
    return home


def test_a_card_goes_to_the_discards_only_if_it_matches(home):
    assert home.refusal(r.Put([home["b4"].handle], "discards")) == "B4 does not match g2."
    home.do(r.Put([home["b2"].handle], "discards"), 3)
    home.do(r.Put([home["b4"].handle], "discards"))
    home.do(r.Put([home["chip"].handle], "discards"))


def test_several_cards_are_judged_one_after_another(home):
    assert (
        home.refusal(r.Put([home["b3"].handle, home["g4"].handle], "discards"), 2) == "B3 does not match g2."
    )
    assert (
        home.refusal(r.Put([home["g4"].handle, home["b3"].handle], "discards"), 2) == "B3 does not match g4."
    )


def test_no_other_request_gets_round_a_rule(home):
    home.do(r.Draw("deck", 2, COMMON, (0, 200), facing="up"))
    home.do(r.Group([home["g1"].handle, home["r4"].handle]))
    pile = home["g1"].place

    assert home.refusal(r.Draw(pile, 1, "discards")) == "R4 does not match g2."
    assert home.refusal(r.Pour(pile, "discards")) == "A card does not match g2."
    assert home.refusal(r.Draw("deck", 1, "discards")) == "A card does not match g2."
    assert home.refusal(r.Draw("deck", 2)) == home.refusal(r.Deal("deck", 2, [2])) == LIMIT
    assert home.refusal(r.Pour(pile, "hand:3")) == home.refusal(r.Draw("bank", 2)) == LIMIT
    home.do(r.Draw("deck"))
    assert home.refusal(r.Move([(home["chip"].handle, 0, 0)], "hand:1")) == LIMIT
    assert home.refusal(r.Put([home["b3"].handle], "hand:1"), 2) == LIMIT
    home.do(r.Move([(home["b4"].handle, 99, 0)]))
    home.do(r.Reset())


def test_a_piece_that_luck_picks_is_judged_unseen_so_that_no_refusal_foretells_it(home):
    """Both of North's would match."""
    assert home.refusal(r.Draw("hand:3", 1, "discards", pick="random"), 3) == "A card does not match g2."


def test_a_refill_is_no_move_from_the_discards_but_its_draws_count():
    home = Home(
        'forbid moving a card from discards, saying "Leave them."\nforbid drawing if count(hand) >= 3'
    )
    home.do(r.Draw("deck", 11, "discards"))

    assert home.refusal(r.Draw("discards")) == home.refusal(r.Gather("deck")) == "Leave them."
    assert home.refusal(r.Draw("deck", 4)) == "A house rule forbids drawing if count(hand) >= 3."
    home.do(r.Draw("deck", 3))


def test_a_rule_knows_the_points_of_a_board_wherever_that_is():
    home = Home(
        'forbid moving a man to squares unless target in neighbours(origin), saying "Not to {target}."'
    )
    home.do(r.Move([(home["board"].handle, 100, 100)]))
    man = home["man"]

    assert home.refusal(r.Move([(man.handle, man.x + 95, man.y)], snap=False)) == "Not to c1."
    home.do(r.Move([(man.handle, man.x + 50, man.y)]))
    home.do(r.Move([(home["chip"].handle, 150, 150)]))


def test_a_pile_is_on_the_point_where_it_lies():
    home = Home('forbid moving a piece to squares if count(target) >= 2, saying "{target} is full."')
    men = [each for each in home.table.contents(COMMON) if each.kind == home["man"].kind]
    home.do(r.Group([each.handle for each in men]))
    [pile] = home.table.piles

    assert home.refusal(r.Put([home["die"].handle], pile)) == "A1 is full."
    home = Home('forbid moving a piece from squares, saying "Stay."')
    assert home.refusal(r.Group([each.handle for each in men])) == "Stay."
    home.sitting.referee.house, house = None, home.sitting.referee.house
    home.do(r.Group([each.handle for each in men]))
    home.sitting.referee.house = house
    assert home.refusal(r.MovePile(next(iter(home.table.piles)), 0, 200)) == "Stay."


def test_a_rule_can_go_by_the_turn_marker_and_by_what_a_button_has_set():
    home = Home(
        "variable open = no\nbutton Open: set open to yes\nforbid drawing unless open and me = player"
    )
    home.do(r.PassTurn(2))
    home.refusal(r.Draw("deck"), 2)
    home.do("Open")
    home.refusal(r.Draw("deck"))
    home.do(r.Draw("deck"), 2)


def test_an_endless_rule_refuses_the_move_and_is_named():
    home = Home("forbid drawing if sum(sum(n * m for m in 1 to 900) * 0 for n in 1 to 900)")

    assert "failed, and nothing was changed: 'forbid drawing" in home.refusal(r.Draw("deck"))


def test_a_rule_looks_at_no_more_pieces_than_it_asks_about(home, monkeypatch):
    home.do(r.Draw("bank", 500, COMMON))
    home.do(r.Put([home["g4"].handle], "discards"), 2)
    looked = []
    for name in "token", "place_of":
        true = getattr(Survey, name)
        monkeypatch.setattr(Survey, name, lambda *given, true=true: looked.append(1) or true(*given))
    home.do(r.Put([home["b4"].handle], "discards"))
    home.do(r.Move([(home["die"].handle, 9, 9)]))
    home.do(r.Draw("deck"))
    home.do(r.Put([home["die"].handle], "hand:1"))

    assert 0 < len(looked) < 25


def test_no_random_request_brings_a_fourth_piece_into_a_hand_or_makes_a_rule_fail():
    nosy = (
        "forbid moving a piece if count(mine(squares)) + count(everything) + count(target) + piece.life < 0"
    )
    home, rng, refused = Home(f"{RULES}\n{nosy}"), Random(0), 0
    for _ in range(400):
        if len(home.table.stacks.get("deck", ())) == 12:
            home.do("Deal")
        seat, request = random_request(home.table, rng)
        if isinstance(entry := home.ask(request, seat), Refusal):
            assert "failed" not in entry.reason
            refused += entry.reason == LIMIT
        else:
            home.sitting.apply(entry)
        assert max(backs.total() for backs in [Counter(), *home.table.backs.values()]) <= 3, request
    assert refused > 3
