"""Buttons on a free table."""

import re
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from pot.engine import saving
from pot.engine.undoing import Undo
from pot.model import requests as r
from pot.model.game import COMMON
from pot.model.notes import Score, Turn, Variables
from pot.model.sight import view_of
from pot.model.state import Refusal, viewer_of
from pot.package import load
from tests.homely import Home, homely
from tests.randomplay import random_request


def one(*effects, head=""):
    return Home(head + "\nbutton Go\n" + "".join(f"    {each}\n" for each in effects))


def test_a_button_deals_and_the_cards_are_seen_to_come_from_the_deck():
    home = Home()
    changes = home.do("Deal").changes

    assert [home.keys(f"hand:{seat}") for seat in (1, 2, 3)] == ["b4 b1", "b3 g4", "b2 g3"]
    assert [origin for _, origin in view_of(home.table, changes, viewer_of(2)).came] == ["deck"] * 2
    assert home.said == "pressed “Deal”"


def test_a_button_whose_requirement_fails_is_refused_in_its_own_words():
    home = Home()
    home.do(r.Draw("deck", 7, COMMON))

    assert home.refusal("Deal") == "The deck has only 5."
    assert home.refusal("Dance") == "There is no button called 'Dance'."
    assert Home(package=load("chess")).refusal("Deal") == "This game has no buttons."


def test_a_requirement_sees_the_pressers_hand_and_the_log_only_what_all_see():
    home = Home()
    home.do("Deal")
    home.do(r.Draw("deck", 1, COMMON, (0, 200), facing="down"))
    home.do("Turn one up")
    assert home.said == "turned up g1"
    home.do("Turn one up")
    home.do("Boast")

    assert home.said == "South has a four. On the table: chip, die, a card. Discarded: a card, r4."
    assert home.refusal("Boast", 3) in {f"You have no four, only {x}." for x in ("b2, g3", "g3, b2")}


def test_a_new_round_takes_the_cards_from_hands_piles_and_the_felt_and_none_keeps_its_handle():
    home = one("gather cards into deck", "shuffle deck", "deal 4 from deck to each hand")
    home.do(r.Deal("deck", 2))
    home.do(r.Draw("deck", 4, COMMON, (0, 200)))
    home.do(r.Group([home[key].handle for key in ("g2", "g1", "r4")]))
    old = {piece.handle for piece in home.table.pieces.values() if len(home.game.kinds[piece.kind].key) == 2}
    entry = home.do("Go")

    assert home.keys(COMMON) == "board man man chip die" and not home.table.piles
    assert [len(home.table.loose[f"hand:{seat}"]) for seat in (1, 2, 3)] == [4, 4, 4]
    assert old.isdisjoint(home.table.handles) and entry.binding and entry.draw
    assert not view_of(home.table, entry.changes, viewer_of(1)).came


def test_a_shuffle_does_not_depend_on_how_the_deck_was_stacked():
    stacked, plain = Home(), Home()
    stacked.do(r.Draw("deck", 5, "discards"))
    for home in stacked, plain:
        home.do("New round")

    assert stacked.keys("deck") == plain.keys("deck") != Home().keys("deck")


def test_pieces_go_to_points_of_a_board_that_has_moved_to_the_felt_and_to_and_from_a_supply():
    home = one(
        "move top(first(point in squares where point.piece)) to last(empty(squares))",
        "move (piece in table where piece in chip) to bank",
        "draw 3 from bank to table",
        "draw 2 from deck to discards",
        "move top(discards) to the bottom of deck",
    )
    home.do(r.Move([(home["board"].handle, 100, 100)]))
    home.do("Go")
    spots = {(each.x, each.y) for each in home.table.contents(COMMON)}

    assert home.keys(COMMON) == "die board man man chip chip chip" and len(spots) == 6 and (150, 50) in spots
    assert home.keys("discards") == "b4" and home.keys("deck").startswith("b3 r1")


