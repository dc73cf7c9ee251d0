"""In turn, each stakes a sum and shows a card. Whoever holds a higher one may claim the stake."""

from msgspec import Struct
from msgspec.structs import replace

from pot.rules import Gesture, Line, Picture, Rules, Seen
from pot.rules.cards import deal, each_of, replaced

SEATS = 1, 2, 3


class State(Struct, frozen=True):
    hands: tuple[int, ...]
    shown: tuple[int, ...] = ()
    stake: int = 0
    asked: tuple[int, ...] = ()
    claims: tuple[int, ...] = ()
    sheet: tuple[Line, ...] = ()

    @property
    def seat(self):
        return len(self.sheet) % 3 + 1


class Snap(Rules[State, int]):
    """An action is a stake, a card, or 1 to claim."""

    def start(self, rng):
        return State(deal(4095, (3, 3, 3), rng))

    def actors(self, state):
        return state.asked or (() if len(state.sheet) == 3 else (state.seat,))

    def window(self, state):
        return 3 if state.asked else 0

    def actions(self, state, seat):
        if seat not in self.actors(state):
            return ()
        if state.asked:
            return (0, 1) if state.hands[seat - 1] >> state.shown[-1] else (0,)
        return each_of(state.hands[seat - 1]) if state.stake else (2,)

    def apply(self, state, seat, action, rng):
        if not state.stake:
            return replace(state, stake=action)
        if not state.asked:
            hands = replaced(state.hands, seat, state.hands[seat - 1] ^ 1 << action)
            others = tuple(each for each in SEATS if each != seat)
            return replace(state, hands=hands, shown=(*state.shown, action), asked=others)
        claims = state.claims + (seat,) * action
        if state.asked[1:]:
            return replace(state, asked=state.asked[1:], claims=claims)
        taker = (*claims, state.seat)[0]
        line = Line(
            f"Card {state.shown[-1]}", replaced((0, 0, 0), taker, state.stake), f"{{{taker}}} takes it"
        )
        return State(state.hands, state.shown, sheet=(*state.sheet, line))

    def outcome(self, state):
        points = zip(*(line.points for line in state.sheet), strict=True)
        return None if self.actors(state) else tuple(map(sum, points))

    def observe(self, state, seat):
        hands = replaced((0, 0, 0), seat, state.hands[seat - 1])
        return Seen(seat, replace(state, hands=hands, claims=()), tuple(map(int.bit_count, state.hands)))

    def sample(self, knowledge, rng):
        state, seat = knowledge.state, knowledge.seat
        unseen = 4095 - sum(state.hands) - sum(1 << card for card in state.shown)
        hands = deal(unseen, replaced(knowledge.sizes, seat, 0), rng)
        return replace(state, hands=replaced(hands, seat, state.hands[seat - 1]))

    def layout(self, state):
        hands = {
            f"hand:{seat}": tuple(f"c{card}" for card in each_of(state.hands[seat - 1])) for seat in SEATS
        }
        return hands | {"spots/middle": tuple(f"c{card}" for card in state.shown)}

    def gesture(self, state, seat, action):
        if state.asked:
            return Gesture(word="Snap" if action else "Pass")
        if state.stake:
            return Gesture(f"hand:{seat}", kinds=(f"c{action}",))
        return Gesture(word="Stake", amount=2, most=50)

    def sized(self, state, seat, action, amount):
        return amount

    def picture(self, state):
        return Picture(
            chart=(("{1}", "{2}", "{3}"),), badges=replaced(("",) * 3, state.seat, f"Stakes {state.stake}")
        )

    def sheet(self, state):
        return state.sheet
