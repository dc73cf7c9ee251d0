"""All choose cards at the same time, and give them away unseen. Each seat has a container `pass`."""

from collections.abc import Mapping, Sequence
from operator import or_

from msgspec import Struct
from msgspec.structs import replace

from pot.rules.cards import Deck, Subsets, deal, filled
from pot.rules.contract import Gesture, Layout, Picture, Rng, Seat, Seen, Step
from pot.rules.match import Round

SWAP_SECONDS = 0.8


class Passing(Struct, frozen=True, array_like=True, tag=True, gc=False):
    waiting: tuple[Seat, ...]
    hands: tuple[int, ...]
    given: tuple[int, ...]
    """By giver."""


class PassingRound(Round[Passing, int]):
    """It deals the pack. An action is the set of cards to give."""

    def __init__(
        self, seats: int, chosen: Mapping[str, str], deck: Deck, pack: int, count: int, passing: int, way: str
    ) -> None:
        """The cards go `passing` seats on, which the players call `way`."""
        super().__init__(seats, chosen)
        self.deck, self.pack, self.count, self.passing, self.way = deck, pack, count, passing, way

    def start(self, rng: Rng) -> Passing:
        hands = deal(self.pack, [self.pack.bit_count() // self.seats] * self.seats, rng)
        return Passing(tuple(range(1, self.seats + 1)), hands, (0,) * self.seats)

    def actions(self, state: Passing, seat: Seat) -> Sequence[int]:
        if seat not in state.waiting:
            return ()
        return Subsets(state.hands[seat - 1], self.count)

    def apply(self, state: Passing, seat: Seat, action: int, rng: Rng) -> Passing:
        waiting, hands, given = [*state.waiting], [*state.hands], [*state.given]
        waiting.remove(seat)
        hands[seat - 1] ^= action
        given[seat - 1] = action
        return Passing(tuple(waiting), tuple(hands), tuple(given))

    def received(self, state: Passing) -> tuple[int, ...]:
        """The hands once all have chosen."""
        given, cut = state.given, -self.passing % self.seats
        return tuple(map(or_, state.hands, given[cut:] + given[:cut]))

    def observe(self, state: Passing, seat: Seat) -> Seen[Passing]:
        sets, own = state.hands + state.given, (seat - 1, seat - 1 + self.seats)
        seen = tuple(cards * (at in own) for at, cards in enumerate(sets))
        return Seen(seat, self._with(state, seen), tuple(map(int.bit_count, sets)))

    def sample(self, knowledge: Seen[Passing], rng: Rng) -> Passing:
        known = knowledge.state.hands + knowledge.state.given
        return self._with(knowledge.state, filled(known, knowledge.sizes, self.pack, rng))

    def layout(self, state: Passing) -> Layout:
        hands = {f"hand:{at + 1}": self.deck.keys_of(hand) for at, hand in enumerate(state.hands)}
        takers = ((at + self.passing) % self.seats + 1 for at in range(self.seats))
        return hands | {
            f"pass:{to}": self.deck.keys_of(cards) for to, cards in zip(takers, state.given, strict=True)
        }

    def gesture(self, state: Passing, seat: Seat, action: int) -> Gesture:
        return Gesture(
            f"hand:{seat}", word=f"Pass {self.way}", kinds=tuple(sorted(self.deck.keys_of(action)))
        )

    def why_not(self, knowledge: Seen[Passing], seat: Seat, gesture: Gesture) -> str:
        return self.prompt(knowledge.state, seat)

    def prompt(self, state: Passing, seat: Seat) -> str:
        return f"Choose {self.count} cards to pass {self.way}." if seat in state.waiting else ""

    def tell(self, state: Passing, seat: Seat, action: int, after: Passing) -> str:
        return f"passed {self.count} cards {self.way}"

    def steps(self, state: Passing, seat: Seat, action: int, after: Passing) -> Sequence[Step]:
        return () if after.waiting else [Step(self.layout(after), SWAP_SECONDS)]

    def status(self, state: Passing) -> str:
        return f"Passing {self.way}"

    def picture(self, state: Passing) -> Picture:
        return Picture(tuple("Ready" * bool(cards) for cards in state.given))

    def _with(self, state: Passing, sets: tuple[int, ...]) -> Passing:
        return replace(state, hands=sets[: self.seats], given=sets[self.seats :])
