"""How bots play mahjong: they steer for a hand that has enough faan, and always take a win."""

from collections.abc import Sequence

from pot.bots.contract import Advice, Dice, Turn
from pot.rules import Seat
from pot.rules.match import Progress
from pot_packages.mahjong.hand import PASS, WIN, Hand, Move
from pot_packages.mahjong.outlook import Outlook, company
from pot_packages.mahjong.play import Terms
from pot_packages.mahjong.rules import Mahjong
from pot_packages.mahjong.tiles import NO_TILE, Meld, joined, without

State = Progress[Terms, Hand]
_CLAIM, _KONG = 1.15, 0.9
"""How many times its promise a hand must have after each. A claim costs a draw, and a kong gives one."""
_OPENING = 0.02
"""The promise that a claim must add besides, since it ties a hand that is far from a win to one aim."""


class MahjongAdvice(Advice[State, Move]):
    default = "heuristic"
    rules: Mahjong

    def heuristic(self, turn: Turn, dice: Dice) -> Move:
        if WIN in turn.actions:
            return WIN
        state, seat = turn.knowledge.state, turn.seat
        hand: Hand = state.play
        sets: list[Move] = [move for move in turn.actions if move.word not in ("pass", "discard")]
        if hand.offer != NO_TILE and not sets:
            return PASS
        outlook = Outlook(self.rules.round(state.terms), hand, seat)
        held, melds, plain = hand.held[seat - 1], hand.melds[seat - 1], PASS
        if hand.offer == NO_TILE:
            plain = Move("discard", outlook.discard(held, melds))
            held = without(held, (plain.tile,))
        merits = {plain: outlook.promise(held, melds)} | {move: _merit(outlook, move) for move in sets}
        return max(merits, key=merits.__getitem__)

    def trusts(self, turn: Turn) -> bool:
        """Playouts claim no sets, so they can judge only discards."""
        return any(move.word != "discard" for move in turn.actions)

    def pick(self, state: State, seat: Seat, actions: Sequence[Move], dice: Dice) -> Move:
        if WIN in actions or PASS in actions:
            return WIN if WIN in actions else PASS
        held = state.play.held[seat - 1]
        return min(actions, key=lambda move: company(held, move.tile))


def _merit(outlook: Outlook, move: Move) -> float:
    """Of the hand after a claim or a kong."""
    hand, seat = outlook.hand, outlook.seat
    held, melds = hand.held[seat - 1], hand.melds[seat - 1]
    if hand.offer != NO_TILE:
        meld = Meld(*move, hand.turn)
        held, melds = without(joined(held, hand.offer), meld.tiles), (*melds, meld)
    elif held.count(move.tile) == 4:
        held, melds = without(held, (move.tile,) * 4), (*melds, Meld(*move))
    else:
        held = without(held, (move.tile,))  # It joins a pung, which is worth the same.
    if move.word == "kong":
        return outlook.promise(held, melds) / _KONG
    return outlook.best_promise(held, melds) / _CLAIM - _OPENING
