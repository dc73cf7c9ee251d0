"""Before the play: eight cards and the chance of a grand tichu, then six more, then the trade."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from pot.rules import Gesture, Layout, Picture, Rng, Seat, Seen, Step
from pot.rules.cards import deal, each_of, filled, replaced
from pot.rules.climbing import Play
from pot.rules.match import Round
from pot.rules.passing import SWAP_SECONDS
from pot.rules.words import dotted

from .cards import DECK

SEATS = (1, 2, 3, 4)
TAKE, GRAND, TICHU = Play("take six cards"), Play("grand tichu", 0, 200), Play("tichu", 0, 100)
BETS = {call.rank: call.form for call in (TICHU, GRAND)}
WAYS = {1: "right", 2: "to partner", 3: "left"}
"""By how many seats on."""

Given = tuple[int, ...]
"""The three cards that each seat gives, in the order of the seats and then of `WAYS`."""


def seat_on(seat: Seat, way: int) -> Seat:
    return (seat + way - 1) % 4 + 1


def gifts(given: Given, seat: Seat) -> dict[Seat, int]:
    """What a seat gave, by taker."""
    return {seat_on(seat, way): given[3 * seat + way - 4] for way in WAYS}


def receipts(given: Given, seat: Seat) -> dict[Seat, int]:
    """What a seat was given, by giver."""
    return {seat_on(seat, way): given[3 * seat_on(seat, way) - way] for way in WAYS}


def listed(cards: dict[Seat, int], word: str) -> str:
    return ", ".join(
        f"{DECK.names[each.bit_length() - 1]} {word} {{{at}}}" for at, each in cards.items() if each
    )


class Trading(Struct, frozen=True, array_like=True, tag=True, gc=False):
    waiting: tuple[Seat, ...]
    hands: tuple[int, ...]
    sixes: tuple[int, ...]
    """The cards that each has still to take."""
    bets: tuple[int, ...] = (0,) * 4
    given: Given = (0,) * 12
    trading: bool = False


class Trade(Round[Trading, Play]):
    """A gift's rank is its way."""

    def start(self, rng: Rng) -> Trading:
        dealt = deal(DECK.all, [8] * 4 + [6] * 4, rng)
        return Trading(SEATS, dealt[:4], dealt[4:])

    def actions(self, state: Trading, seat: Seat) -> Sequence[Play]:
        if state.sixes[seat - 1]:
            return TAKE, GRAND
        ways = [way for way in reversed(WAYS) if state.trading and not state.given[3 * seat + way - 4]]
        gives = [Play("give", 1 << card, way) for way in ways for card in each_of(state.hands[seat - 1])]
        return gives if state.bets[seat - 1] else [*gives, TICHU]

    def apply(self, state: Trading, seat: Seat, action: Play, rng: Rng) -> Trading:
        if action == TICHU:
            return replace(state, bets=replaced(state.bets, seat, action.rank))
        hand, others = state.hands[seat - 1], tuple(each for each in state.waiting if each != seat)
        if not action.cards:
            hands = replaced(state.hands, seat, hand | state.sixes[seat - 1])
            sixes, bets = replaced(state.sixes, seat, 0), replaced(state.bets, seat, action.rank)
            return Trading(others or SEATS, hands, sixes, bets, trading=not others)
        return replace(
            state,
            waiting=others if hand.bit_count() == 12 else state.waiting,
            hands=replaced(state.hands, seat, hand ^ action.cards),
            given=replaced(state.given, 3 * seat + action.rank - 3, action.cards),
        )

    def observe(self, state: Trading, seat: Seat) -> Seen[Trading]:
        parts, own = state.hands + state.sixes + state.given, (seat - 1, *range(3 * seat + 5, 3 * seat + 8))
        seen = tuple(cards * (at in own) for at, cards in enumerate(parts))
        return Seen(seat, _with(state, seen), tuple(map(int.bit_count, parts)))

    def sample(self, knowledge: Seen[Trading], rng: Rng) -> Trading:
        state = knowledge.state
        return _with(state, filled(state.hands + state.sixes + state.given, knowledge.sizes, DECK.all, rng))

    def layout(self, state: Trading) -> Layout:
        layout = {}
        for seat in SEATS:
            layout[f"hand:{seat}"] = DECK.keys_of(state.hands[seat - 1])
            layout[f"last-six:{seat}"] = DECK.keys_of(state.sixes[seat - 1])
            layout[f"pass:{seat}"] = sum(map(DECK.keys_of, receipts(state.given, seat).values()), ())
        return layout

    def gesture(self, state: Trading, seat: Seat, action: Play) -> Gesture:
        if not action.cards:
            return Gesture(word=action.form.capitalize())
        taker, word = seat_on(seat, action.rank), f"Give {WAYS[action.rank]}"
        cards = DECK.keys_of(action.cards)
        return Gesture(f"hand:{seat}", f"pass:{taker}", word, cards, label=f"Give to {{{taker}}}")

    def why_not(self, knowledge: Seen[Trading], seat: Seat, gesture: Gesture) -> str:
        if knowledge.state.trading:
            return "Give one card to each of the other players, one at a time."
        return "First take your last six cards, or call grand tichu."

    def prompt(self, state: Trading, seat: Seat) -> str:
        if not state.trading:
            return "Will you call grand tichu on these eight cards?" * (seat in state.waiting)
        given = gifts(state.given, seat)
        gave = f"You gave {listed(given, 'to')}. " * any(given.values())
        owed = ", then ".join(f"{{{taker}}}" for taker, card in reversed(given.items()) if not card)
        return (gave + f"Choose a card for {owed}." * bool(owed)).strip()

    def notation(self, state: Trading, seat: Seat, action: Play) -> str:
        return action.form.capitalize() * (action in (TICHU, GRAND))

    def tell(self, state: Trading, seat: Seat, action: Play, after: Trading) -> str:
        if action.cards:
            return f"gave {{{seat_on(seat, action.rank)}}} a card"
        return "took the last six cards" if action == TAKE else f"called {action.form}"

    def steps(self, state: Trading, seat: Seat, action: Play, after: Trading) -> Sequence[Step]:
        return () if after.waiting else [Step(self.layout(after), SWAP_SECONDS)]

    def status(self, state: Trading) -> str:
        return "The trade" if state.trading else "Grand tichu?"

    def picture(self, state: Trading) -> Picture:
        badges = (
            dotted(BETS.get(bet, "").capitalize(), "Ready" * (seat not in state.waiting))
            for seat, bet in enumerate(state.bets, 1)
        )
        return Picture(tuple(badges))


def _with(state: Trading, parts: tuple[int, ...]) -> Trading:
    return replace(state, hands=parts[:4], sixes=parts[4:8], given=parts[8:])
