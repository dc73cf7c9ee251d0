"""The rules of bridge."""

from random import Random

import pyspiel
import pytest

from pot.engine.refereeing import Act
from pot.model.notes import Ply
from pot.package import load
from pot.rules import BadOption, Gesture
from pot.rules.cards import each_of
from pot.rules.records import Recorded
from pot.runner.conformance import check
from pot.runner.loading import variant
from pot_packages.bridge.laws import CALLS, DECK, PASS, Board, Contract, high_card_points
from pot_packages.bridge.play import ACCEPT, CLAIM, DISPUTE
from tests.runner.test_refereeing import Refereed

SOUTH, WEST, NORTH, EAST = 1, 2, 3, 4
NUMBERS = DECK.numbers | {word: call for call, word in CALLS.items()} | {"-": PASS}
HANDS = (
    "AS KS QS JS 10S AH KH 2D 3D 4D 2C 3C 4C",
    "9S 8S 7S QH JH 10H AD KD QD JD 5C 6C 7C",
    "6S 5S 4S 9H 8H 7H 6H 10D 9D 8D AC KC 8C",
    "3S 2S 5H 4H 3H 2H 7D 6D 5D QC JC 10C 9C",
)
FOUR_SPADES = "- - 4♠ - - -"


class Game:
    """North deals."""

    def __init__(self, moves="", **options):
        self.rules = variant("bridge", 4, {"boards": "1"} | options).rules
        self.luck = Recorded([[1 << NUMBERS[key] for hand in HANDS for key in hand.split()]])
        self.state = self.rules.start(self.luck)
        self.play(moves)

    def play(self, moves):
        for word in moves.split():
            self.act(self.rules.actors(self.state)[0], NUMBERS[word])

    def act(self, seat, action):
        assert action in self.rules.actions(self.state, seat) or action > CLAIM
        self.state = self.rules.apply(self.state, seat, action, self.luck)

    def gestures(self, seat):
        return [self.rules.gesture(self.state, seat, each) for each in self.rules.actions(self.state, seat)]

    def words(self, seat):
        return [gesture.word for gesture in self.gestures(seat) if gesture.word]

    def sees(self, seat):
        hands = self.rules.observe(self.state, seat).state.play.tricks.hands
        return [each for each, hand in enumerate(hands, 1) if hand]

    def why_not(self, seat, gesture):
        return self.rules.why_not(self.rules.observe(self.state, seat), seat, gesture)


def test_only_an_opponents_call_is_doubled_or_redoubled():
    assert Game("7♥").words(EAST) == ["Pass", "Double", "7♠", "7NT"]
    assert Game("7♠ -").words(SOUTH) == ["Pass", "7NT"]
    assert Game("7NT Double").words(SOUTH) == ["Pass", "Redouble"]
    assert Game("7NT Double -").words(WEST) == Game("7NT Double Redouble").words(WEST) == ["Pass"]
    assert Game("2♥").why_not(EAST, Gesture(word="1NT")) == "Bid higher than 2♥."


def test_declarer_is_whoever_of_the_side_first_named_the_strain():
    game = Game("1♣ 1♥ 2♥ - 4♥ Double - - -")
    assert game.rules.playing(game.state.terms).contract == Contract(4, 2, 1, SOUTH)
    assert game.rules.picture(game.state).chart[1:] == (
        ("", "1♣", "1♥", "2♥"),
        ("Pass", "4♥", "Double", "Pass"),
        ("Pass", "Pass", "", ""),
    )


def test_a_board_that_is_passed_out_scores_nothing_and_the_deal_moves_on():
    game = Game("- - - -", boards="2")
    assert [(line.points, line.why) for line in game.state.sheet] == [((0, 0), "Passed out.")]
    assert game.rules.actors(game.state) == (EAST,)
    assert game.rules.status(game.state) == "Board 2, North-South vulnerable"


