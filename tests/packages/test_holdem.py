from itertools import combinations
from random import Random

import pokerkit
import pytest
from msgspec.structs import replace

from pot.engine.referee import Referee, standing_in
from pot.model.chance import Chance
from pot.model.draft import Draft
from pot.model.notes import Tally
from pot.model.table import Table
from pot.rules import Gesture
from pot.rules.cards import each_of
from pot.rules.match import Progress
from pot.runner.conformance import check
from pot.runner.loading import variant
from pot_packages.holdem.dealer import Terms
from pot_packages.holdem.hand import CALL, DECK, FOLD, MUCK, SHOW, awards
from pot_packages.holdem.ranking import named, strength
from pot_packages.holdem.rules import Holdem

DEFAULTS = {name: option.choices[0] for name, option in Holdem.options.items()}


def cards(text):
    return DECK.set_of(text.split())


class Game:
    """Seat 1 has the button, unless `big` says otherwise."""

    def __init__(self, *stacks, holes=(), board="", big=0, seed=0, **options):
        self.rules, self.rng = Holdem(len(stacks), DEFAULTS | {"until": "one hand"} | options), Random(seed)
        terms = Terms(stacks, big or min(3, len(stacks)), 10)
        hand = self.rules.round(terms).start(self.rng)
        if holes:
            hand = replace(hand, holes=tuple(map(cards, holes)), board=tuple(map(cards, board.split())))
        self.state = Progress(terms, hand)

    @property
    def hand(self):
        return self.state.play

    @property
    def seat(self):
        return self.hand.waiting[0]

    @property
    def raises(self):
        return self.hand.betting.raises(self.seat)

    @property
    def line(self):
        return self.state.sheet[-1]

    def play(self, *actions):
        for action in actions:
            assert action in self.rules.actions(self.state, self.seat) or action in self.raises
            self.state = self.rules.apply(self.state, self.seat, action, self.rng)
        return self


@pytest.mark.parametrize(("seats", "options"), [(2, {"until": "10 hands"}), (3, {}), (8, {"chips": "200"})])
def test_it_conforms(seats, options):
    assert check("holdem", seats, options, games=2) > 3


@pytest.mark.parametrize(
    ("held", "name"),
    [
        ("AS 7D", "ace high"),
        ("6S 6D", "a pair of sixes"),
        ("6S 6D 9C 9D KS KD 2C", "two pairs, kings and nines"),
        ("7S 7D 7C KS 2D", "three sevens"),
        ("AS 2D 3C 4C 5H", "a straight to the five"),
        ("QS KD AC 2C 3H", "ace high"),
        ("2H 5H 9H JH QH 10S 8S", "a flush, queen high"),
        ("8S 8D 8C KS KD KC 2C", "a full house, kings over eights"),
        ("8S 8D 8C 8H KD KC KS", "four eights"),
        ("AH 2H 3H 4H 5H 6S", "a straight flush to the five"),
        ("10H JH QH KH AH", "a royal flush"),
    ],
)
def test_hands_are_named(held, name):
    assert named(strength(cards(held))) == name


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_only_before_the_flop():
    game = Game(100, 100)
    assert (game.hand.betting.bets, game.seat) == ((5, 10), 1)
    assert game.play(CALL).seat == 2
    assert (game.play(CALL).seat, game.hand.faced) == (2, 3)


def test_a_raise_is_at_least_the_last_one():
    game = Game(500, 500, 500)
    assert game.raises == range(20, 501)
    assert game.play(45).raises == range(80, 501)


def test_bots_get_a_few_sizes_and_players_a_slider():
    game = Game(500, 500, 500).play(30)
    gestures = [game.rules.gesture(game.state, 2, each) for each in game.rules.actions(game.state, 2)]
    assert [(each.word, each.amount, each.most) for each in gestures] == [
        ("Fold", 0, 0),
        ("Call", 25, 0),
        ("Raise to", 50, 500),
        ("Raise to", 65, 0),
        ("Raise to", 100, 0),
        ("All in", 500, 0),
    ]
    assert game.play(game.rules.sized(game.state, 2, 50, 77)).hand.betting.bets == (30, 77, 10)


def test_a_short_all_in_does_not_reopen_the_betting():
    game = Game(500, 130, 500).play(100, 130)
    assert game.raises == range(220, 501)
    assert game.rules.actions(game.play(CALL).state, 1) == [FOLD, CALL]
    assert "does not reopen" in game.rules.why_not(
        game.rules.observe(game.state, 1), 1, Gesture(word="All in")
    )


def test_short_all_ins_that_add_up_to_a_raise_reopen_it():
    assert Game(140, 190, 500, 500).play(100, 140, 190, CALL).raises == range(280, 501)


