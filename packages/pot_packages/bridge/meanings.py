"""What a call says of a hand. One list of meanings serves both to choose a call and to read it."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from pot_packages.bridge.auction import legal_calls
from pot_packages.bridge.laws import DECK, NO_TRUMPS, ONE_CLUB, PASS, high_card_points

SUITS = CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
MINORS, MAJORS = (DIAMONDS, CLUBS), (SPADES, HEARTS)
TEN, JACK, QUEEN, KING, ACE = range(8, 13)
ALL_POINTS = 40


def bid(level: int, strain: int) -> int:
    return ONE_CLUB + 5 * (level - 1) + strain


def level_of(call: int) -> int:
    return (call - ONE_CLUB) // 5 + 1


def strain_of(call: int) -> int:
    return (call - ONE_CLUB) % 5


def game_in(strain: int) -> int:
    return bid(3 if strain == NO_TRUMPS else 4 if strain in MAJORS else 5, strain)


class Hand:
    def __init__(self, cards: int) -> None:
        self.suits = [cards >> 13 * suit & DECK.suits[0] for suit in SUITS]
        self.lengths = [suit.bit_count() for suit in self.suits]
        self.high = high_card_points(cards)
        self.aces = sum(suit >> ACE for suit in self.suits)
        self.balanced = min(self.lengths) >= 2 and self.lengths.count(2) <= 1

    def points(self, trumps: int) -> int:
        """With a fit, a void is worth 3 more, a singleton 2 and a doubleton 1."""
        if trumps == NO_TRUMPS:
            return self.high
        return self.high + sum(max(0, 3 - self.lengths[suit]) for suit in SUITS if suit != trumps)

    def stops(self, suit: int) -> bool:
        """The ace, or a lower honour with enough cards to guard it."""
        return self.suits[suit].bit_length() - 1 >= max(JACK, ACE + 1 - self.lengths[suit])

    def is_good(self, suit: int) -> bool:
        return (self.suits[suit] >> TEN).bit_count() >= 2 and self.suits[suit] >> QUEEN > 0

    def is_longest(self, suit: int) -> bool:
        return self.lengths[suit] == max(self.lengths)


class Says(Enum):
    """What a call asks of partner."""

    NOTHING = auto()
    FORCING = auto()
    INVITATION = auto()
    SIGN_OFF = auto()
    NO_TRUMPS = auto()
    """A balanced hand, to which Stayman and transfers apply."""
    STAYMAN = auto()
    TRANSFER = auto()
    STRONG = auto()
    WAITING = auto()
    TAKE_OUT = auto()
    BLACKWOOD = auto()
    ACES = auto()


class Meaning(NamedTuple):
    call: int
    least: int = 0
    most: int = ALL_POINTS
    lengths: Mapping[int, int] = {}
    """The fewest cards, by suit."""
    says: Says = Says.NOTHING
    trumps: int = NO_TRUMPS
    """The fit that the points are counted for."""
    given: Callable[[Hand], bool] | None = None
    """What else the hand must have."""

    def fits(self, hand: Hand) -> bool:
        return (
            self.least <= hand.points(self.trumps) <= self.most
            and all(hand.lengths[suit] >= length for suit, length in self.lengths.items())
            and (not self.given or self.given(hand))
        )


class Shown(NamedTuple):
    """All that a player's calls have said."""

    least: int = 0
    most: int = ALL_POINTS
    lengths: tuple[int, ...] = (0, 0, 0, 0)

    def then(self, meaning: Meaning) -> "Shown":
        least = max(self.least, min(meaning.least, self.most + 2))
        lengths = tuple(max(length, meaning.lengths.get(suit, 0)) for suit, length in enumerate(self.lengths))
        return Shown(least, max(least, min(self.most, meaning.most)), lengths)

    def misfit(self, hand: Hand) -> int:
        """How far a hand is from this. Shape may have stood in for two points."""
        short = sum(max(0, said - held) for said, held in zip(self.lengths, hand.lengths, strict=True))
        return 2 * short + max(0, self.least - 2 - hand.high, hand.high - self.most)


class Position:
    """An auction so far, as the player who is to call sees it."""

    def __init__(self, said: tuple[Meaning, ...] = (), shown: tuple[Shown, ...] = (Shown(),) * 4) -> None:
        """`shown` goes round the table from that player."""
        self.said, self.shown = said, shown
        self.me, self.left, self.partner, self.right = shown
        calls = [meaning.call for meaning in said]
        self.legal = legal_calls(calls)
        self.highest = max((call for call in calls if call >= ONE_CLUB), default=0)
        self.is_ours = self.highest in calls[-2::-2]
        self.mine, self.partners, self.opponents = (
            [meaning for meaning in reversed(turns) if meaning.call != PASS]
            for turns in (said[-4::-4], said[-2::-4], said[-1::-2])
        )
        self.we_opened = next((len(calls) - at for at, call in enumerate(calls) if call != PASS), 1) % 2 == 0
        self.heard = said[-2] if len(said) > 1 else Meaning(PASS)
        """Partner's last call."""
        self.is_free = bool(calls) and calls[-1] >= ONE_CLUB
        """Whether an opponent has just bid, so that partner will have another turn."""
        named = {strain_of(each.call) for each in self.opponents if each.call >= ONE_CLUB}
        self.theirs = [
            suit
            for suit in SUITS
            if suit in named and max(self.left.lengths[suit], self.right.lengths[suit]) > 2
        ]
        self.open_suits = [suit for suit in reversed(SUITS) if suit not in self.theirs]

    def then(self, meaning: Meaning) -> "Position":
        return Position((*self.said, meaning), (*self.shown[1:], self.me.then(meaning)))

    def cheapest(self, strain: int, jump: int = 0) -> int:
        lowest = max(ONE_CLUB, self.highest + 1)
        return lowest + (strain - strain_of(lowest)) % 5 + 5 * jump

    def stopped(self, hand: Hand) -> bool:
        return all(map(hand.stops, self.theirs))

    def flat(self, hand: Hand) -> bool:
        """Fit to bid no trumps."""
        return hand.balanced and self.stopped(hand)
