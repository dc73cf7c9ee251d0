"""Which cards each side held and played in a game, for a designer to set against who won."""

from typing import Any

from pot.model.game import hand
from pot.rules import Gesture, Laid, Seat
from pot.rules.written.gestures import SPATIAL, choices_of, kinds_of
from pot.rules.written.kinds import BACKED
from pot.rules.written.program import Program
from pot.rules.written.world import Action, State, token_of, top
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


def chosen_cards(program: Program, state: State, seat: Seat, action: Action) -> tuple[str, ...]:
    """The keys of the cards that a written move first chooses, if the seat can see them."""
    first = next((each for each in choices_of(program, action) if each.type in SPATIAL), None)
    if not (first and program.setting.sight.backs):
        return ()
    w, sees = program.world(state, seat), program.setting.sight.sees
    pieces = first.values if first.type == "piece" else [top(w, place) for place in first.values]
    return kinds_of(
        program, w, [each for each in pieces if token_of(w, each) & BACKED and sees(w, each, seat)]
    )
