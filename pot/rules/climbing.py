"""Climbing games: each in turn beats the last combination, or passes.

The package has a grid `play` for each seat, which is one row, and a container `beaten`.
"""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from string import ascii_lowercase
from typing import ClassVar, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pot.rules.cards import Deck, deal_unseen, each_of, replaced
from pot.rules.contract import Gesture, Layout, Picture, Rng, Seat, Seen
from pot.rules.match import Round
from pot.rules.words import capital, dotted

_ROOM = 5
"""The most cards that every seat can have before it at once."""
_NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
RANK_NAMES = dict(enumerate([*_NUMBERS, "jack", "queen", "king", "ace"], 2))
RANK_SIGNS = dict(enumerate([*map(str, range(2, 11)), *"JQKA"], 2))


class Play(Struct, frozen=True, array_like=True, gc=False):
    """A combination, or with no cards a call."""

    form: str
    cards: int = 0
    rank: int = 0
    """The higher beats the lower."""


PASS = Play("pass")


def plural(rank: int) -> str:
    return "sixes" if rank == 6 else f"{RANK_NAMES[rank]}s"


@lru_cache(1 << 14)
def sets(cards: int, size: int) -> tuple[int, ...]:
    """Every way to take so many of the cards."""
    return tuple(map(sum, combinations([1 << card for card in each_of(cards)], size)))


def runs(ranks: Sequence[int], width: int, shortest: int, longest: int) -> Iterator[tuple[int, list[int]]]:
    """The index of a top rank, and the runs up to it with `width` cards of each.

    `ranks` has the cards that can serve as each rank. A wild card is in several, and is used once.
    """
    steps = [sets(cards, width) for cards in ranks]
    for bottom in range(len(steps) - shortest + 1):
        found = [0]
        for top in range(bottom, min(bottom + longest, len(steps))):
            if not (found := [run | step for run in found for step in steps[top] if not run & step]):
                break
            if top - bottom + 1 >= shortest:
                yield top, found


