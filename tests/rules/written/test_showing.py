"""How written rules look at a table: gestures, refusals, words and steps."""

from itertools import pairwise
from random import Random
from textwrap import dedent

import pytest

from pot.package import load
from pot.rules import Gesture, Laid, Line
from pot.rules.written.tracing import fired, reasons
from pot.runner.conformance import check

MANIFEST = """
format: 1
name: Trial
players: 2
written: rules.txt
pieces:
  cards:
    each: {rank: 1..3}
    key: "c{rank}"
    name: "card {rank}"
    count: 3
    in: deck
    back: {shape: rect, fill: green}
    face: {text: "{rank}"}
  stone: {size: 20, count: 4, in: tray, faces: [{shape: round, fill: red}, {shape: round, fill: blue}]}
  die: {die: true, size: 20, at: cup/die, faces: {each: {n: 1..2}, name: "{n}", text: "{n}"}}
grids:
  spots: {columns: 2, rows: 2, step: 90}
  cup: {points: {die: [0, -150]}}
containers:
  deck: {facing: down, at: [-150, 0]}
  pile: {facing: up, at: [150, 0]}
  tray: {at: [0, 150]}
"""
HOLDING = "setup\n  for each seat\n    for each n in 1 to 3\n"
HOLDING += "      move first(card in deck where card.rank = n) to hand\n"


class Game:
    def __init__(self, package):
        self.package, self.rules, self.rng = package, package.module(2, {}), Random(1)
        self.state = self.rules.start(self.rng)

    @property
    def seat(self):
        return self.rules.actors(self.state)[0]

    @property
    def gestures(self):
        actions = self.rules.actions(self.state, self.seat)
        found = {self.rules.gesture(self.state, self.seat, action): action for action in actions}
        assert len(found) == len(actions)
        return found

    def make(self, gesture):
        """Gives its notation, its line of the log, and its steps."""
        rules, given = self.rules, (self.state, self.seat, self.gestures[gesture])
        after = self.state = rules.apply(*given, self.rng)
        return rules.notation(*given), rules.tell(*given, after), rules.steps(*given, after)

    def why_not(self, gesture):
        return self.rules.why_not(self.rules.observe(self.state, self.seat), self.seat, gesture)


@pytest.fixture
def game(tmp_path):
    def written(text):
        (tmp_path / "package.yaml").write_text(MANIFEST)
        (tmp_path / "rules.txt").write_text(HOLDING + dedent(text))
        return Game(load(tmp_path))

    return written


def card(key, target="", word=""):
    return Gesture("hand:1", target, word, (key,))


def test_a_place_is_given_the_piece_that_goes_there_and_a_piece_its_place(game):
    played = game("""
        move Place
            choose spot in empty(spots)
            move top(tray) to spot
        move Lift
            choose spot in spots where spot.piece
            move top(spot) to tray
        move Turn
            choose spot in spots where spot.piece
            flip top(spot)
    """)

    assert played.make(Gesture("tray", "spots/a1")) == ("a1", "played a1", [])
    assert {Gesture("spots/a1", "tray"), Gesture("spots/a1")} < played.gestures.keys()
    played.make(Gesture("spots/a1"))
    assert played.rules.layout(played.state)["spots/a1"] == (Laid("stone", "#2"),)


def test_words_tell_apart_what_spots_cannot(game):
    played = game("""
        move Discard
            choose card in hand where card.rank < 3
            choose n in 1 to card.rank
            move card to pile
        move Swap
            choose 2 cards in hand where cards.rank > 1
            move cards to pile
        move Bid
            choose n in 0 to 1
        move Point at
            choose seat in others
    """)

    assert set(played.gestures) == {
        *(card("c1", "pile"), card("c2", "pile", "1"), card("c2", "pile", "2")),
        Gesture("hand:1", word="Swap", kinds=("c2", "c3")),
        *(Gesture(word=word) for word in ("Bid: 0", "Bid: 1", "Point at: Blue")),
    }
    assert played.rules.prompt(played.state, 1) == "Discard, swap, bid or point at."
    assert played.rules.prompt(played.state, 2) == ""


def test_a_refusal_is_that_of_the_line_in_the_way(game):
    played = game("""
        move Lay
            choose card in hand
            require card.rank < 3, or say "{card.name} is too high."
            choose spot in empty(spots), or say "Lay it on an empty spot."
            require spot.row = 1
            move card to spot
    """)

    assert played.why_not(card("c3", "spots/a1")) == "card 3 is too high."
    assert played.why_not(card("c1", "pile")) == "Lay it on an empty spot."
    assert played.why_not(card("c1", "spots/a2")) == "The rules require: spot.row = 1."


def test_a_click_on_the_die_is_told_why_it_may_not_be_rolled(game):
    played = game("""
        move Wait
        move Rest
            require no, or say "No resting."
        move Roll
            require no, or say "You have rolled enough."
            roll the die
    """)

    assert played.why_not(Gesture("cup/die")) == "You have rolled enough."


