from collections import Counter
from random import Random

import pyspiel
import pytest
from msgspec.structs import replace

from pot.rules import Gesture, Line
from pot.rules.cards import each_of
from pot.rules.match import Progress
from pot.runner.conformance import check
from pot.runner.loading import variant
from pot_packages.hearts.rules import DECK, HEARTS, JACK, PENALTIES, QUEEN
from tests.packages.playing import package

NO_PASS = 3, False


def hearts(seats=4, **options):
    return variant(
        package("hearts"), seats, {name.replace("_", "-"): each for name, each in options.items()}
    ).rules


def cards(keys):
    return DECK.set_of(keys.split())


class Ending:
    """A few cards each, played by their keys."""

    def __init__(self, *hands, **options):
        self.rules = hearts(**options)
        self.state = Progress(NO_PASS, self.rules.rules(NO_PASS).begin(tuple(map(cards, hands))))

    @property
    def seat(self):
        return self.rules.actors(self.state)[0]

    @property
    def legal(self):
        return " ".join(DECK.keys[card] for card in self.rules.actions(self.state, self.seat))

    @property
    def why_not(self):
        gesture = Gesture(f"hand:{self.seat}", kinds=("?",))
        return self.rules.why_not(self.rules.observe(self.state, self.seat), self.seat, gesture)

    def play(self, keys):
        for key in keys.split():
            assert key in self.legal.split()
            self.state = self.rules.apply(self.state, self.seat, DECK.numbers[key], Random(0))
        return self


def scored(won, sheet=(), **options):
    rules = hearts(**options)
    play = replace(rules.rules(NO_PASS).begin((DECK.all, 0, 0, 0)), won=won, waiting=())
    return rules.after(NO_PASS, play, tuple(Line("", points) for points in sheet))


def test_the_lowest_club_leads_and_the_first_trick_takes_no_points():
    hands = "3C 4C 5C", "2C AC 2H", "QS 3H 2D", "4H 5H 6H"
    game = Ending(*hands)
    assert (game.seat, game.legal, game.why_not) == (2, "2C", "Lead the 2♣.")
    assert (game.play("2C").legal, game.why_not) == ("2D", "No points may be played to the first trick.")
    assert game.play("2D").legal == "4H 5H 6H"
    assert Ending(*hands, first_trick="anything").play("2C").legal == "2D 3H QS"


@pytest.mark.parametrize(("breaking", "leads"), [("a heart", "4C"), ("a heart or the queen", "4C 2H")])
def test_a_heart_is_not_led_until_hearts_are_broken(breaking, leads):
    game = Ending("2C 3C 2D 3D", "AC KC 4C 2H", "4D 5D QS 3H", "6D 7D 8D 9D", breaking=breaking)
    assert (game.play("2C AC 4D 6D").legal, game.why_not) == ("4C KC", "Hearts have not been broken.")
    assert (game.play("KC QS 7D").legal, game.why_not) == ("3C", "You must follow suit.")
    assert game.play("3C").legal == leads


@pytest.mark.parametrize(
    ("options", "points"),
    [
        ({}, (26, 0, 26, 26)),
        ({"moon": "26 off"}, (0, -26, 0, 0)),
        ({"moon": "not allowed"}, (0, 26, 0, 0)),
        ({"jack": "-10"}, (16, 0, 26, 26)),
    ],
)
def test_shooting_the_moon(options, points):
    assert scored((JACK, PENALTIES, 0, 0), **options).line.points == points


def test_the_sheet_explains_each_score():
    line = scored((JACK, QUEEN | cards("2H"), 0, HEARTS - cards("2H")), jack="-10").line
    assert line == Line(
        "Deal 1", (-10, 14, 0, 12), "{1} took the J♦; {2} took 1 heart and the Q♠; {4} took 12 hearts."
    )