def full_houses(ranks: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The index of the triple's rank, and the five cards. `ranks` is as for `runs`."""
    for rank, cards in enumerate(ranks):
        for triple in sets(cards, 3):
            for other, rest in enumerate(ranks):
                if other != rank:
                    yield from ((rank, triple | pair) for pair in sets(rest & ~triple, 2))


Trick = tuple[tuple[Seat, Play], ...]


class Climb(Struct, frozen=True, array_like=True, tag=True, gc=False):
    """Its tuples of sets are by seat."""

    waiting: tuple[Seat, ...]
    hands: tuple[int, ...]
    shed: tuple[int, ...]
    """All that each has played."""
    trick: Trick = ()
    passed: tuple[Seat, ...] = ()
    """Who may not play again unless someone else does."""
    last: Trick = ()

    @property
    def top(self) -> Play:
        """What is to be beaten, which on a lead is a pass."""
        return self.trick[-1][1] if self.trick else PASS

    @property
    def lying(self) -> int:
        return sum([play.cards for _, play in self.trick])


State = TypeVar("State", bound=Climb)


class ClimbingRound(Round[State, Play]):
    """Seats play in the order of their numbers."""

    columns: ClassVar[int]
    """Of the grid `play`."""

    def __init__(self, seats: int, chosen: Mapping[str, str], deck: Deck) -> None:
        super().__init__(seats, chosen)
        self.deck = deck
        self.round_from = [[(seat + on) % seats + 1 for on in range(seats)] for seat in range(seats + 1)]
        """For each seat, all that follow it, and then itself."""

    @abstractmethod
    def beating(self, hand: int, top: Play) -> list[Play]:
        """Every combination in the hand that may be played on another, or led if that is a pass."""

    @abstractmethod
    def name(self, play: Play) -> str:
        """Such as `pair of nines`. It tells apart the ways to play the same cards."""

    @abstractmethod
    def duty(self, state: State) -> str:
        """Why a seat whose turn it is may not pass, or play just what it likes."""

    @abstractmethod
    def agrees(self, state: State) -> bool:
        """Whether the play so far could have come from these hands."""

    def placed(self, state: State, seat: Seat) -> Sequence[int]:
        """For each hand, the cards that this seat knows to be in it."""
        return state.hands

    def barred(self, state: State) -> tuple[int, ...]:
        """For each hand, cards that all know it to lack. They spare `sample` deals that cannot agree."""
        return (0,) * self.seats

    def lay(self, state: State, seat: Seat, play: Play) -> State:
        return replace(
            state,
            hands=replaced(state.hands, seat, state.hands[seat - 1] ^ play.cards),
            shed=replaced(state.shed, seat, state.shed[seat - 1] | play.cards),
            trick=(*state.trick, (seat, play)),
            passed=(),
        )

    def challenger(self, state: State, seat: Seat) -> Seat:
        """Who is next after a seat to try the trick, or 0 if it is won."""
        for each in self.round_from[seat]:
            if state.hands[each - 1] and each not in state.passed and each != state.trick[-1][0]:
                return each
        return 0

    def clear(self, state: State, leader: Seat) -> State:
        """End the trick. A leader who is out leaves the lead to the next."""
        if not state.hands[leader - 1]:
            leader = next(each for each in self.round_from[leader] if state.hands[each - 1])
        return replace(state, waiting=(leader,), trick=(), passed=(), last=state.trick)

    def observe(self, state: State, seat: Seat) -> Seen[State]:
        hands = replaced((0,) * self.seats, seat, state.hands[seat - 1])
        return Seen(
            seat, replace(state, hands=hands), tuple(map(int.bit_count, state.hands)), self.barred(state)
        )

    def sample(self, knowledge: Seen[State], rng: Rng) -> State:
        """To deal again until the hands agree leaves all such worlds equally likely."""
        state, known = knowledge.state, self.placed(knowledge.state, knowledge.seat)
        sizes = [size - hand.bit_count() for size, hand in zip(knowledge.sizes, known, strict=True)]
        unseen = self.deck.all - sum(known) - sum(state.shed)
        # The last hand takes the cards that were never dealt.
        sizes, barred = [*sizes, unseen.bit_count() - sum(sizes)], (*knowledge.barred, 0)
        while True:
            dealt = deal_unseen(unseen, sizes, barred, rng)
            world = replace(state, hands=tuple(map(int.__or__, known, dealt)))
            if self.agrees(world):
                return world

    def beaten(self, state: State) -> int:
        """The cards that belong in the container, unless they are still shown."""
        return state.lying

    def in_order(self, play: Play) -> Sequence[int]:
        return each_of(play.cards)

    def layout(self, state: State) -> Layout:
        """Each seat's latest play lies before it."""
        layout: dict[str, str | tuple[str, ...]] = {
            f"hand:{seat}": self.deck.keys_of(hand) for seat, hand in enumerate(state.hands, 1)
        }
        shown = dict(state.trick)
        if any(play.cards.bit_count() > _ROOM for _, play in state.trick):
            shown = dict(state.trick[-1:])
        for seat, play in shown.items():
            for at, card in enumerate(self.in_order(play), (self.columns - play.cards.bit_count()) // 2):
                layout[f"play:{seat}/{ascii_lowercase[at]}"] = self.deck.keys[card]
        beaten = self.beaten(state) - sum(play.cards for play in shown.values())
        return layout | {"beaten": self.deck.keys_of(beaten)}

    def gesture(self, state: State, seat: Seat, action: Play) -> Gesture:
        """Even a single card has a word, or the click that starts to select a pair would play it."""
        if not action.cards:
            return Gesture(word=action.form.capitalize())
        kinds = tuple(sorted(self.deck.keys_of(action.cards)))
        return Gesture(f"hand:{seat}", word=capital(self.name(action)), kinds=kinds)

    def why_not(self, knowledge: Seen[State], seat: Seat, gesture: Gesture) -> str:
        state = knowledge.state
        if gesture.word == "Pass":
            return self.duty(state) if state.trick else "You lead, and so cannot pass."
        cards = self.deck.set_of(key for key in gesture.kinds if key in self.deck.numbers)
        if not cards or cards & ~state.hands[seat - 1]:
            return "Select cards in your hand, and play them."
        if not any(play.cards == cards for play in self.beating(cards, PASS)):
            return "Those cards make no combination."
        if not (ways := [play for play in self.beating(cards, state.top) if play.cards == cards]):
            return f"That does not beat the {self.name(state.top)}."
        return "" if ways[0] in self.actions(state, seat) else self.duty(state)

    def prompt(self, state: State, seat: Seat) -> str:
        if seat not in state.waiting:
            return ""
        actions = self.actions(state, seat)
        if not state.trick:
            return self.duty(state) or "Lead any combination."
        if PASS not in actions:
            return self.duty(state)
        top = self.name(state.top)
        return f"Beat the {top}, or pass." if any(a.cards for a in actions) else f"You cannot beat the {top}."

    def card_names(self, play: Play) -> str:
        return " ".join(self.deck.names[card] for card in self.in_order(play))

    def tell(self, state: State, seat: Seat, action: Play, after: State) -> str:
        if action == PASS:
            return "passed"
        name = f" ({self.name(action)})" if action.cards.bit_count() > 1 else ""
        return f"{'played' if state.trick else 'led'} {self.card_names(action)}{name}"

    def status(self, state: State) -> str:
        return f"To beat: {self.name(state.top)}" if state.trick else ""

    def badges(self, state: State, seat: Seat) -> list[str]:
        if not state.trick:
            return ["Leads"] * (seat in state.waiting)
        return ["On top"] if seat == state.trick[-1][0] else ["Passed"] * (seat in state.passed)

    def picture(self, state: State) -> Picture:
        return Picture(
            tuple(dotted(*self.badges(state, seat)) for seat in range(1, self.seats + 1)),
            last=tuple(
                (seat, tuple(self.deck.keys[card] for card in self.in_order(play)))
                for seat, play in state.last
            ),
        )
