"""Quarters and Tens, which end when a hand is empty. An action is a card, or in Tens a word."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pot.rules import Gesture, Layout, Picture, Rng, Seat, Seen, Step
from pot.rules.cards import deal, deal_unseen, each_of, replaced
from pot.rules.match import Round
from pot.rules.tricks import TRICK_SECONDS
from pot.rules.words import counted
from pot_packages.lora.cards import ACES, DECK, SEVENS, SUITS, TENS

END_TURN, KNOCK = 32, 33
ADD_SECONDS = 0.6
_NONE = 0, 0, 0, 0


class Race(Struct, frozen=True, array_like=True, tag=True, gc=False):
    """Its tuples of four are by seat."""

    waiting: tuple[Seat, ...]
    hands: tuple[int, ...]
    laid: int = 0
    run: tuple[tuple[Seat, int], ...] = ()
    """Who laid which cards: of the last run in Quarters, and in this turn of Tens."""
    knocks: tuple[int, ...] = _NONE
    barred: tuple[int, ...] = _NONE
    """The cards that would have fitted when each seat knocked."""


class Shedding(Round[Race, int]):
    def __init__(self, chosen: Mapping[str, str], leader: Seat, graduating: bool) -> None:
        super().__init__(4, chosen)
        self.leader, self._graduating = leader, graduating

    def start(self, rng: Rng) -> Race:
        return self.begin(deal(DECK.all, [8] * 4, rng), self.leader)

    def begin(self, hands: tuple[int, ...], leader: Seat) -> Race:
        return Race((leader,), hands)

    def points(self, state: Race, seat: Seat) -> int:
        return state.knocks[seat - 1] + self._left(state, seat)

    def why(self, state: Race, seat: Seat) -> str:
        knocks, left = state.knocks[seat - 1], self._left(state, seat)
        did = [f"knocked {counted(knocks, 'time')}"] * bool(knocks)
        return " and ".join(did + [f"held {counted(left, 'card')}"] * bool(left))

    def observe(self, state: Race, seat: Seat) -> Seen[Race]:
        own = replaced(_NONE, seat, state.hands[seat - 1])
        return Seen(seat, replace(state, hands=own), tuple(map(int.bit_count, state.hands)))

    def sample(self, knowledge: Seen[Race], rng: Rng) -> Race:
        state, seat = knowledge.state, knowledge.seat
        own, sizes = state.hands[seat - 1], replaced(knowledge.sizes, seat, 0)
        hands = deal_unseen(DECK.all - state.laid - own, sizes, state.barred, rng)
        return replace(state, hands=replaced(hands, seat, own))

    def layout(self, state: Race) -> Layout:
        return {f"hand:{seat}": DECK.keys_of(hand) for seat, hand in enumerate(state.hands, 1)}

    def gesture(self, state: Race, seat: Seat, action: int) -> Gesture:
        return Gesture(f"hand:{seat}", kinds=(DECK.keys[action],))

    def _left(self, state: Race, seat: Seat) -> int:
        return 0 if all(state.hands) else state.hands[seat - 1].bit_count()


class Quarters(Shedding):
    """Nobody may keep back a card of the run, so the table adds them."""

    name, cost = "Quarters", "1 for each card left"

    def actions(self, state: Race, seat: Seat) -> Sequence[int]:
        return each_of(state.hands[seat - 1]) if seat in state.waiting else ()

    def apply(self, state: Race, seat: Seat, action: int, rng: Rng) -> Race:
        hands, run, cards = state.hands, [], 0b1111 << action & DECK.suit_of[action] & ~state.laid
        for card in each_of(cards):
            seat = next(each for each, hand in enumerate(hands, 1) if hand >> card & 1)
            hands = replaced(hands, seat, hands[seat - 1] - (1 << card))
            run.append((seat, card))
            if not hands[seat - 1]:
                break
        return Race((seat,) * all(hands), hands, state.laid + sum(state.hands) - sum(hands), tuple(run))

    def layout(self, state: Race) -> Layout:
        run = [card for _, card in state.run]
        earlier = DECK.keys_of(state.laid - sum(1 << card for card in run))
        return {**super().layout(state), "run": tuple(DECK.keys[card] for card in run), "deck": earlier}

    def why_not(self, knowledge: Seen[Race], seat: Seat, gesture: Gesture) -> str:
        return "Lead one card. The rest of its run is added for you."

    def tell(self, state: Race, seat: Seat, action: int, after: Race) -> str:
        added = (f"; {{{adder}}} added {DECK.names[card]}" for adder, card in after.run[1:])
        return f"led {DECK.names[action]}{''.join(added)}"

    def steps(self, state: Race, seat: Seat, action: int, after: Race) -> Sequence[Step]:
        steps = []
        for count, (adder, card) in enumerate(after.run, 1):
            hands = replaced(state.hands, adder, state.hands[adder - 1] - (1 << card))
            state = Race((), hands, state.laid | 1 << card, after.run[:count])
            steps.append(Step(self.layout(state), ADD_SECONDS if count < len(after.run) else TRICK_SECONDS))
        return steps

    def picture(self, state: Race) -> Picture:
        last = tuple((seat, (DECK.keys[card],)) for seat, card in state.run)
        return Picture(tuple("Leads" * (seat in state.waiting) for seat in (1, 2, 3, 4)), last=last)


class Tens(Shedding):
    """A turn never ends by itself, for that would tell that nothing else fits."""

    name, cost = "Tens", "1 for each knock and each card left"

    def actions(self, state: Race, seat: Seat) -> Sequence[int]:
        if seat not in state.waiting:
            return ()
        cards = each_of(state.hands[seat - 1] & fitting(state.laid))
        return (*cards, END_TURN) if state.run else cards or (KNOCK,)

    def apply(self, state: Race, seat: Seat, action: int, rng: Rng) -> Race:
        if action < END_TURN:
            hands = replaced(state.hands, seat, state.hands[seat - 1] - (1 << action))
            laid, run = state.laid | 1 << action, (*state.run, (seat, action))
            return replace(state, waiting=(seat,) * all(hands), hands=hands, laid=laid, run=run)
        if action == END_TURN:
            return replace(state, waiting=(seat % 4 + 1,), run=())
        return replace(
            state,
            waiting=() if self._graduating and seat == self.leader else (seat % 4 + 1,),
            knocks=replaced(state.knocks, seat, state.knocks[seat - 1] + 1),
            barred=replaced(state.barred, seat, state.barred[seat - 1] | fitting(state.laid)),
        )

    def layout(self, state: Race) -> Layout:
        layout = dict(super().layout(state))
        for name, suit in zip(SUITS, DECK.suits, strict=True):
            row, ten = state.laid & suit, TENS & suit
            layout[f"{name}/down"] = DECK.keys_of(row & ten - 1)[::-1]
            layout[f"{name}/ten"] = DECK.keys_of(row & ten)
            layout[f"{name}/up"] = DECK.keys_of(row & -2 * ten)
        return layout

    def gesture(self, state: Race, seat: Seat, action: int) -> Gesture:
        if action < END_TURN:
            return super().gesture(state, seat, action)
        return Gesture(word="Knock" if action == KNOCK else "End turn")

    def prompt(self, state: Race, seat: Seat) -> str:
        if seat not in state.waiting:
            return ""
        if state.hands[seat - 1] & fitting(state.laid):
            return "Lay another card, or end your turn." if state.run else "Lay a card."
        return "Nothing else fits." if state.run else "Nothing fits, so knock."

    def why_not(self, knowledge: Seen[Race], seat: Seat, gesture: Gesture) -> str:
        if gesture.kinds:
            return "Lay one card at a time: a 10, or the next up or down in its suit."
        return self.prompt(knowledge.state, seat)

    def tell(self, state: Race, seat: Seat, action: int, after: Race) -> str:
        return {END_TURN: "ended the turn", KNOCK: "knocked"}.get(action) or f"laid {DECK.names[action]}"

    def picture(self, state: Race) -> Picture:
        return Picture(tuple(counted(knocks, "knock") * bool(knocks) for knocks in state.knocks))


def fitting(laid: int) -> int:
    """The cards that may be laid next in Tens."""
    return (TENS | (laid & ~ACES) << 1 | (laid & ~SEVENS) >> 1) & ~laid
