"""Tichu's rules."""

from collections import Counter
from random import Random
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from pot.model import requests
from pot.package import load
from pot.rules import Gesture, Line
from pot.rules.climbing import PASS
from pot.rules.match import Progress
from pot.runner.conformance import check
from pot_packages.tichu.cards import DECK, MAHJONG, RANKS, SUITS, beating
from pot_packages.tichu.playing import Playing
from pot_packages.tichu.trading import gifts
from tests.packages.climbing import random_states, rules_of, subsets
from tests.runner.test_refereeing import Refereed

SIGNS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
NUMBERS = {"dog": 0, "mahjong": 1, "dragon": 16} | {
    f"{sign}-{suit}": number for number, sign in enumerate(SIGNS, 2) for suit in SUITS
}


def readings(keys):
    """Each form and rank that two or more cards have, worked out afresh from the page of rules."""
    if "dog" in keys or "dragon" in keys:
        return set()
    ranks, wild = sorted(NUMBERS[key] for key in keys if key != "phoenix"), "phoenix" in keys
    if not wild and len(keys) == 4 and len(set(ranks)) == 1:
        return {("bomb", ranks[0])}
    found, size = set(), len(keys)
    for filled in [[*ranks, rank] for rank in range(2, 15)] if wild else [ranks]:
        counts, high = Counter(filled), max(filled)
        shape, unbroken = sorted(counts.values()), high - min(filled) + 1 == len(counts)
        if shape in ([2], [3]):
            found.add(("pair" if size == 2 else "triple", high))
        elif shape == [2, 3]:
            found.add(("full house", max(counts, key=counts.get)))
        elif unbroken and set(shape) == {2}:
            found.add(("pairs", high))
        elif unbroken and set(shape) == {1} and size >= 5:
            found.add(("bomb" if len({key.split("-")[-1] for key in keys}) == 1 else "straight", high))
    return found


def beats(play, top):
    (form, rank, cards), (top_form, top_rank, top_cards) = play, top
    if form == "bomb":
        return top_form != "bomb" or (cards.bit_count(), rank) > (top_cards.bit_count(), top_rank)
    return (form, cards.bit_count()) == (top_form, top_cards.bit_count()) and rank > top_rank


def read(play):
    return play.form, play.rank / 2 if play.form == "single" else play.rank % 100, play.cards


def keys_in(cards):
    """A card is written as `Kj`: j for jade, w for swords, p for pagodas and t for stars."""
    suits = dict(zip("jwpt", SUITS, strict=True))
    return tuple(
        sorted(each if each in DECK.keys else f"{each[:-1]}-{suits[each[-1]]}" for each in cards.split())
    )


class Game:
    """Seat 1 leads."""

    def __init__(self, *hands, to="one deal", **more):
        self.rules = rules_of("tichu", to=to)
        held = tuple(DECK.set_of(keys_in(hand)) for hand in hands)
        self.state = Progress("tricks", Playing((1,), held, (0,) * 4, **more))

    @property
    def waiting(self):
        return self.rules.actors(self.state)

    def offered(self, seat):
        return {
            self.rules.gesture(self.state, seat, each): each for each in self.rules.actions(self.state, seat)
        }

    def words(self, seat):
        return {gesture.word for gesture in self.offered(seat)} - {"Tichu"}

    def play(self, *turns, seat=None):
        """Each is some cards, or the word of a button in brackets. Gives the reason, if one is refused."""
        for turn in turns:
            by = seat or self.waiting[0]
            word = turn.strip("[]")
            made = Gesture(word=word) if word != turn else Gesture(f"hand:{by}", kinds=keys_in(turn))
            meant = [action for gesture, action in self.offered(by).items() if gesture.means(made)]
            if not meant:
                return self.rules.why_not(self.rules.observe(self.state, by), by, made) or "refused"
            self.state = self.rules.apply(self.state, by, *meant, Random(0))
        return None


PASSES = ("[Pass]",) * 3


def test_it_conforms():
    assert check("tichu", options={"to": "one deal"}, games=2) > 150


@pytest.mark.parametrize("seed", range(8))
def test_the_moves_are_those_that_trying_every_subset_finds(seed):
    rng = Random(seed)
    pack = [DECK.keys[:54], DECK.keys[:26], DECK.keys[34:54], DECK.keys[2:54:4] + DECK.keys[3:30:4]][seed % 4]
    special = ["phoenix", "mahjong"] if seed < 4 else ["dragon", "dog"]
    keys = special + rng.sample([key for key in pack if key not in special], 12)
    hand = DECK.set_of(keys)
    found = [("single", NUMBERS.get(key, 1.5), DECK.set_of([key])) for key in keys]
    found += [(*each, DECK.set_of(part)) for part in subsets(keys) if part[1:] for each in readings(part)]
    leads = beating(hand, PASS)
    assert sorted(map(read, leads)) == sorted(found)
    for top in {(play.form, play.cards.bit_count(), play.rank): play for play in leads}.values():
        singly = top.form == "single" and top.cards != RANKS[16]
        phoenix = [("single", max(read(top)[1], 1) + 0.5, RANKS[15])] * (singly and "phoenix" in keys)
        higher = [each for each in found if each[2] != RANKS[15] and beats(each, read(top))]
        assert sorted(map(read, beating(hand, top))) == sorted(higher + phoenix)