def test_one_who_checked_cannot_raise_an_all_in_of_less_than_a_bet():
    game = Game(500, 500, 14).play(CALL, CALL, CALL, CALL, 4)
    assert game.raises[0] == 14
    assert not game.play(CALL).raises


def test_a_short_big_blind_must_be_called_in_full():
    assert Game(100, 100, 3).hand.betting.to_call(1) == 10


def test_a_hand_that_the_blinds_leave_no_betting_in_is_still_seen():
    game = Game(4, 100, holes=["AS AD", "7C 2D"], board="KS 9D 5C 4H JH")
    assert game.rules.actions(game.state, 1) == () and game.play(SHOW).line.points == (4, -4)


def test_side_pots_go_to_the_best_of_those_who_paid_for_them():
    game = Game(50, 200, 120, holes=["AS AD", "QS QD", "KS KD"], board="2C 7D 9H JC 3S").play(50, 200, CALL)
    assert game.line.points == (100, -120, 20)
    assert game.line.why == (
        "{1} won the main pot of 150 with a pair of aces. {3} won the side pot of 140 with a pair of kings."
    )
    assert game.rules.picture(game.state).chart[1:] == (
        ("Main pot", "150", "{2}, {3}, {1}"),
        ("Side pot", "140", "{2}, {3}"),
    )


def test_odd_chips_go_one_each_from_the_buttons_left():
    holes = ["2C 3C", "2D 3D", "2H 3H", "4C 4D"]
    game = Game(*[100] * 4, holes=holes, board="10S JS QS KS AS", showdown="all show")
    game.play(CALL, CALL, CALL, CALL, 10, CALL, CALL, CALL, CALL, 10, FOLD, CALL, CALL, *[CALL] * 3)
    assert game.line.points == (6, 7, 7, -20)


def test_the_last_to_bet_shows_first_and_a_mucked_hand_stays_unseen():
    game = Game(100, 100, 100, holes=["AS QD", "7C 8D", "AD JC"], board="AC 9D 5S 3H 2H")
    game.play(*[CALL] * 9, CALL, 10, CALL, CALL)
    assert (game.hand.shown, game.seat) == ((3,), 1)
    assert game.play(SHOW).rules.prompt(game.state, 2) == "You have ace high. You are beaten."
    assert game.play(MUCK).line.why == "{1} won the pot of 60 with a pair of aces, by the queen."
    assert game.rules.observe(game.state, 1).state.play.holes == (cards("AS QD"), 0, cards("AD JC"))
    assert "7C" not in str(game.rules.layout(game.state))


def test_an_all_in_turns_up_the_hands_and_then_the_board_street_by_street():
    game = Game(100, 100, holes=["AS AD", "KS KD"], board="2C 7D 9H JC 3S").play(100)
    before = game.state
    assert [step.says for step in game.rules.steps(before, 2, CALL, game.play(CALL).state) if step.says] == [
        "{2} showed K♦ K♠; {1} showed A♦ A♠",
        "Flop: 2♣ 7♦ 9♥",
        "Turn: J♣",
        "River: 3♠",
        "Hand 1: {1} won the pot of 200 with a pair of aces. {2} is out.",
    ]


def test_the_score_sheet_does_not_spoil_an_all_in():
    chosen = variant("holdem", 2, {"until": "one hand"})
    table, referee, chance = Table(chosen.game), Referee(Holdem), Chance(b"key", 0)
    table.apply(referee.begin(table, chosen.rules.chosen, chance))

    def decide(seat, work, *details):
        work(draft := Draft(table, seat, Chance(b"key", 1)), *details)
        table.apply(draft.changes())
        return standing_in(table).status.partition(":")[0]

    decide(1, referee.act, Gesture(word="All in"), ())
    decide(2, referee.act, Gesture(word="Call"), ())
    while decide(2, referee.step) != "Hand 1":
        assert Tally.key_of(1) not in table.notes
    assert Tally.key_of(1) in table.notes


def test_a_busted_seat_is_skipped_and_nobody_posts_the_big_blind_twice_running():
    game = Game(20, 100, 100, holes=["7C 2D", "8C 3D", "AS AD"], board="KS 9D 5C 4H JH", until="one is left")
    game.play(20, FOLD, CALL)
    assert (game.hand.betting.bets, game.hand.holes[0], game.seat) == ((0, 10, 5), 0, 3)
    assert game.rules.picture(game.state).badges[0] == "Out"


def test_the_blinds_rise_and_a_set_number_of_hands_ends_the_match():
    game, blinds = Game(500, 500, until="10 hands", rising="every 5 hands"), []
    while game.hand.waiting:
        blinds.append(game.hand.betting.high)
        game.play(FOLD)
    assert blinds == [10] * 5 + [20] * 5