def test_a_piece_that_no_rule_mentions_is_met_with_its_owner_and_the_moves():
    played = Game(load("duel"))
    spots = played.rules.program.setting.places.numbers
    theirs = next(spot for spot in spots if spot.startswith("throne:2"))
    other, prompt = played.package.game().seats[1].name, played.rules.prompt(played.state, 1)

    assert "end the turn" in prompt.lower()
    assert played.why_not(Gesture(theirs, "graveyard:1")) == f"That is {other}'s. {prompt}"
    assert played.why_not(Gesture("deck:1", "hand:1")) == f"That is not a move now. {prompt}"


def test_a_card_is_named_only_once_all_see_it(game):
    played = game("""
        move Hide
            choose card in hand
            move card to deck
            keep the turn
        move Show
            choose card in hand
            move card to pile
    """)

    assert played.make(card("c1", "deck"))[:2] == ("a card", "played a card")
    assert played.make(card("c2", "pile"))[:2] == ("card 2", "played card 2")


def test_a_card_is_seen_to_leave_the_hand_before_its_copy_is_drawn(game):
    played = game("""
        move Cycle
            choose card in hand
            let rank = card.rank
            move card to pile
            move first(other in deck where other.rank = rank) to hand
    """)
    [step] = played.make(card("c1", "pile"))[2]

    assert (step.layout["hand:1"], step.layout["pile"]) == (("c2", "c3"), ("c1",))
    assert played.rules.layout(played.state)["hand:1"] == ("c1", "c2", "c3")


def test_no_roll_is_missed(game):
    played = game("move Roll\n  roll die\n  roll die\n")
    for _ in range(8):
        shown = [played.rules.layout(played.state)["cup/die"]]
        _, log, steps = played.make(Gesture("cup/die", word="Roll"))
        shown += [
            each["cup/die"] for each in (*(step.layout for step in steps), played.rules.layout(played.state))
        ]
        still = [getattr(die, "side", "") or "1" for [die] in shown[1:] if not getattr(die, "turn", 0)]

        assert log == f"rolled {', '.join(still)}"
        assert all(one != other for one, other in pairwise(shown))


def test_variables_and_scores_show_by_themselves(game):
    played = game("""
        variable pot = 5
        variable spare = 1, not shown
        variable gold_coins = 2 for each seat
        move Take
            raise gold_coins by pot
            say "Taken."
            score gold_coins for "Gold"
    """)
    _, log, [step] = played.make(Gesture(word="Take"))
    rules, state = played.rules, played.state

    assert (log, step.says, rules.status(state)) == ("chose “Take”", "Taken.", "Pot 5")
    assert rules.picture(state).badges == ("Gold coins 7", "Gold coins 2")
    assert rules.sheet(state) == [Line("Gold", (7, 2))]


def test_a_try_out_is_told_what_fired_and_what_is_refused(game):
    played = game("""
        move Discard
            choose card in hand
            move card to pile
        move Take
            require pile, or say "The pile is empty."
        when pile
            win
    """)
    found = [(each.sentence.text, *each[1:]) for each in reasons(played.rules, played.state, 1)]
    _, rules = fired(played.rules.program, played.state, 1, played.gestures[card("c1", "pile")], Random())

    assert found == [("move Discard", 3, 0, ""), ("move Take", 0, 10, "The pile is empty.")]
    assert [each.text for each in rules] == ["move Discard", "when pile"]


def test_odd_choices_conform(game):
    played = game("""
        variable made = 0
        move Lay
            choose spot in empty(spots)
            choose card in hand
            choose way in orthogonals
            move card to spot face down
        move Place
            choose spot in empty(spots)
            require tray
            let new = top(tray)
            move new to spot
            flip new
        move Clear
            choose 1 to 2 taken in spots where taken.piece
            for each piece in pieces(taken)
                move piece to tray
        move Give
            choose card in hand
            choose seat in others
            move card to seat.hand
        move Draw
            draw 1 from deck
        when a turn ends
            raise made by 1
        when made = 20
            tie
    """)

    assert check(played.package, games=3) == 60


def test_a_card_that_is_chosen_in_a_market_is_the_card_and_not_its_point(game):
    played = game("""
        move Buy a card
            choose card in spots
            require card.rank < 3, or say "{card.name} is too dear."
            move card to pile
            move first(other in deck where other.rank = 3) to first(empty(spots))
            log "bought {card}"
        move Stock up
            move first(card in deck where card.rank = 1) to first(empty(spots))
    """)
    played.make(Gesture(word="Stock up"))

    assert played.make(Gesture("spots/a1", "pile"))[:2] == ("Buy card 1", "bought card 1")
    assert played.why_not(Gesture("spots/a1", "pile")) == "card 3 is too dear."