def test_six_cards_follow_the_answer_to_grand_tichu_and_the_trade_is_sealed():
    rules, rng = rules_of("tichu"), Random(1)
    state = rules.start(rng)
    for seat in 3, 1, 2, 4:
        assert len(rules.layout(state)[f"hand:{seat}"]) == 8
        take, grand = rules.actions(state, seat)
        state = rules.apply(state, seat, grand if seat == 3 else take, rng)
    assert rules.picture(state).badges == ("", "", "Grand tichu", "")
    sent = {}
    while state.terms == "trade":
        seat = rules.actors(state)[0]
        assert len(rules.layout(state)["hand:1"]) == max(11, 14 - len(sent))
        gesture = rules.gesture(state, seat, action := rules.actions(state, seat)[0])
        sent[gesture.kinds[0]] = gesture.target.replace("pass", "hand")
        state = rules.apply(state, seat, action, rng)
    assert len(sent) == 12 and all(key in rules.layout(state)[hand] for key, hand in sent.items())
    assert "mahjong" in rules.layout(state)[f"hand:{rules.actors(state)[0]}"]


def test_at_a_table_new_cards_are_sorted_in_and_no_gift_can_be_looked_at():
    party = Refereed(load("tichu"), 1, 2, 3, 4)

    def held(seat):
        pieces = sorted(party.table.contents(f"hand:{seat}"), key=lambda piece: piece.x)
        return [DECK.numbers[party.game.kinds[piece.kind].key] for piece in pieces]

    lowest = min(party.table.contents("hand:2"), key=lambda piece: piece.x)
    party.do(2, requests.Move([(lowest.handle, 500, 0)], "hand:2"))
    own_order = held(2)
    party.play(7)
    assert held(3) == sorted(held(3)) and len(held(3)) == 14
    assert held(2)[:8] == own_order != sorted(own_order)
    assert party.table.contents("pass:2") and party.ask(2, requests.Search("pass:2"))


def test_tichu_may_be_called_out_of_turn_until_the_first_card():
    game = Game("2j 3j", "4j 5j", "6j 7j", "8j 9j")
    assert game.play("2j") is game.play("[Tichu]", seat=4) is None
    assert game.waiting == (2,)
    assert game.play("[Tichu]", seat=1) and game.play("[Tichu]", seat=4)


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("4j 4w 9j 9w phoenix", {"Full house, fours", "Full house, nines"}),
        ("3j 4j 5j 6j phoenix", {"Straight of 5 cards to the six", "Straight of 5 cards to the seven"}),
        ("2j 3j 4j 5w phoenix", {"Straight of 5 cards to the six"}),
        ("4j 4w 4p phoenix", set()),
        ("4j 4w 4p 4t phoenix", set()),
        ("mahjong phoenix", set()),
    ],
)
def test_the_phoenix_is_asked_about_where_it_could_be_two_ranks(cards, words):
    offered = Game(cards, "Kj", "Kw", "Kp").offered(1)
    assert {gesture.word for gesture in offered if gesture.kinds == keys_in(cards)} == words


def test_the_phoenix_is_half_a_rank_higher_but_never_beats_the_dragon():
    game = Game("Kj 2j", "phoenix 2w", "Kw Aw", "2p")
    assert game.play("Kj", "phoenix", "Kw") == "That does not beat the Phoenix over the king."
    assert game.play("Aw") is None
    assert Game("dragon 2j", "phoenix", "3j", "4j").play("dragon", "phoenix")


def test_the_wish_binds_whoever_can_grant_it_until_someone_does():
    game = Game("mahjong 2j 7p", "Kj 2w", "7j 3j Aj", "3w")
    assert game.play("mahjong", "[7]", "Kj", "Aj", *PASSES) is None
    assert game.play("3j") == "You must grant the wish for a seven."
    assert game.play("7j") is None and not game.state.play.wish


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ("6w 7w 8j 9w phoenix", {"Straight of 5 cards to the nine", "Straight of 5 cards to the ten"}),
        ("8j 8w 8p 8t", {"Bomb of eights"}),
        ("5w 6w 7w 9j phoenix", {"Pass", "Straight of 5 cards to the nine"}),
        ("8j 9w", {"Pass"}),
    ],
)
def test_a_wish_may_cost_the_phoenix_or_a_bomb_but_the_phoenix_grants_none(hand, words):
    game = Game("mahjong 2j 3j 4j 5j Aj", hand, "Kj", "Kw")
    game.play("mahjong 2j 3j 4j 5j", "[8]")
    assert game.words(2) == words