@pytest.mark.parametrize(
    ("so_far", "over"), [((86, 0, 9, 20), False), ((87, 0, 9, 20), True), ((87, 0, 13, 20), False)]
)
def test_the_game_ends_at_100_unless_the_lowest_are_tied(so_far, over):
    assert (scored((QUEEN, HEARTS, 0, 0), [so_far]).terms is None) == over


def test_cards_go_left_right_and_across_and_are_then_kept():
    rules, rng, ways = hearts(), Random(1), {}
    state = rules.start(rng)
    while len(ways) < 5:
        ways.setdefault(len(state.sheet), rules.status(state))
        seat = rules.actors(state)[0]
        state = rules.apply(state, seat, rng.choice(rules.actions(state, seat)), rng)
    assert [*ways.values()] == ["Passing left", "Passing right", "Passing across", "", "Passing left"]


@pytest.mark.parametrize(
    ("options", "theirs"),
    [
        ({"breaking": "a heart or the queen"}, {}),
        ({}, {"qs_breaks_hearts": False}),
        (
            {"jack": "-10", "first_trick": "anything"},
            {"qs_breaks_hearts": False, "jd_bonus": True, "no_pts_on_first_trick": False},
        ),
    ],
)
def test_random_deals_agree_with_open_spiel(options, theirs):
    rules, game, rng, moons = (
        hearts(to="one deal", **options),
        pyspiel.load_game("hearts", theirs),
        Random(0),
        0,
    )
    number = [card % 13 * 4 + card // 13 for card in range(52)]
    for deal in range(400):
        terms, peer = rules._deal(deal), game.new_initial_state()
        state = Progress(terms, rules.rules(terms).start(rng))
        peer.apply_action((1, 3, 2, 0)[deal % 4])
        for dealt in zip(*map(each_of, state.play.hands), strict=True):
            for card in dealt:
                peer.apply_action(number[card])
        while waiting := rules.actors(state):
            actions = rules.actions(state, seat := waiting[0])
            # A seat that grabs all it can makes for some moons.
            action = (
                max(actions, key=lambda card: card % 13)
                if seat == 1 and not state.terms[1]
                else rng.choice(actions)
            )
            assert peer.current_player() == seat - 1
            if not state.terms[1]:
                assert sorted(number[card] for card in actions) == peer.legal_actions()
            for card in each_of(action) if state.terms[1] else [action]:
                peer.apply_action(number[card])
            state = rules.apply(state, seat, action, rng)
        assert [26 + score for score in rules.outcome(state)] == peer.returns()
        moons += "moon" in state.sheet[0].why
    assert moons


def test_a_sample_keeps_voids_and_passed_cards_and_favours_no_card():
    rules, rng = hearts(), Random(3)
    state, voids = rules.start(rng), set()
    while state.terms[1] or len(state.play.done) < 4 or not voids:
        action = rng.choice(rules.actions(state, seat := rules.actors(state)[0]))
        if (
            not state.terms[1]
            and (trick := state.play.trick)
            and trick[0] // 13 != action // 13
            and seat != 1
        ):
            voids.add((seat, trick[0] // 13))
        state = rules.apply(state, seat, action, rng)
    passed, seen = state.play.given[0] & state.play.hands[1], rules.observe(state, 1)
    worlds = [rules.sample(seen, rng).play.hands for _ in range(2000)]

    assert passed and all(
        hands[1] & passed == passed and sum(hands) == sum(state.play.hands) for hands in worlds
    )
    assert not any(hands[seat - 1] & DECK.suits[suit] for hands in worlds for seat, suit in voids)
    held = Counter(card for hands in worlds for card in each_of(hands[2]))
    for suit in DECK.suits:
        times = [held[card] for card in each_of(suit & sum(state.play.hands[1:]) & ~passed)]
        assert not times or max(times) - min(times) < 130


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_it_conforms(seats):
    check(package("hearts"), seats, {"to": "50" if seats == 4 else "one deal"}, games=1)
