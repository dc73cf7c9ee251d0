"""The tricks of a deal, with the wish, bombs out of turn, the Dog and the Dragon."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pot.rules import Gesture, Layout, Rng, Seat, Seen, Step
from pot.rules.cards import replaced
from pot.rules.climbing import PASS, RANK_NAMES, RANK_SIGNS, Climb, ClimbingRound, Play
from pot.rules.words import capital, dotted

from . import cards
from .cards import DECK, DOG, DRAGON, MAHJONG, RANKS
from .trading import BETS, SEATS, TICHU, WAYS, Given, Trading, gifts, listed, receipts, seat_on

NO_BOMB, NO_WISH = Play("no bomb"), Play("none")
WISHES = (NO_WISH, *(Play("wish", 0, rank) for rank in RANK_SIGNS))
DRAGON_GIFTS = (Play("dragon", 0, 3), Play("dragon", 0, 1))
"""Their ranks are ways, as in the trade."""


class Lapse(Struct, frozen=True, array_like=True, gc=False):
    """A turn on which a seat did not grant the wish, and so showed that it could not."""

    seat: Seat
    wish: int
    top: Play
    shed: int


class Playing(Climb, frozen=True):
    phase: Literal["turn", "wish", "pause", "gift"] = "turn"
    bets: tuple[int, ...] = (0,) * 4
    given: Given = (0,) * 12
    won: tuple[int, ...] = (0,) * 4
    out: tuple[Seat, ...] = ()
    """In the order that they went out."""
    opener: Seat = 1
    """Who led first, and so had the Mah Jong."""
    wish: int = 0
    lapses: tuple[Lapse, ...] = ()
    asked: Play = PASS
    """What was on top when the last pause began."""

    @property
    def double_victory(self) -> bool:
        return len(self.out) == 2 and self.out[1] == seat_on(self.out[0], 2)

    @property
    def decided(self) -> bool:
        return len(self.out) == 3 or self.double_victory


def begin(trade: Trading) -> Playing:
    hands = tuple(trade.hands[seat - 1] | sum(receipts(trade.given, seat).values()) for seat in SEATS)
    opener = next(seat for seat in SEATS if hands[seat - 1] & MAHJONG)
    return Playing((opener,), hands, (0,) * 4, bets=trade.bets, given=trade.given, opener=opener)


class Tricks(ClimbingRound[Playing]):
    columns = 15

    def __init__(self, seats: int, chosen: Mapping[str, str]) -> None:
        super().__init__(seats, chosen, DECK)

    def beating(self, hand: int, top: Play) -> list[Play]:
        return cards.beating(hand, top)

    def name(self, play: Play) -> str:
        return cards.name(play)

    def in_order(self, play: Play) -> Sequence[int]:
        return cards.in_order(play)

    def actions(self, state: Playing, seat: Seat) -> Sequence[Play]:
        hand, top, waited_for = state.hands[seat - 1], state.top, seat in state.waiting
        if state.phase == "pause":
            return [NO_BOMB, *cards.bombs(hand, state.asked)] if waited_for else ()
        call = [] if state.bets[seat - 1] or state.shed[seat - 1] or state.decided else [TICHU]
        if state.phase != "turn":
            return (WISHES if state.phase == "wish" else DRAGON_GIFTS) if waited_for else call
        if not waited_for:
            return cards.bombs(hand, top) + call if state.trick and state.waiting else call
        plays = cards.beating(hand, top)
        if state.wish and any(play.cards & RANKS[state.wish] for play in plays):
            # Any bomb may fall on a trick, as it might have an instant before the turn came.
            free = "bomb" if state.trick else ""
            return [play for play in plays if play.cards & RANKS[state.wish] or play.form == free] + call
        return [PASS, *plays, *call] if state.trick else plays + call

    def apply(self, state: Playing, seat: Seat, action: Play, rng: Rng) -> Playing:
        if action == TICHU:
            return replace(state, bets=replaced(state.bets, seat, action.rank))
        if state.phase == "pause":
            return self._answer(state, seat, action)
        if state.phase == "wish":
            return self._go_on(replace(state, wish=action.rank), seat)
        if state.phase == "gift":
            return self._gather(state, seat_on(seat, action.rank), seat)
        if (
            state.wish
            and not action.cards & RANKS[state.wish]
            and not (state.trick and action.form == "bomb")
        ):
            lapse = Lapse(seat, state.wish, state.top, state.shed[seat - 1])
            state = replace(state, lapses=(*state.lapses, lapse))
        if not action.cards:
            return self._go_on(replace(state, passed=(*state.passed, seat)), seat)
        state = self.lay(state, seat, action)
        if action.cards & MAHJONG and not state.decided:
            return replace(state, waiting=(seat,), phase="wish")
        if action.cards == DOG and not state.decided:
            return self._gather(state, seat, seat_on(seat, 2))
        return self._go_on(state, seat)

    def lay(self, state: Playing, seat: Seat, play: Play) -> Playing:
        state = super().lay(state, seat, play)
        if state.wish and play.cards & RANKS[state.wish]:
            state = replace(state, wish=0)
        return state if state.hands[seat - 1] else replace(state, out=(*state.out, seat))

    def _go_on(self, state: Playing, seat: Seat) -> Playing:
        owner = state.trick[-1][0]
        if state.double_victory:
            return replace(state, waiting=(), phase="turn")
        if state.decided:
            return self._win(state)
        if following := self.challenger(state, seat):
            return replace(state, waiting=(following,), phase="turn")
        # All can count cards, so to leave out those with too few for a bomb tells nothing.
        if able := tuple(each for each in self.round_from[owner] if state.hands[each - 1].bit_count() > 3):
            return replace(state, waiting=able, phase="pause", asked=state.top)
        return self._win(state)

    def _answer(self, state: Playing, seat: Seat, action: Play) -> Playing:
        """Answers are given unseen, so a bomb may come too late for a higher one, and stay in its hand."""
        if action.rank > state.top.rank and not state.decided:
            state = self.lay(state, seat, action)
        if waiting := tuple(each for each in state.waiting if each != seat):
            return replace(state, waiting=waiting)
        return self._win(state) if state.passed else self._go_on(state, state.trick[-1][0])

    def _win(self, state: Playing) -> Playing:
        owner = state.trick[-1][0]
        if state.top.cards == DRAGON:
            return replace(state, waiting=(owner,), phase="gift")
        return self._gather(state, owner, owner)

    def _gather(self, state: Playing, taker: Seat, leader: Seat) -> Playing:
        """The last trick of a deal is counted, but left lying to be seen."""
        state = replace(
            state, won=replaced(state.won, taker, state.won[taker - 1] | state.lying), phase="turn"
        )
        return replace(state, waiting=()) if state.decided else self.clear(state, leader)

    def window(self, state: Playing) -> float:
        return float(self.chosen["pause"].split()[0]) if state.phase == "pause" else 0

    def observe(self, state: Playing, seat: Seat) -> Seen[Playing]:
        known = sum(gifts(state.given, seat).values()) | sum(receipts(state.given, seat).values())
        return super().observe(replace(state, given=tuple(card & known for card in state.given)), seat)

    def placed(self, state: Playing, seat: Seat) -> Sequence[int]:
        known = list(state.hands)
        for holder, card in (*gifts(state.given, seat).items(), (state.opener, MAHJONG)):
            known[holder - 1] |= card & ~state.shed[holder - 1]
        return known

    def barred(self, state: Playing) -> tuple[int, ...]:
        """Who did not grant a wish that one card would have, has no card of that rank."""
        barred = [0] * 4
        for each in state.lapses:
            if _can_grant(each.wish, (wished := RANKS[each.wish]) & -wished, each.top):
                barred[each.seat - 1] |= wished
        return tuple(barred)

    def agrees(self, state: Playing) -> bool:
        dealt = tuple(map(int.__or__, state.hands, state.shed))
        return not any(
            _can_grant(each.wish, dealt[each.seat - 1] - each.shed, each.top) for each in state.lapses
        )

    def layout(self, state: Playing) -> Layout:
        won = {f"tricks:{seat}": DECK.keys_of(state.won[seat - 1] & ~state.lying) for seat in SEATS}
        return {**super().layout(state), **won}

    def gesture(self, state: Playing, seat: Seat, action: Play) -> Gesture:
        if action.form == "wish":
            return Gesture(word=RANK_SIGNS[action.rank])
        if action.form == "dragon":
            taker = seat_on(seat, action.rank)
            return Gesture(word=f"Give the trick {WAYS[action.rank]}", label=f"Give to {{{taker}}}")
        if action.cards and state.phase == "pause":
            return Gesture(word=capital(self.name(action)))  # There is no time to select its cards.
        return super().gesture(state, seat, action)

    def duty(self, state: Playing) -> str:
        if _can_grant(state.wish, state.hands[state.waiting[0] - 1], state.top):
            return f"You must grant the wish for {_a(state.wish)}."
        return ""

    def why_not(self, knowledge: Seen[Playing], seat: Seat, gesture: Gesture) -> str:
        state = knowledge.state
        if gesture.word == "Tichu":
            return "You may call once, before you play your first card, and not in the pause for bombs."
        if state.phase == "pause":
            return "Only a bomb can be played now, by its button."
        return (
            super().why_not(knowledge, seat, gesture) if state.phase == "turn" else self.prompt(state, seat)
        )

    def prompt(self, state: Playing, seat: Seat) -> str:
        if state.phase == "turn" or seat not in state.waiting:
            # The cards that came in the trade are named until the seat has had its first turn.
            if state.last or state.shed[seat - 1] or seat in state.passed:
                return super().prompt(state, seat)
            duty = self.duty(state) if seat in state.waiting else ""
            return duty or f"You got {listed(receipts(state.given, seat), 'from')}."
        if state.phase == "pause":
            return "The last chance to bomb this trick."
        if state.phase == "wish":
            return "Wish for a rank."
        return f"Give the Dragon's trick to {{{seat_on(seat, 3)}}} or {{{seat_on(seat, 1)}}}."

    def notation(self, state: Playing, seat: Seat, action: Play) -> str:
        if action.cards:
            late = state.phase == "pause" and (state.decided or action.rank <= state.top.rank)
            return "" if late else self.card_names(action)
        if action.form == "wish":
            return f"Wish {RANK_SIGNS[action.rank]}"
        if action.form == "dragon":
            return f"Dragon to {{{seat_on(seat, action.rank)}}}"
        return action.form.capitalize() * (action in (PASS, TICHU))

    def tell(self, state: Playing, seat: Seat, action: Play, after: Playing) -> str:
        if action == TICHU:
            return "called tichu"
        if state.phase == "wish":
            return f"wished for {_a(action.rank)}" if action.rank else "made no wish"
        if state.phase == "gift":
            return f"gave the Dragon's trick to {{{seat_on(seat, action.rank)}}}"
        if state.phase == "pause" and after.hands == state.hands:
            return ""
        return super().tell(state, seat, action, after) + " and went out" * (after.out != state.out)

    def steps(self, state: Playing, seat: Seat, action: Play, after: Playing) -> Sequence[Step]:
        if action.cards == DOG and not after.trick:
            return [Step(self.layout(self.lay(state, seat, action)))]
        return ()

    def status(self, state: Playing) -> str:
        now = {"wish": "The wish", "pause": "Any bombs?", "gift": "The Dragon's gift"}.get(state.phase)
        wish = f"Wish: {_a(state.wish)}" if state.wish else ""
        return dotted(now or super().status(state), wish)

    def badges(self, state: Playing, seat: Seat) -> list[str]:
        bet = [BETS[state.bets[seat - 1]].capitalize()] if state.bets[seat - 1] else []
        out = [f"Out {('first', 'second', 'third')[state.out.index(seat)]}"] if seat in state.out else []
        taken = cards.points(state.won[seat - 1])
        return bet + (out or super().badges(state, seat)) + [f"{taken} taken"] * bool(taken)


def _can_grant(wish: int, hand: int, top: Play) -> bool:
    wished = hand & RANKS[wish]
    return bool(wish and wished) and any(play.cards & wished for play in cards.beating(hand, top))


def _a(rank: int) -> str:
    return f"{'an' if rank in (8, 14) else 'a'} {RANK_NAMES[rank]}"
