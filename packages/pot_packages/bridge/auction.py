"""The auction. An action is a call."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pot.rules import Gesture, Laid, Layout, Picture, Rng, Seat, Seen
from pot.rules.cards import deal, filled, replaced
from pot.rules.match import Round
from pot.rules.words import dotted
from pot_packages.bridge.laws import (
    BIDS,
    CALLS,
    DECK,
    DOUBLE,
    ONE_CLUB,
    PASS,
    REDOUBLE,
    SEATS,
    VULNERABLE,
    Board,
    Contract,
    high_card_points,
    left_of,
)

_WHY_NOT = {
    CALLS[DOUBLE]: "You may double only an opponent's bid, and only once.",
    CALLS[REDOUBLE]: "You may redouble only an opponent's double.",
}


class Auction(Struct, frozen=True, array_like=True, tag=True, gc=False):
    waiting: tuple[Seat, ...]
    hands: tuple[int, ...]
    calls: tuple[int, ...] = ()


def is_over(calls: tuple[int, ...]) -> bool:
    return len(calls) > 3 and calls[-3:] == (PASS, PASS, PASS)


def legal_calls(calls: Sequence[int]) -> tuple[int, ...]:
    higher = range(max((REDOUBLE, *calls)) + 1, BIDS.stop)
    for back, call in enumerate(reversed(calls)):
        if call != PASS:
            if back % 2 or call == REDOUBLE:
                break
            return PASS, REDOUBLE if call == DOUBLE else DOUBLE, *higher
    return PASS, *higher


def chart(board: Board, calls: Sequence[int]) -> tuple[tuple[str, ...], ...]:
    """With West on the left, as auctions are printed."""
    cells = [""] * ((board.dealer - 2) % 4) + [CALLS[call] for call in calls]
    cells += [""] * (-len(cells) % 4)
    return ("{2}", "{3}", "{4}", "{1}"), *(tuple(cells[at : at + 4]) for at in range(0, len(cells), 4))


def badge(board: Board, seat: Seat, *words: str) -> str:
    return dotted(*words, "Vul" * board.is_vulnerable(seat))


class Bidding(Round[Auction, int]):
    def __init__(self, chosen: Mapping[str, str], board: Board) -> None:
        super().__init__(4, chosen)
        self.board = board

    def start(self, rng: Rng) -> Auction:
        return Auction((self.board.dealer,), deal(DECK.all, (13,) * 4, rng))

    def actions(self, state: Auction, seat: Seat) -> Sequence[int]:
        return legal_calls(state.calls) if seat in state.waiting else ()

    def apply(self, state: Auction, seat: Seat, action: int, rng: Rng) -> Auction:
        calls = (*state.calls, action)
        return Auction(() if is_over(calls) else (left_of(seat),), state.hands, calls)

    def observe(self, state: Auction, seat: Seat) -> Seen[Auction]:
        hands = replaced((0,) * 4, seat, state.hands[seat - 1]) if state.waiting else state.hands
        return Seen(seat, replace(state, hands=hands))

    def sample(self, knowledge: Seen[Auction], rng: Rng) -> Auction:
        return replace(knowledge.state, hands=filled(knowledge.state.hands, (13,) * 4, DECK.all, rng))

    def layout(self, state: Auction) -> Layout:
        """A board that is passed out is shown to all."""
        shown = () if state.waiting else SEATS
        return {
            f"hand:{seat}": tuple(Laid(key, shown=shown) if shown else key for key in DECK.keys_of(hand))
            for seat, hand in enumerate(state.hands, 1)
        }

    def gesture(self, state: Auction, seat: Seat, action: int) -> Gesture:
        return Gesture(word=CALLS[action])

    def why_not(self, knowledge: Seen[Auction], seat: Seat, gesture: Gesture) -> str:
        if gesture.word in _WHY_NOT:
            return _WHY_NOT[gesture.word]
        if gesture.word in CALLS.values() and (last := max((PASS, *knowledge.state.calls))) >= ONE_CLUB:
            return f"Bid higher than {CALLS[last]}."
        return "Bid or pass. No card is played until the auction is over."

    def prompt(self, state: Auction, seat: Seat) -> str:
        points = high_card_points(state.hands[seat - 1])
        return f"Your call. High-card points: {points}" if seat in state.waiting else ""

    def notation(self, state: Auction, seat: Seat, action: int) -> str:
        return CALLS[action]

    def tell(self, state: Auction, seat: Seat, action: int, after: Auction) -> str:
        words = {PASS: "passed", DOUBLE: "doubled", REDOUBLE: "redoubled"}.get(action, f"bid {CALLS[action]}")
        if not after.waiting and (contract := Contract.reached(self.board.dealer, after.calls)):
            return f"{words}: the contract is {contract.name} by {{{contract.declarer}}}"
        return words

    def status(self, state: Auction) -> str:
        return f"Board {self.board.number}, {VULNERABLE[self.board.vulnerable]} vulnerable"

    def picture(self, state: Auction) -> Picture:
        board = self.board
        last = {left_of(board.dealer, at): CALLS[call] for at, call in enumerate(state.calls)}
        badges = (badge(board, seat, last.get(seat, "Dealer" * (seat == board.dealer))) for seat in SEATS)
        return Picture(tuple(badges), chart(board, state.calls))
