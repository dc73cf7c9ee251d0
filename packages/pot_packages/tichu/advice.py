"""How bots play Tichu: the calls, the trade, the wish and the Dragon's gift."""

from collections.abc import Sequence
from functools import cached_property

from pot.bots.climbing import quick_play
from pot.bots.contract import Advice, Dice, Turn
from pot.rules import Seat
from pot.rules.cards import each_of
from pot.rules.climbing import PASS, Play

from .cards import DECK, DOG, DRAGON, MAHJONG, PHOENIX, RANKS, bombs
from .outlook import TichuOutlook
from .playing import NO_BOMB, NO_WISH, Playing, Tricks
from .rules import State
from .trading import GRAND, TAKE, TICHU, Trading, gifts, seat_on

_CALLS_AT = 1.2
"""The most that a hand's split may cost, for a tichu."""
_STRONG = 1.5
"""A hand that costs less keeps its best card in the trade."""


class TichuAdvice(Advice[State, Play]):
    default = "heuristic"

    @cached_property
    def _tricks(self) -> Tricks:
        return Tricks(self.rules.seats, self.rules.chosen)

    def heuristic(self, turn: Turn, dice: Dice) -> Play:
        return self._ranked(turn.knowledge.state.play, turn.seat, turn.knowledge.sizes, turn.actions)[0]

    def trusts(self, turn: Turn) -> bool:
        """Playouts make no calls and no thoughtful trades, and tell moves apart only near the end."""
        play = turn.knowledge.state.play
        return isinstance(play, Trading) or play.phase != "turn" or turn.knowledge.sizes[turn.seat - 1] > 7

    def sensible(self, state: State, seat: Seat, actions: Sequence[Play]) -> Sequence[Play]:
        return self._ranked(state.play, seat, [hand.bit_count() for hand in state.play.hands], actions)[:3]

    def pick(self, state: State, seat: Seat, actions: Sequence[Play], dice: Dice) -> Play:
        if isinstance(state.play, Trading) or state.play.phase != "turn":
            return actions[0]
        return quick_play(state.play, seat, actions, DECK.suit_of, seat_on(seat, 2))

    def volunteer(self, turn: Turn, dice: Dice) -> Play | None:
        """A bomb that is not urgent waits for the pause, as the trick may yet grow or be won without it."""
        if not (held := [play for play in turn.actions if play.form == "bomb"]):
            return None
        outlook = TichuOutlook(self._tricks, turn.knowledge.state.play, turn.seat, turn.knowledge.sizes)
        bomb = outlook.ranked(held)[0]
        return bomb if outlook.is_urgent() and outlook.worth_bombing(bomb) else None

    def _ranked(
        self, state: Trading | Playing, seat: Seat, sizes: Sequence[int], actions: Sequence[Play]
    ) -> Sequence[Play]:
        plain = [action for action in actions if action != TICHU]
        if len(plain) == 1 and not plain[0].cards:
            return plain
        if isinstance(state, Trading):
            return [self._gift(state, seat, plain) if state.trading else _grand(state, seat)]
        if state.phase == "wish":
            return [_wish(state, seat)]
        if state.phase == "gift":
            # The last to go out hands over their tricks, so the points may yet come back.
            return [max(plain, key=lambda gift: sizes[seat_on(seat, gift.rank) - 1])]
        outlook = TichuOutlook(self._tricks, state, seat, sizes)
        if state.phase == "pause":
            return [*outlook.ranked(filter(outlook.worth_bombing, plain[1:])), NO_BOMB]
        ranked = outlook.ranked(plain)
        # The call waits for the first card, when most is known.
        return [TICHU] if TICHU in actions and ranked[0].cards and _calls(outlook) else ranked

    def _gift(self, state: Trading, seat: Seat, actions: Sequence[Play]) -> Play:
        """Rivals get what is least missed. The partner gets the best card, unless this hand is the better."""
        way, hand = actions[0].rank, state.hands[seat - 1]
        outlook = TichuOutlook(self._tricks, Playing((), state.hands, (0,) * 4), seat, (14,) * 4)
        own, partners = state.bets[seat - 1], state.bets[seat_on(seat, 2) - 1]
        cards = [1 << card for card in each_of(hand)]

        def loss(card: int) -> float:
            if card == DOG:  # It helps a caller's partner, and hinders a caller.
                return 9 if partners else -9 if own or state.bets[seat_on(seat, way) - 1] else 0
            height = 0.8 if card == MAHJONG else card.bit_length() / len(DECK.keys)
            return (
                outlook.split(hand ^ card).cost
                - outlook.split(hand).cost
                + height * (-0.3 if way == 2 else 2)
            )

        if way == 2 and not own and (partners or outlook.split(hand).cost > _STRONG):
            bombed = {card for bomb in bombs(hand, PASS) for card in cards if card & bomb.cards}
            return Play("give", max(set(cards) - bombed or cards), way)
        return Play("give", min(cards, key=loss), way)


def _grand(state: Trading, seat: Seat) -> Play:
    hand = state.hands[seat - 1]
    tops = (
        (hand & RANKS[14]).bit_count()
        + 2 * (hand & (PHOENIX | DRAGON)).bit_count()
        + 2 * bool(bombs(hand, PASS))
    )
    return GRAND if tops >= 4 + any(state.bets) and not state.bets[seat_on(seat, 2) - 1] else TAKE


def _calls(outlook: TichuOutlook) -> bool:
    if outlook.state.out or outlook.partner in outlook.callers:
        return False
    behind = 14 - min(outlook.sizes)
    cost = outlook.split(outlook.hand).cost - 0.5 * (not outlook.state.trick)
    return cost + 0.03 * behind**2 + 1.5 * len(outlook.callers) < _CALLS_AT


def _wish(state: Playing, seat: Seat) -> Play:
    """For the card that the next player was given, which may break up a combination."""
    given = gifts(state.given, seat)[seat_on(seat, 1)] & ~sum(state.shed)
    rank = next((rank for rank in range(2, 15) if given & RANKS[rank]), 0)
    return Play("wish", 0, rank) if rank and state.top.form == "single" else NO_WISH