def test_boards_are_dealt_and_vulnerable_as_the_laws_say():
    vulnerable = [[n for n in range(1, 18) if Board.numbered(n).vulnerable == each] for each in range(4)]
    assert vulnerable == [[1, 8, 11, 14, 17], [2, 5, 12, 15], [3, 6, 9, 16], [4, 7, 10, 13]]
    assert [Board.numbered(n).dealer for n in range(1, 6)] == [NORTH, EAST, SOUTH, WEST, NORTH]
    with pytest.raises(BadOption, match="first board"):
        Game(first="0")


def test_dummy_goes_down_after_the_lead_with_trumps_on_its_right():
    game = Game(FOUR_SPADES)
    assert game.sees(SOUTH) == [SOUTH]
    game.play("QH")
    layout = game.rules.layout(game.state)
    columns = [
        " ".join(layout.get(f"dummy:3/{name}{row}", "") for row in range(1, 5)).strip() for name in "abcd"
    ]
    assert columns == ["6S 5S 4S", "9H 8H 7H 6H", "AC KC 8C", "10D 9D 8D"]
    assert layout["opposite:3/4"] == "QH"
    assert (game.sees(EAST), game.sees(NORTH)) == ([NORTH, EAST], [NORTH])


def test_declarer_plays_dummys_cards():
    game = Game(f"{FOUR_SPADES} QH")
    assert (game.rules.actors(game.state), game.gestures(NORTH)) == ((SOUTH,), [])
    assert game.gestures(SOUTH)[0] == Gesture("dummy:3/b4", kinds=("6H",))
    assert game.why_not(SOUTH, Gesture("hand:1", kinds=("AH",))) == "Play a card from dummy."
    assert game.why_not(SOUTH, Gesture("dummy:3/a1", kinds=("6S",))) == "You must follow suit."


def test_the_move_list_has_dummys_cards_under_dummy():
    party = Refereed(load("bridge"), 1, 2, 3, 4)
    for word in "1♠", "Pass", "Pass", "Pass":
        party.do(party.standing.waiting[0], Act(Gesture(word=word)))
    party.play(4)
    assert [note.seat for note in party.table.notes.values() if isinstance(note, Ply)][4:] == [4, 1, 2, 3]


def test_a_claim_that_both_defenders_accept_is_scored():
    game = Game(f"{FOUR_SPADES} QH 6H 2H AH AS")
    game.act(SOUTH, CLAIM + 10)
    game.act(EAST, ACCEPT)
    assert game.rules.outcome(game.state) is None
    game.act(WEST, ACCEPT)
    assert game.rules.outcome(game.state) == (450, -450, 450, -450)
    assert game.state.sheet[0].why == (
        "4♠ by {1}, not vulnerable, made with 11 tricks: "
        "120 for the contract + 300 for game + 30 for 1 overtrick."
    )


def test_nobody_learns_who_disputed_a_claim():
    told = []
    for answers in (DISPUTE, ACCEPT), (ACCEPT, DISPUTE), (DISPUTE, DISPUTE):
        game, heard = Game(f"{FOUR_SPADES} QH"), []
        game.act(SOUTH, CLAIM + 13)
        for seat, answer in zip((WEST, EAST), answers, strict=True):
            before = game.state
            game.act(seat, answer)
            heard += [
                game.rules.tell(before, seat, answer, game.state),
                game.rules.observe(game.state, SOUTH),
            ]
        told.append(heard)
    assert told[0] == told[1] == told[2]
    assert (game.sees(SOUTH), game.sees(WEST)) == ([SOUTH, NORTH], [SOUTH, WEST, NORTH])


