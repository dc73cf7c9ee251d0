"""Which cards each side held and played in a game, for a designer to set against who won."""

from typing import Any

from pot.model.game import hand
from pot.rules import Gesture, Laid, Seat
from pot.runner.loading import Variant


class Cards:
    """A card is a kind with a back. It is played by an action that takes it from a hand."""

    def __init__(self, loaded: Variant) -> None:
        self._rules = rules = loaded.rules
        self._keys = {kind.key for kind in loaded.game.kinds if kind.back is not None}
        self._sides = {seat: at for at, side in enumerate(rules.sides) for seat in side}
        self.drawn: set[tuple[int, str]] = set()
        self.played: set[tuple[int, str]] = set()
        """Each is a side, from 0, and a card's key."""

    def watch(self, state: Any, mover: Seat, gesture: Gesture) -> None:
        if not self._keys:
            return
        layout = self._rules.layout(state)
        for seat, side in self._sides.items():
            laid = layout.get(hand(seat), ())
            pieces = laid if isinstance(laid, tuple) else (laid,)
            held = self._keys & {each.kind if isinstance(each, Laid) else each for each in pieces}
            self.drawn.update((side, key) for key in held)
            if gesture.source == hand(seat) or (seat == mover and not gesture.source):
                self.played.update((side, key) for key in held.intersection(gesture.kinds))
