"""Two games that the language was not made for, in the words that first come to mind."""

from random import Random

import pytest

from pot.package import load
from pot.rules import Gesture
from pot.rules.written.wording import plain
from pot.runner.conformance import check

OH_HELL = """
format: 1
name: Oh hell
players: [3, 3..5]
written: rules.txt
pieces:
  cards: {set: french, except: jokers, in: deck}
containers:
  deck: {facing: down, at: [-45, 0]}
  turnup: {facing: up, at: [45, 0]}
  played: {per-seat: true, at: [0, 150], facing: up}
  tricks: {per-seat: true, at: [90, 150], facing: down}
"""
OH_HELL_RULES = """
variable size = 4
variable dealer = seat(players)
variable trumps = ""
variable led = ""
variable bid = 0 for each seat
variable won = 0 for each seat

define trick = pieces(each played)
define height(card) = position(card.rank, [2, 3, 4, 5, 6, 7, 8, 9, 10, "J", "Q", "K", "A"])
define strength(card) = height(card) + (200 if card.suit = trumps else 100 if card.suit = led else 0)

phase Bidding
    when the phase starts
        gather cards into deck
        shuffle deck
        deal size from deck to each hand
        draw 1 from deck to turnup
        set trumps to top(turnup).suit
        set each bid to 0
        set each won to 0
        give the turn to dealer's next

    move Bid
        choose number in 0 to size
        require me is not dealer or sum(each bid) + number != size
            or say "The bids may not add up."
        set bid to number
        if me is dealer
            begin phase Playing

phase Playing
    move Play a card
        choose card in hand
        require card.suit = led or no other in hand where other.suit = led, or say "Follow {led}."
        move card to played
        if led is empty
            set led to card.suit

    when count(trick) = players
        let best = highest(strength(card) for card in trick)
        let winner = best's owner
        say "{winner} takes the trick with {best}."
        move trick to winner's tricks
        raise winner's won by 1
        set led to ""
        give the turn to winner

    when every hand is empty
        score won + (10 if won = bid else 0) for "Deal of {size}"
        lower size by 1
        set dealer to dealer's next
        if size = 0
            end with scores total
        begin phase Bidding
"""
KALAH = """
format: 1
name: Kalah
players: 2
written: rules.txt
pieces:
  seed: {size: 12, outline: round, face: {shape: round, fill: brown}, count: 4, at: pits/a..f, per-seat: true}
grids:
  pits: {per-seat: true, columns: 6, step: 50, at: [0, 35]}
containers:
  store: {per-seat: true, at: [190, 0], size: [50, 110]}
"""
KALAH_RULES = """
define course = pits + store + the opponent's pits
define opposite(pit) = the opponent's pits[7 - position(pit, pits)]

move Sow
    choose pit in pits where pit is not empty, or say "Pick a pit of yours with seeds."
    let here = pit
    for each seed in pit
        set here to after(here, course)
        move seed to here
    if here is store
        keep the turn
    else if here in pits and count(here) = 1 and opposite(here) is not empty
        move here + opposite(here) to store

when pits are empty or the opponent's pits are empty
    for each seat
        move pits to store
    end with scores count(store)
"""


@pytest.fixture
def written(tmp_path):
    def package(manifest, rules):
        (tmp_path / "package.yaml").write_text(manifest)
        (tmp_path / "rules.txt").write_text(rules)
        return load(tmp_path)

    return package


@pytest.mark.parametrize("seats", [3, 5])
def test_oh_hell_is_four_bids_and_ten_cards_for_each_seat(written, seats):
    assert check(written(OH_HELL, OH_HELL_RULES), seats, games=1) == 14 * seats


def test_oh_hell_scores_every_trick_of_every_deal(written):
    rules, rng = written(OH_HELL, OH_HELL_RULES).module(3, {}), Random(1)
    state = rules.start(rng)
    while seats := rules.actors(state):
        state = rules.apply(state, seats[0], rng.choice(rules.actions(state, seats[0])), rng)

    assert [sum(each % 10 for each in line.points) for line in rules.sheet(state)] == [4, 3, 2, 1]


def test_kalah_conforms(written):
    assert check(written(KALAH, KALAH_RULES), games=1) > 10


def test_a_pit_is_sown_with_a_click_and_goes_by_its_name(written):
    rules, rng = written(KALAH, KALAH_RULES).module(2, {}), Random(1)
    state = rules.start(rng)
    third = rules.actions(state, 1)[2]
    after = rules.apply(state, 1, third, rng)

    assert rules.gesture(state, 1, third) == Gesture("pits:1/c")
    assert rules.tell(state, 1, third, after) == "played c"
    assert [len(rules.layout(after).get(f"pits:1/{pit}", ())) for pit in "abcdef"] == [4, 4, 0, 5, 5, 5]
    assert [*rules.actors(after)] == [1]


def test_kalah_reads_as_plain_words():
    words = " ".join(line for _, line in plain(KALAH_RULES))

    assert "what follows here in course" in words
    assert "the position of pit in pits" in words