def test_variables_scores_marks_and_the_turn_last_between_presses_and_are_undone():
    head = "variable pot = 1\nvariable last = nobody\nvariable spot = deck"
    effects = (
        "set pot to pot * 2",
        "set last to me",
        "set spot to discards",
        "lower man.life by 1",
        "end the turn",
    )
    home = one(*effects, 'score total + pot + number(me) for "Round"', head=head)
    home.do("Go")
    home.do("Go", 2)
    notes = home.table.notes

    assert notes["variables"] == Variables({"pot": (4,), "last": (2,), "spot": ("discards",)})
    assert (notes["score:1:3"], notes["turn"], home["man"].marks) == (Score(1, 3, 12), Turn(3), {"life": 1})
    assert home.sitting.referee.house.shown(notes) == [
        ("pot", "4"),
        ("last", "West"),
        ("spot", "Discards"),
    ]
    saving.check(home.game, saving.saved(home.sitting, "", {}, 0))
    home.do(Undo())
    assert notes["variables"].values["pot"] == (2,) and "score:1:3" not in notes
    home.do(r.Reset())
    assert "variables" not in notes


def test_a_saved_value_that_does_not_fit_its_variable_is_passed_over():
    home = Home("variable last = me\nvariable pot = 5\nbutton Go\n    raise pot by 1")
    home.table.notes["variables"] = Variables({"last": (77,), "pot": ("many",), "gone": (1,)})
    home.do("Go")

    assert home.table.notes["variables"] == Variables({"last": (1,), "pot": (6,)})


def test_an_endless_button_is_stopped_and_named_with_the_table_as_it_was():
    assert "'button Go' does not come to an end" in one("while yes", "    let n = 1").refusal("Go")
    home = one("while yes", "    shuffle deck")
    changes = home.do("Go").changes

    assert not changes.pieces and "failed and changed nothing: 'button Go' does not come" in home.said


def test_hidden_pieces_are_rolled_shown_and_reset_but_their_marks_are_not_changed():
    home = one("roll pieces(hand)", "show top(deck) to next", "reset pieces(bag)")
    home.do(r.Put([home["die"].handle], "hand:1"))
    man = home.table.pieces[home["man"].number] = replace(home["man"], marks={"life": 9})
    home.do(r.Put([man.handle], "bag"))
    assert home.table.stacks["bag"][0].marks
    sides = {home.do("Go") and home["die"].side for _ in range(12)}

    assert sides == {0, 1, 2} and home["b4"].shown == 1 << 2 and not home.table.stacks["bag"][0].marks
    assert "not everybody can see" in one("set top(deck).life to 0").refusal("Go")


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("button Go\n    shuffle dek", "there is no name 'dek'"),
        ("button Go\n    require deck", "this button does nothing"),
        ("button Go\n    shuffle deck\n    require deck", "'require' comes first"),
        ("button Go\n    choose card in hand\n    move card to deck", "'choose' belongs in a move"),
        ("button Go: shuffle deck\nbutton go: shuffle deck", "there is a button called 'go' already"),
        ("to finish: win\nbutton Go: finish", "a button cannot use 'win'"),
        ('button Go: say "{top(deck).rank}"', "'rank' looks at hidden pieces"),
        ("button Go: move (card in hand where card.rank = 1) to deck", "only what everybody sees"),
        ("forbid drawing if top(deck).rank = 1", "only what the player sees"),
        ("forbid drawing if random(1 to 2) = 1", "luck cannot be used here"),
        ("setup: shuffle deck\nbutton Go: shuffle deck", "'setup' would never happen"),
        ("forbid shouting", "write this as 'forbid moving"),
    ],
)
def test_a_flaw_is_found_before_play(rules, cause):
    [flaw] = homely().check_rules(rules)
    assert cause in flaw.cause


def test_whatever_the_table_the_buttons_of_the_cards_leave_one_that_play_could_lead_to():
    home, rng = Home(package=load("cards")), Random(1)
    titles, pressed = [*home.sitting.referee.house.buttons], set()
    for _ in range(200):
        seat, request = random_request(home.table, rng)
        request = rng.choice(titles) if rng.random() < 0.3 else request
        if not isinstance(entry := home.ask(request, seat), Refusal):
            home.sitting.apply(entry)
            if request in titles:
                pressed.add(request)
                assert "failed" not in entry.changes.events[0].text
                saving.check(home.game, saving.saved(home.sitting, "", {}, 0))
    assert pressed == set(titles)


def test_the_manuals_examples_are_sound():
    manual = (Path(__file__).parents[3] / "docs" / "buttons.md").read_text(encoding="utf-8")
    examples = re.findall(r"```text\n([^`]+)```", manual)

    assert len(examples) == 3 and homely().check_rules("".join(examples)) == []
