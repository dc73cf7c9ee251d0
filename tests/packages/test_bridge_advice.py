"""How bots bid and play bridge. Hands are written from spades to clubs."""

from random import Random

import pytest

from pot.bots import Advice, Budget, Turn
from pot.runner.bots import advice_of, make_bot
from pot.runner.games import Player, play_game
from pot.runner.loading import variant
from pot_packages.bridge.auction import is_over, legal_calls
from pot_packages.bridge.claims import can_take
from pot_packages.bridge.laws import CALLS, DECK, DOUBLE, NO_TRUMPS, PASS
from pot_packages.bridge.leads import opening_lead
from pot_packages.bridge.meanings import HEARTS, SPADES, Shown
from pot_packages.bridge.play import ACCEPT, CLAIM, DISPUTE
from pot_packages.bridge.system import call_for
from tests.packages.playing import package
from tests.packages.test_bridge import EAST, FOUR_SPADES, SOUTH, WEST, Game

WORDS = CALLS | {PASS: "-", DOUBLE: "X"}
NUMBERS = {word: call for call, word in WORDS.items()}
BRIDGE = variant(package("bridge"), 4, {"boards": "1"})


def hand(text):
    suits = zip("SHDC", text.split("."), strict=True)
    return DECK.set_of(rank.replace("T", "10") + suit for suit, ranks in suits for rank in ranks)


def choice(game, seat, name="default"):
    rules = BRIDGE.rules
    turn = Turn(seat, rules.observe(game.state, seat), rules.actions(game.state, seat), Budget(iterations=20))
    return make_bot(name, BRIDGE, Random(0)).choose(turn)


@pytest.mark.parametrize(
    ("cards", "auction", "call"),
    [
        ("KJ4.Q83.K972.J54", "", "-"),
        ("AKJ74.KQ932.4.65", "", "1♠"),
        ("AK74.KQ93.J42.65", "", "1♦"),
        ("KQJ974.83.972.54", "", "2♠"),
        ("AKQJ4.AKQ3.A2.54", "", "2♣"),
        ("K84.Q83.K9742.54", "1♠ -", "2♠"),
        ("KJ84.Q83.K974.54", "1♥ -", "2♥"),
        ("KJ84.Q983.K74.54", "1♣ -", "1♥"),
        ("84.KQ83.K974.J54", "1♣ 1♠", "X"),
        ("AQ4.KJ3.AQ974.K4", "1♦ - 1♠ -", "2NT"),
        ("AQJ84.83.K974.54", "1♦", "1♠"),
        ("AQ84.KJ83.4.K954", "1♦", "X"),
        ("9742.83.8642.754", "1♦ X -", "1♠"),
        ("AQ4.KJ3.AQ74.954", "1♦", "1NT"),
        ("K84.Q83.K9742.54", "1♣ 1♠ -", "2♠"),
    ],
)
def test_a_call(cards, auction, call):
    assert WORDS[call_for(hand(cards), tuple(NUMBERS[word] for word in auction.split()))] == call


@pytest.mark.parametrize(
    ("opener", "responder", "auction"),
    [
        ("AQ84.KJ3.AQ7.954", "KJ93.Q4.K962.Q73", "1NT 2♣ 2♠ 4♠"),
        ("AQ84.KJ3.AQ7.954", "93.Q9842.962.873", "1NT 2♦ 2♥"),
        ("AQ84.KJ3.AQ7.954", "K3.AQ842.962.Q73", "1NT 2♦ 2♥ 3NT 4♥"),
        ("AQ84.KJ3.AQ7.954", "KJ3.AQ4.KJ62.AJ3", "1NT 6NT"),
        ("AJ854.AQ.A.AT732", "K962.JT3.982.KJ4", "1♠ 2♠ 4♠"),
        ("KJ7653.K.AT32.85", "AT2.AQ7654.Q.AK6", "1♠ 2♥ 2♠ 4NT 5♦ 6♠"),
    ],
)
def test_a_pair_finds_its_contract(opener, responder, auction):
    calls = ()
    while not is_over(calls):
        calls += (
            PASS if len(calls) % 2 else call_for(hand((opener, responder)[len(calls) // 2 % 2]), calls),
        )
    assert " ".join(WORDS[call] for call in calls if call != PASS) == auction


def test_any_auction_gets_a_legal_call():
    rules, dice = BRIDGE.rules, Random(0)
    for _ in range(150):
        hands, calls = rules.start(dice).play.hands, ()
        while not is_over(calls):
            call, legal = call_for(hands[len(calls) % 4], calls), legal_calls(calls)
            assert call in legal
            calls += (dice.choice(legal[:8]) if dice.random() < 0.3 else call,)


@pytest.mark.parametrize(
    ("cards", "trumps", "lead"),
    [
        ("K9742.83.Q74.954", NO_TRUMPS, "4S"),
        ("QJT42.83.K74.954", NO_TRUMPS, "QS"),
        ("A9742.83.KQ4.954", HEARTS, "KD"),
        ("A9742.832.4.J954", HEARTS, "4D"),
    ],
)
def test_an_opening_lead(cards, trumps, lead):
    assert DECK.keys[opening_lead(hand(cards), trumps, Shown(), [0] * 4)] == lead


@pytest.mark.parametrize(("left", "right", "tricks"), [("K2...", "43...", 1), ("43...", "K2...", 2)])
def test_a_claim_stands_only_if_the_finesse_works(left, right, tricks):
    hands = [hand(each) for each in ("AQ...", left, "65...", right)]
    assert can_take(hands, 2, [], DECK.suits[SPADES], 0, tricks)
    assert not can_take(hands, 2, [], DECK.suits[SPADES], 0, tricks + 1)


@pytest.mark.parametrize(("tricks", "answer"), [(13, DISPUTE), (7, ACCEPT), (0, ACCEPT)])
def test_a_defender_answers_a_claim_by_the_cards(tricks, answer):
    game = Game(FOUR_SPADES + " AD")
    game.act(SOUTH, CLAIM + tricks)
    assert choice(game, WEST) == answer


def test_a_defender_does_not_let_partner_concede_sure_tricks():
    game = Game(FOUR_SPADES + " AD")
    game.play("8D 5D 2D")
    game.act(WEST, DECK.numbers["KD"])
    game.play("9D")
    game.act(EAST, CLAIM)
    assert choice(game, WEST) == DISPUTE


def test_the_quick_playout_ends_as_the_rules_do():
    rules, advice, dice = BRIDGE.rules, advice_of(BRIDGE), Random(1)
    for _ in range(6):
        state = rules.start(dice)
        while actors := rules.actors(state):
            actions = rules.actions(state, actors[0])
            sensible = advice.sensible(state, actors[0], actions)
            assert set(sensible) <= set(actions)
            if not state.terms[1]:
                sensible = [advice.pick(state, actors[0], actions, dice)]
            elif state.play.left < 3:
                assert advice.play_out(state, dice) == Advice.play_out(advice, state, dice)
            state = rules.apply(state, actors[0], dice.choice(sensible), dice)


def test_the_default_beats_random_play_and_makes_no_claim():
    dice, actions = Random(0), []
    players = [
        Player(name, make_bot(name, BRIDGE, dice), Budget(iterations=10))
        for name in ("default", "random") * 2
    ]
    scores = [
        play_game(BRIDGE.rules, players, deal, lambda *move: actions.append(move))[0] for deal in range(3)
    ]
    assert min(scores) > 0
    assert max(action for _, seat, action in actions if seat % 2) < CLAIM
