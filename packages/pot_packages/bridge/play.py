"""The play of a contract, with dummy and claims. An action is a card, a claim, or an answer to one."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pot.rules import Gesture, Laid, Layout, Picture, Rng, Seat, Seen, Step
from pot.rules.cards import each_of
from pot.rules.match import Round
from pot.rules.tricks import TRICK_SECONDS, TrickRound, Tricks
from pot.rules.words import counted
from pot_packages.bridge.auction import badge, chart
from pot_packages.bridge.laws import DECK, NO_TRUMPS, SEATS, Board, Contract, left_of, side_of

DISPUTE, ACCEPT, CLAIM = 90, 91, 100
"""CLAIM plus a number claims that many of the tricks that are left, and concedes the others."""
MOST_CLAIMS = 2
"""For each player in a board, so that play ends, and claims cannot be used to question the others."""

_COLUMNS = "abcd"
"""Of dummy's grid, from its right."""
_SUITS = (0, 2, 3, 1), (1, 3, 2, 0), (2, 3, 1, 0), (3, 2, 0, 1), (3, 2, 0, 1)
"""Dummy's by strain: trumps first, and red and black in turn."""
_CLAIMS = [tuple(CLAIM + n for n in dict.fromkeys((left, 1, 0))) for left in range(14)]
"""By the tricks that are left. The claim of one stands for any number short of all."""


class Play(Struct, frozen=True, array_like=True, tag=True, gc=False):
    waiting: tuple[Seat, ...]
    tricks: Tricks
    claimers: tuple[Seat, ...] = ()
    """Who made each claim so far."""
    claim: int | None = None
    """The tricks of the last, unless it has been disputed."""
    disputers: tuple[Seat, ...] = ()
    """A secret, since to know who objects is to know who holds the missing card."""

    @property
    def left(self) -> int:
        return 13 - len(self.tricks.done)