def test_a_defenders_partner_may_refuse_a_concession_but_does_not_see_the_hand():
    game = Game(FOUR_SPADES)
    for _ in range(2):
        game.act(WEST, CLAIM)
        assert (game.sees(SOUTH), game.sees(EAST)) == ([SOUTH, WEST], [EAST])
        game.act(SOUTH, ACCEPT)
        game.act(EAST, DISPUTE)
    assert (game.rules.actors(game.state), game.words(WEST)) == ((WEST,), [])
    assert game.words(SOUTH) == ["Claim the rest", "Claim", "Concede the rest"]


def test_a_defenders_claim_leaves_the_other_tricks_to_declarer():
    game = Game("- - 4♠ Double - - -", vulnerable="both")
    game.act(WEST, CLAIM + 5)
    game.act(SOUTH, ACCEPT)
    game.act(EAST, ACCEPT)
    [line] = game.state.sheet
    assert line.points == (0, 500)
    assert line.why == "4♠ doubled by {1}, vulnerable, down 2: 200 + 300 to the defenders."


def test_undertricks_of_one_price_are_counted_together():
    game = Game("- - 4♠ Double - - -", vulnerable="both")
    game.act(WEST, CLAIM + 8)
    game.act(SOUTH, ACCEPT)
    game.act(EAST, ACCEPT)
    [line] = game.state.sheet
    assert line.points == (0, 1400)
    assert line.why.endswith("down 5: 200 + 4 × 300 to the defenders.")


def test_high_card_points():
    assert [high_card_points(DECK.set_of(hand.split())) for hand in HANDS] == [17, 13, 7, 3]


def spiels(action):
    """OpenSpiel numbers its cards rank by rank, and its calls as we do."""
    return action if action >= PASS else action % 13 * 4 + action // 13


@pytest.mark.parametrize("first", ["1", "2", "3", "4", "7", "16"])
def test_random_boards_agree_with_open_spiel(first):
    rules, rng = (
        variant("bridge", 4, {"boards": "1", "first": first, "claims": "not allowed"}).rules,
        Random(first),
    )
    board = Board.numbered(int(first))
    seats = [(board.dealer + at - 1) % 4 + 1 for at in range(4)]
    vulnerable = {
        "dealer_vul": board.is_vulnerable(seats[0]),
        "non_dealer_vul": board.is_vulnerable(seats[1]),
    }
    game = pyspiel.load_game("bridge", {"use_double_dummy_result": False} | vulnerable)
    for _ in range(60):
        state, theirs = rules.start(rng), game.new_initial_state()
        for cards in zip(*(each_of(state.play.hands[seat - 1]) for seat in seats), strict=True):
            for card in cards:
                theirs.apply_action(spiels(card))
        while waiting := rules.actors(state):
            actions = rules.actions(state, waiting[0])
            assert waiting == (seats[theirs.current_player()],)
            assert sorted(map(spiels, actions)) == theirs.legal_actions()
            # Low calls, or nearly every contract would be a grand slam.
            action = rng.choice(actions[: rng.choice((1, 2, 2, 8, 14))] if actions[0] == PASS else actions)
            state = rules.apply(state, waiting[0], action, rng)
            theirs.apply_action(spiels(action))
        assert theirs.is_terminal()
        assert [rules.outcome(state)[seat - 1] for seat in seats] == theirs.returns()


@pytest.mark.parametrize(
    ("contract", "tricks", "scores"),
    [
        ((3, 4, 0), 9, (400, 600)),
        ((2, 2, 1), 8, (470, 670)),
        ((1, 0, 2), 8, (430, 630)),
        ((6, 1, 0), 13, (940, 1390)),
        ((7, 4, 2), 13, (2280, 2980)),
        ((7, 4, 2), 0, (-7000, -7600)),
    ],
)
def test_scores_that_random_play_seldom_reaches(contract, tricks, scores):
    assert tuple(Contract(*contract, SOUTH).score(tricks, each) for each in (False, True)) == scores


@pytest.mark.parametrize("options", [{"boards": "2"}, {"boards": "1", "claims": "not allowed"}])
def test_it_conforms(options):
    assert check("bridge", options=options, games=2)
