"""Trick taking. The package has a grid `trick` and a container `tricks` for each seat."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pot.rules.cards import Deck, deal, deal_unseen, each_of, replaced
from pot.rules.contract import Gesture, Laid, Layout, Picture, Rng, Seat, Seen, Step
from pot.rules.match import Round
from pot.rules.words import counted, dotted

TRICK_SECONDS = 1.2

Duty = tuple[int, str]
"""Cards that a seat must play if it has any, and the reason to give for another."""

_IN_SUIT: dict[int, tuple[int, ...]] = {}
"""The cards of each holding in one suit. Most turns of a playout need no more than this."""


class Tricks(Struct, frozen=True, array_like=True, tag=True, gc=False):
    """Its tuples of sets are by seat."""

    waiting: tuple[Seat, ...]
    hands: tuple[int, ...]
    leader: Seat
    trick: tuple[int, ...]
    won: tuple[int, ...]
    given: tuple[int, ...]
    """The cards that each seat passed, and so knows of."""
    done: tuple[tuple[Seat, tuple[int, ...]], ...] = ()
    """Each finished trick, with who led it."""


class TrickRound(Round[Tricks, int]):
    """An action is a card. Seats play in the order of their numbers."""

    def __init__(
        self,
        seats: int,
        chosen: Mapping[str, str],
        deck: Deck,
        leader: Seat = 1,
        trumps: int = 0,
        pack: int = 0,
        passing: int = 0,
    ) -> None:
        """`pack` is the cards in play, if not all. `passing` is how many seats on `given` cards went."""
        super().__init__(seats, chosen)
        self.deck, self.leader, self.trumps, self.passing = deck, leader, trumps, passing
        self.pack = pack or deck.all
        self._suit_of, self._alone = deck.suit_of, [1 << card for card in range(len(deck.keys))]
        self._follow = [((suit, "You must follow suit."),) for suit in deck.suit_of]
        self._next = [(seat % seats + 1,) for seat in range(seats + 1)]

    def duties(self, state: Tricks) -> Sequence[Duty]:
        """The first that a hand can meet binds it. In a trick that has been led, that is to follow suit,
        with any card of it: a game that narrows that overrides `actions` too.

        They rest on public facts, so a lapse tells all.
        """
        return self._follow[state.trick[0]] if state.trick else ()

    def is_settled(self, state: Tricks) -> bool:
        """Whether the round ends after this trick, though cards are left."""
        return False

    def begin(self, hands: tuple[int, ...], leader: Seat, given: tuple[int, ...] = ()) -> Tricks:
        nothing = (0,) * self.seats
        return Tricks((leader,), hands, leader, (), nothing, given or nothing)

    def start(self, rng: Rng) -> Tricks:
        return self.begin(
            deal(self.pack, [self.pack.bit_count() // self.seats] * self.seats, rng), self.leader
        )

    def actions(self, state: Tricks, seat: Seat) -> Sequence[int]:
        if seat not in state.waiting:
            return ()
        hand, trick = state.hands[seat - 1], state.trick
        if trick and (cards := hand & self._suit_of[trick[0]]):
            return _IN_SUIT.get(cards) or _IN_SUIT.setdefault(cards, each_of(cards))
        for cards, _ in self.duties(state):
            if hand & cards:
                return each_of(hand & cards)
        return each_of(hand)

    def apply(self, state: Tricks, seat: Seat, action: int, rng: Rng | None) -> Tricks:
        hands, trick, leader = [*state.hands], state.trick + (action,), state.leader  # noqa: RUF005  Quicker.
        hands[seat - 1] -= self._alone[action]
        if (following := self._next[seat])[0] != leader:
            return Tricks(following, tuple(hands), leader, trick, state.won, state.given, state.done)
        cards, won, alone = 0, [*state.won], self._alone
        for each in trick:
            cards += alone[each]
        best = (cards & self.trumps or cards & self._suit_of[trick[0]]).bit_length() - 1
        winner = (leader + trick.index(best) - 1) % self.seats + 1
        won[winner - 1] += cards
        done = state.done + ((leader, trick),)  # noqa: RUF005
        after = Tricks((winner,), tuple(hands), winner, (), tuple(won), state.given, done)
        return after if hands[0] and not self.is_settled(after) else replace(after, waiting=())

    def shown(self, state: Tricks, seat: Seat) -> Sequence[Seat]:
        """The seats whose hands this one sees."""
        return (seat,)

    def observe(self, state: Tricks, seat: Seat) -> Seen[Tricks]:
        seen, giver = self.shown(state, seat), (seat - self.passing - 1) % self.seats + 1
        hands = tuple(hand * (each in seen) for each, hand in enumerate(state.hands, 1))
        given = tuple(cards * (each in (seat, giver)) for each, cards in enumerate(state.given, 1))
        sizes = tuple(map(int.bit_count, state.hands))
        return Seen(seat, replace(state, hands=hands, given=given), sizes, self.barred(state))

    def barred(self, state: Tricks) -> tuple[int, ...]:
        """The cards that all know each seat not to hold, from the duties that it did not meet."""
        barred = [0] * self.seats
        tricks = (*state.done, (state.leader, state.trick))
        past = TrickRound.begin(self, (self.pack,) * self.seats, tricks[0][0])
        for leader, trick in tricks:
            for at, card in enumerate(trick):
                seat = (leader + at - 1) % self.seats + 1
                for cards, _ in self.duties(past):
                    if cards >> card & 1:
                        break
                    barred[seat - 1] |= cards
                past = self.apply(past, seat, card, None)
        return tuple(barred)

    def sample(self, knowledge: Seen[Tricks], rng: Rng) -> Tricks:
        state, seat = knowledge.state, knowledge.seat
        unplayed = self.pack - sum(state.won) - sum([1 << card for card in state.trick])
        taker = (seat + self.passing - 1) % self.seats + 1
        known = replaced(state.hands, taker, state.hands[taker - 1] | (state.given[seat - 1] & unplayed))
        sizes = [size - hand.bit_count() for size, hand in zip(knowledge.sizes, known, strict=True)]
        dealt = deal_unseen(unplayed - sum(known), sizes, knowledge.barred, rng)
        return replace(state, hands=tuple(map(int.__or__, known, dealt)))

    def played(self, leader: Seat, trick: Sequence[int]) -> dict[Seat, str]:
        return {(leader + at - 1) % self.seats + 1: self.deck.keys[card] for at, card in enumerate(trick)}

    def layout(self, state: Tricks) -> Layout:
        layout: dict[str, str | Laid | tuple[str | Laid, ...]] = {}
        for seat, (hand, won) in enumerate(zip(state.hands, state.won, strict=True), 1):
            layout |= {f"hand:{seat}": self.deck.keys_of(hand), f"tricks:{seat}": self.deck.keys_of(won)}
        return layout | {f"trick:{seat}": key for seat, key in self.played(state.leader, state.trick).items()}

    def gesture(self, state: Tricks, seat: Seat, action: int) -> Gesture:
        return Gesture(f"hand:{seat}", kinds=(self.deck.keys[action],))

    def why_not(self, knowledge: Seen[Tricks], seat: Seat, gesture: Gesture) -> str:
        if len(gesture.kinds) != 1:
            return "Play one card from your hand."
        hand = knowledge.state.hands[seat - 1]
        return next((why for cards, why in self.duties(knowledge.state) if hand & cards), "")

    def tell(self, state: Tricks, seat: Seat, action: int, after: Tricks) -> str:
        return f"{'played' if state.trick else 'led'} {self.deck.names[action]}"

    def steps(self, state: Tricks, seat: Seat, action: int, after: Tricks) -> Sequence[Step]:
        if after.trick:
            return ()
        full = replace(state, hands=after.hands, trick=after.done[-1][1])
        return [
            Step(self.layout(full), TRICK_SECONDS, f"{{{after.leader}}} took the trick", self.picture(state))
        ]

    def winnings(self, state: Tricks, seat: Seat) -> str:
        """For the seat's badge."""
        return counted(won.bit_count() // self.seats, "trick") if (won := state.won[seat - 1]) else ""

    def picture(self, state: Tricks) -> Picture:
        seats = range(1, self.seats + 1)
        leader = state.leader if any(state.hands) else 0
        badges = (dotted("Leads" * (seat == leader), self.winnings(state, seat)) for seat in seats)
        last = self.played(*state.done[-1]) if state.done else {}
        return Picture(tuple(badges), last=tuple((seat, (key,)) for seat, key in last.items()))