@pytest.mark.parametrize("seats", range(2, 9))
def test_a_match_ends_with_all_the_chips_in_one_stack(seats):
    rules, rng = variant("holdem", seats).rules, Random(seats)
    state = rules.start(rng)
    while waiting := rules.actors(state):
        assert sum(state.play.betting.stacks) + state.play.betting.pot == 1000 * seats
        state = rules.apply(state, waiting[0], rng.choice(rules.actions(state, waiting[0])), rng)
    assert sorted(rules.outcome(state)) == [-1000] * (seats - 1) + [1000 * (seats - 1)]


def written(*sets):
    keys = (DECK.keys[card].replace("10", "T") for each in sets for card in each_of(each))
    return "".join(key[0] + key[1].lower() for key in keys)


def test_hands_rank_as_in_pokerkit():
    rng, hands = Random(0), []
    # Narrow packs make the rare hands common.
    low = [card for card in range(52) if card % 13 in (0, 1, 2, 3, 4, 12)]
    for pack in range(52), range(26), low, low[:12]:
        for _ in range(100):
            held = sum(1 << card for card in rng.sample(pack, 7))
            hands.append((strength(held), pokerkit.StandardHighHand.from_game(written(held)).entry.index))
    assert len({ours[0] for ours, _ in hands}) == 9
    assert all((a < b, a == b) == (x < y, x == y) for (a, x), (b, y) in combinations(hands, 2))


def compare_with_pokerkit(seed):
    """Gives the number of pots. Stacks cover the blinds, as pokerkit lets a short big blind lower the bet."""
    rng, auto = Random(seed), pokerkit.Automation
    stacks = [rng.randint(11, rng.choice((40, 150, 900))) for _ in range(rng.randint(2, 8))]
    game = Game(*stacks, big=2 if len(stacks) > 2 else 1, seed=seed, showdown="all show")
    automations = auto.ANTE_POSTING, auto.BET_COLLECTION, auto.BLIND_OR_STRADDLE_POSTING
    peer = pokerkit.NoLimitTexasHoldem.create_state(automations, True, 0, (5, 10), 10, stacks, len(stacks))
    for hole in game.hand.holes:
        peer.deal_hole(written(hole))
    streets = [game.hand.board[:3], game.hand.board[3:4], game.hand.board[4:]]

    def deal_on():
        while peer.actor_index is None and (
            peer.can_burn_card("??") or peer.can_show_or_muck_hole_cards(True)
        ):
            if peer.can_show_or_muck_hole_cards(True):
                peer.show_or_muck_hole_cards(True)
            else:
                peer.burn_card("??")
                peer.deal_board(written(*streets.pop(0)))

    while game.hand.waiting:
        betting, seat, raises = game.hand.betting, game.seat, game.raises
        assert (seat - 1, betting.to_call(seat)) == (peer.actor_index, peer.checking_or_calling_amount)
        assert (betting.stacks, betting.bets) == (tuple(peer.stacks), tuple(peer.bets))
        assert (FOLD in game.rules.actions(game.state, seat)) == peer.can_fold()
        least, most = (
            peer.min_completion_betting_or_raising_to_amount,
            peer.max_completion_betting_or_raising_to_amount,
        )
        # To pokerkit, a round's first bet or raise reopens it even if that is a short all-in.
        if betting.reopened(seat) or peer.completion_betting_or_raising_amount >= 10:
            assert raises == (range(least, most + 1) if least else range(0))
        sizes = [raises[0], rng.choice(raises)] if raises else []
        action = rng.choice([*game.rules.actions(game.state, seat), *sizes, *[CALL] * 8])
        game.play(action)
        if action > 0:
            peer.complete_bet_or_raise_to(action)
        else:
            peer.fold() if action == FOLD else peer.check_or_call()
        deal_on()
    given = list(awards(game.hand))
    if len(game.hand.betting.live) > 1:
        pots = [(pot.chips, tuple(seat - 1 for seat in pot.seats)) for pot, _ in given]
        assert pots == [(pot.amount, pot.player_indices) for pot in peer.pots]
    while peer.status:
        for step in "kill_hand", "push_chips", "pull_chips":
            if getattr(peer, f"can_{step}")():
                getattr(peer, step)()
    # It joins pots that have the same winners, and gives all the odd chips to one of them.
    odd = sum(pot.chips % len(winners) for pot, winners in given)
    assert all(abs(a - b) <= odd * (odd > 1) for a, b in zip(game.line.points, peer.payoffs, strict=True))
    return len(given)


def test_betting_and_pots_agree_with_pokerkit():
    assert {compare_with_pokerkit(seed) for seed in range(60)} >= {1, 2, 3, 4}