class Playing(Round[Play, int]):
    def __init__(self, chosen: Mapping[str, str], board: Board, calls: Sequence[int]) -> None:
        super().__init__(4, chosen)
        contract = Contract.reached(board.dealer, calls)
        assert contract
        self.board, self.auction, self.contract = board, calls, contract
        self.declarer, self.dummy = contract.declarer, left_of(contract.declarer, 2)
        trumps = 0 if contract.strain == NO_TRUMPS else DECK.suits[contract.strain]
        self._tricks = TrickRound(4, chosen, DECK, trumps=trumps)
        self._claims = chosen["claims"] == "allowed"

    def begin(self, hands: tuple[int, ...]) -> Play:
        return self._turn(self._tricks.begin(hands, left_of(self.declarer)), ())

    def actions(self, state: Play, seat: Seat) -> Sequence[int]:
        if state.claim is not None:
            return (DISPUTE, ACCEPT) if seat in state.waiting else ()
        if seat in state.waiting:
            cards = self._tricks.actions(state.tricks, state.tricks.waiting[0])
        elif seat == self.declarer and state.waiting:
            cards = ()
        else:
            return ()
        if self._claims and state.claimers.count(seat) < MOST_CLAIMS:
            return *cards, *_CLAIMS[state.left]
        return cards

    def apply(self, state: Play, seat: Seat, action: int, rng: Rng) -> Play:
        tricks = state.tricks
        if action < DISPUTE:
            return self._turn(self._tricks.apply(tricks, tricks.waiting[0], action, rng), state.claimers)
        if action >= CLAIM:
            return Play(self._judges(seat), tricks, (*state.claimers, seat), action - CLAIM)
        waiting = tuple(each for each in state.waiting if each != seat)
        disputers = state.disputers + (seat,) * (action == DISPUTE)
        if disputers and not waiting:
            return self._turn(tricks, state.claimers)
        return replace(state, waiting=waiting, disputers=disputers)

    def taken(self, state: Play, seat: Seat) -> int:
        """The tricks of a seat's side, with those of a claim that has been accepted."""
        side = side_of(seat)
        won = sum(state.tricks.won[side::2]).bit_count() // 4
        if state.waiting or state.claim is None:
            return won
        return won + (state.claim if side_of(state.claimers[-1]) == side else state.left - state.claim)

    def observe(self, state: Play, seat: Seat) -> Seen[Play]:
        seen = self._tricks.observe(state.tricks, seat)
        hands = tuple(
            hand * (each == seat or seat in self._viewers(state, each))
            for each, hand in enumerate(state.tricks.hands, 1)
        )
        own = (seat,) * (seat in state.disputers)
        known = replace(state, tricks=replace(seen.state, hands=hands), disputers=own)
        return Seen(seat, known, seen.sizes, seen.barred)

    def sample(self, knowledge: Seen[Play], rng: Rng) -> Play:
        state, seat = knowledge.state, knowledge.seat
        tricks = self._tricks.sample(Seen(seat, state.tricks, knowledge.sizes, knowledge.barred), rng)
        judges = self._judges(state.claimers[-1]) if state.waiting and state.claim is not None else ()
        unknown = [each for each in judges if each != seat and each not in state.waiting]
        guessed = tuple(each for each in unknown if rng.randrange(2))
        return replace(state, tricks=tricks, disputers=state.disputers + guessed)

    def layout(self, state: Play) -> Layout:
        layout = dict(self._tricks.layout(state.tricks))
        # The trick lies off centre, to leave room for dummy's longest suit.
        for at, seat in enumerate((left_of(self.dummy, steps) for steps in range(4)), 1):
            if card := layout.pop(f"trick:{seat}", None):
                layout[f"opposite:{self.dummy}/{at}"] = card
        for seat, hand in enumerate(state.tricks.hands, 1):
            viewers = self._viewers(state, seat)
            if viewers and seat == self.dummy:
                layout[f"hand:{seat}"] = ()
                layout |= {spot: DECK.keys[card] for card, spot in self._spread(hand).items()}
            elif viewers:
                layout[f"hand:{seat}"] = tuple(Laid(key, shown=viewers) for key in DECK.keys_of(hand))
        return layout

    def gesture(self, state: Play, seat: Seat, action: int) -> Gesture:
        if action < DISPUTE:
            if state.tricks.waiting[0] != self.dummy:
                return self._tricks.gesture(state.tricks, seat, action)
            return Gesture(
                self._spread(state.tricks.hands[self.dummy - 1])[action], kinds=(DECK.keys[action],)
            )
        if action < CLAIM:
            return Gesture(word="Accept" if action == ACCEPT else "Dispute")
        if action - CLAIM in (0, state.left):
            return Gesture(word="Concede the rest" if action == CLAIM else "Claim the rest")
        return Gesture(word="Claim", amount=action - CLAIM, most=state.left - 1)

    def sized(self, state: Play, seat: Seat, action: int, amount: int) -> int:
        return CLAIM + amount

    def why_not(self, knowledge: Seen[Play], seat: Seat, gesture: Gesture) -> str:
        state, turn = knowledge.state, knowledge.state.tricks.waiting[0]
        if state.claim is not None:
            return "Accept the claim, or dispute it."
        if gesture.word.startswith(("Claim", "Concede")):
            return "You may claim only twice in a board." if self._claims else "This table plays every card."
        if not gesture.source.startswith(f"{'dummy' if turn == self.dummy else 'hand'}:{turn}"):
            return "Play a card from dummy." if turn == self.dummy else "Play a card from your hand."
        return self._tricks.why_not(Seen(turn, state.tricks), turn, gesture)

    def prompt(self, state: Play, seat: Seat) -> str:
        if seat not in state.waiting:
            return "You are dummy: your partner plays your cards" if seat == self.dummy else ""
        if state.claim is not None:
            return f"{{{state.claimers[-1]}}} {_claimed(state.claim, state.left)}. Do you agree?"
        if seat != self.declarer:
            return "" if self._viewers(state, self.dummy) else "Make the opening lead"
        return "Play from dummy" if self.dummy in state.tricks.waiting else "Play from your hand"

    def notation(self, state: Play, seat: Seat, action: int) -> str:
        return DECK.names[action] if action < DISPUTE else f"Claim {action - CLAIM}" * (action >= CLAIM)

    def column(self, state: Play, seat: Seat, action: int) -> Seat:
        return state.tricks.waiting[0] if action < DISPUTE else seat

    def tell(self, state: Play, seat: Seat, action: int, after: Play) -> str:
        if action < DISPUTE:
            whose = " from dummy" * (self.dummy in state.tricks.waiting)
            return self._tricks.tell(state.tricks, seat, action, after.tricks) + whose
        if action >= CLAIM:
            return _claimed(action - CLAIM, state.left)
        if after.claim is None:
            return "answered. The claim is not agreed, so play goes on"
        return "answered" if after.waiting else "answered. The claim is agreed"

    def steps(self, state: Play, seat: Seat, action: int, after: Play) -> Sequence[Step]:
        if after.left == state.left:
            return ()
        full = replace(state.tricks, hands=after.tricks.hands, trick=after.tricks.done[-1][1])
        says = f"{{{after.tricks.leader}}} took the trick"
        return [Step(self.layout(replace(state, tricks=full)), TRICK_SECONDS, says, self.picture(state))]

    def status(self, state: Play) -> str:
        taken = f"{self.taken(state, self.declarer)} of {self.contract.level + 6} tricks"
        return f"Board {self.board.number}, {self.contract.short} by {{{self.declarer}}}: {taken}"

    def picture(self, state: Play) -> Picture:
        badges = []
        for seat in SEATS:
            role = {self.declarer: self.contract.short, self.dummy: "Dummy"}.get(seat, "")
            leads = "Leads" * (seat == state.tricks.leader and bool(state.waiting))
            taken = self.taken(state, seat) * (seat != self.dummy)
            badges.append(badge(self.board, seat, role, leads, counted(taken, "trick") * bool(taken)))
        return Picture(
            tuple(badges), chart(self.board, self.auction), self._tricks.picture(state.tricks).last
        )

    def _turn(self, tricks: Tricks, claimers: tuple[Seat, ...]) -> Play:
        return Play((self.declarer,) if self.dummy in tricks.waiting else tricks.waiting, tricks, claimers)

    def _judges(self, claimer: Seat) -> tuple[Seat, ...]:
        """A defender's partner answers too, as the tricks that are given up are also theirs."""
        return tuple(seat for seat in SEATS if seat not in (claimer, self.dummy))

    def _viewers(self, state: Play, seat: Seat) -> tuple[Seat, ...]:
        """The others who see a hand. A claimer's is never shown to their partner."""
        if not state.waiting or (seat == self.dummy and (state.tricks.trick or state.tricks.done)):
            return SEATS
        return (left_of(seat), left_of(seat, 3)) if seat in state.claimers else ()

    def _spread(self, hand: int) -> dict[int, str]:
        """Each of dummy's cards with its point."""
        return {
            card: f"dummy:{self.dummy}/{column}{row}"
            for column, suit in zip(_COLUMNS, _SUITS[self.contract.strain], strict=True)
            for row, card in enumerate(reversed(each_of(hand & DECK.suits[suit])), 1)
        }


def _claimed(tricks: int, left: int) -> str:
    last = f"the last {left} tricks" if left > 1 else "the last trick"
    return (
        f"claimed {last}"
        if tricks == left
        else f"claimed {tricks} of {last}"
        if tricks
        else f"conceded {last}"
    )