def test_a_bomb_falls_out_of_turn_but_only_on_a_trick():
    game = Game("Aj 2j", "3j", "5j 5w 5p 5t 2w", "4j")
    assert not game.words(3)
    assert game.play("Aj") is game.play("5j 5w 5p 5t", seat=3) is None
    assert game.waiting == (4,)


def test_the_pause_asks_all_who_have_cards_enough_and_a_bomb_that_is_too_low_is_kept():
    game = Game("Aj 2j", "9j 9w 9p 9t 2p", "5j 5w 5p 5t 2w", "3j 4w 6p 8t")
    game.play("Aj", *PASSES)
    assert (game.waiting, game.rules.window(game.state)) == ((2, 3, 4), 2)
    assert game.play("[Bomb of nines]", "[Bomb of fives]", "[No bomb]") is None
    assert (game.waiting, game.rules.status(game.state)) == ((3,), "To beat: bomb of nines")
    assert game.state.play.hands[2].bit_count() == 5


@pytest.mark.parametrize(("out", "leader"), [((), 3), ((3,), 4)])
def test_the_dog_gives_the_lead_to_the_partner_or_the_next_player_in(out, leader):
    game = Game("dog 2j", "5j 5w 5p 5t", "" if out else "3j", "4j", out=out)
    game.play("dog")
    assert game.waiting == (leader,) and not game.state.play.trick
    assert Game("2j 3j", "dog", "4j", "5j").play("2j", "dog")


def test_the_dragons_trick_is_given_away_unless_it_is_bombed():
    game = Game("dragon 2j", "3j", "4j", "5j 5w 5p 5t 6j")
    game.play("dragon", *PASSES)
    paused = game.state
    assert game.play("[No bomb]", "[Give the trick right]") is None
    assert game.rules.picture(game.state).badges == ("Leads", "25 taken", "", "")
    game.state = paused
    assert game.play("[Bomb of fives]", *PASSES) is None
    assert game.rules.picture(game.state).badges == ("", "", "", "Leads · 45 taken")


def test_a_double_victory_scores_200_with_the_bets_on_top():
    game = Game("2j", "Kj Kw", "3j", "Kp", bets=(200, 100, 100, 0))
    game.play("2j", "[Pass]", "3j")
    assert game.rules.outcome(game.state) == (300, -100, 300, -100)


def test_the_last_player_gives_tricks_to_the_first_out_and_cards_to_the_opponents():
    won = (0, 0, 0, DECK.set_of(keys_in("10j 10w 10p 10t")))
    game = Game("Aj", "2j", "5j", "phoenix 3w", won=won)
    game.play("Aj", *PASSES, "2j", "5j")
    assert game.state.sheet[0].points == (40 + 5 - 25, 0)


@pytest.mark.parametrize(
    ("before", "over"), [((800, 0), True), ((795, 0), False), ((800, 1000), False), ((0, -1000), True)]
)
def test_the_game_ends_at_1000_unless_it_is_tied(before, over):
    game = Game("2j", "Kj", "3j", "Kp", to="1000")
    game.state = replace(game.state, sheet=(Line("Deal 1", before),))
    game.play("2j", "[Pass]", "3j")
    assert (not game.waiting) == over


def test_samples_keep_given_cards_and_could_not_have_granted_the_wish():
    rules, rng, lapses = rules_of("tichu", to="one deal"), Random(0), 0
    for seed in range(6):
        for state in random_states(rules, seed):
            if state.terms == "tricks":
                play, world = state.play, rules.sample(rules.observe(state, 1), rng).play
                for seat, card in (*gifts(play.given, 1).items(), (play.opener, MAHJONG)):
                    assert (world.hands[seat - 1] | world.shed[seat - 1]) & card
                for lapse in play.lapses:
                    lapses += 1
                    could = beating(world.hands[lapse.seat - 1], lapse.top)
                    assert not any(each.cards & RANKS[lapse.wish] for each in could)
    assert lapses


def test_a_sample_is_dealt_once_though_the_passes_leave_one_place_for_all_the_aces():
    game, rest = Game("mahjong", "", "", "Aj Aw Ap At"), [1 << card for card in (0, *range(2, 50), 54, 55)]
    hands = MAHJONG + sum(rest[:13]), sum(rest[13:27]), sum(rest[27:41]), RANKS[14]
    game.state = Progress("tricks", Playing((1,), hands, (0, 0, 0, sum(rest[41:]))))
    game.play("mahjong", "[A]", "[Pass]", "[Pass]")
    rng = Mock(wraps=Random(0))

    assert game.rules.sample(game.rules.observe(game.state, 1), rng).play.hands[3] == RANKS[14]
    assert rng.shuffle.call_count < 5
