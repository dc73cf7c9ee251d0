from pot.rules.climbing import PASS, Play
from pot.rules.match import Progress
from pot.runner.loading import variant
from pot_packages.tichu.cards import DECK, DOG, DRAGON, RANKS, SUITS, beating
from pot_packages.tichu.playing import Playing
from pot_packages.tichu.trading import GRAND, TAKE, TICHU, Trading
from tests.packages.advising import advised, lead

GAME = variant("tichu")
WEAK, STRONG = "2 3 3 5 6 8 8 9 J J Q K K A", "3 4 5 6 7 8 K K K A A A phoenix dragon"


def cards(text):
    keys = []
    for at, sign in enumerate(text.split()):
        keys.append(sign if sign in DECK.keys else f"{sign}-{SUITS[at % 4]}")
    return DECK.set_of(keys)


def state(own, top="", owner=4, sizes=(10, 10, 10), waiting=1, **fields):
    """Seat 1 has `own`, and the others have the lowest of the other cards."""
    hand, laid = cards(own), cards(top)
    rest = iter([1 << card for card in range(56) if not (hand | laid) >> card & 1])
    hands = (hand, *(sum(next(rest) for _ in range(size)) for size in sizes))
    trick = tuple((owner, play) for play in beating(laid, PASS) if play.cards == laid)
    shed = (0 if len(own.split()) == 14 else next(rest), 0, 0, laid)
    return Progress("tricks", Playing((waiting,), hands, shed, trick, **fields))


def does(*args, **fields):
    return advised(GAME, state(*args, **fields), 1)


def trading(own, sixes=0, bets=(0,) * 4):
    play = Trading((1,), (cards(own), 0, 0, 0), (sixes, 0, 0, 0), bets, trading=not sixes)
    return Progress("trade", play)


def test_a_grand_tichu_needs_top_cards_and_a_partner_who_has_not_called():
    tops = "3 5 8 J A A phoenix dragon"
    assert advised(GAME, trading(tops, DOG), 1) == GRAND
    assert advised(GAME, trading(tops, DOG, (0, 0, 200, 0)), 1) == TAKE
    assert advised(GAME, trading("3 5 8 9 J Q K A", DOG), 1) == TAKE


def test_a_tichu_needs_a_strong_hand_and_a_partner_who_has_not_called():
    assert does(STRONG, sizes=(14,) * 3) == TICHU
    assert does(STRONG, sizes=(14,) * 3, bets=(0, 0, 100, 0)) != TICHU
    assert does(WEAK, sizes=(14,) * 3) != TICHU


def test_a_weak_hand_gives_its_best_card_to_the_partner_and_low_ones_to_rivals():
    now, given = trading(WEAK.replace("A", "dragon")), {}
    for _ in range(3):
        gift = advised(GAME, now, 1)
        given[gift.rank] = gift.cards
        now = GAME.rules.apply(now, 1, gift, None) if len(given) < 3 else now
    assert given[2] == DRAGON
    assert max(given[1], given[3]) < RANKS[9]


def test_it_leaves_its_partner_a_high_trick_that_it_would_take_from_a_rival():
    assert does("4 4 A A", top="K-stars", owner=3) == PASS
    assert does("4 4 A", top="K-stars", owner=4).cards & RANKS[14]


def test_it_hands_the_lead_to_a_partner_who_has_called():
    assert does("dog 3 4 5 6 7 K", bets=(0, 0, 100, 0)).cards == DOG


def test_it_does_not_go_out_before_a_partner_who_has_called():
    assert does("A", top="5-stars", bets=(0, 0, 100, 0)) == PASS
    assert does("A", top="5-stars") != PASS


def test_it_bombs_out_of_turn_only_a_rival_who_is_nearly_out():
    hand, facts = "9 9 9 9 2 4 7", {"top": "A-stars", "waiting": 2}
    assert does(hand, sizes=(10, 10, 2), **facts).form == "bomb"
    assert does(hand, **facts) is None
    assert does(hand, owner=3, sizes=(10, 2, 10), **facts) is None


def test_it_wishes_for_the_card_that_it_gave_the_next_player():
    given = (cards("7-stars"), *(0,) * 11)
    assert does("3 5", top="mahjong", owner=1, phase="wish", given=given, opener=1) == Play("wish", 0, 7)


def test_the_dragons_trick_goes_to_the_rival_with_more_cards():
    assert does("3 5", top="dragon", owner=1, sizes=(2, 5, 9), phase="gift") == Play("dragon", 0, 3)


def test_it_beats_random_play():
    mean, margin = lead("tichu", ("default", "random"), 12, to="one deal")
    assert mean > margin


def test_a_search_with_its_advice_beats_random_play():
    assert lead("tichu", ("mcts", "random"), 2, to="one deal")[0] > 0
