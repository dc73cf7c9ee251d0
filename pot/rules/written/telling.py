"""A move in words that all may read. A hidden piece is named only once the move has shown it."""

from contextlib import suppress

from pot.rules.contract import Seat
from pot.rules.words import counted
from pot.rules.written.gestures import SPATIAL, Choice, choices_of, title_of
from pot.rules.written.kinds import BACKED
from pot.rules.written.moves import PASS
from pot.rules.written.program import Program
from pot.rules.written.scenes import Witness
from pot.rules.written.world import HEIGHT_BITS, Action, NoLuck, Recorded, State, token_of, top


class Telling:
    def __init__(self, program: Program, state: State, seat: Seat, action: Action) -> None:
        self._setting, self._w, self._action = program.setting, program.world(state, seat), action
        self._title, self._choices = title_of(program, action), choices_of(program, action)
        self._spatial = [each for each in self._choices if each.type in SPATIAL]
        witness = Witness(program.setting)
        if self._spatial and not program.setting.sight.open:
            with suppress(NoLuck):
                program.apply(state, seat, action, Recorded(), witness)
        self._revealed = witness.revealed

    @property
    def notation(self) -> str:
        """As in `c3-d4`, `8 of clubs (hearts)`, `Buy Skiff` or `Bid 3`."""
        # A bare name would read as a card that is played.
        taken = len(self._spatial) == 1 and self._starts_on_card
        return f"{self._title.partition(' ')[0]} {self._chosen}" if taken else self._chosen

    @property
    def _starts_on_card(self) -> bool:
        """Whether the first choice is a card that lies on a point."""
        cells = self._setting.places.cells
        return any(self._is_named(each) and cells.keys() >= {*each.places} for each in self._spatial[:1])

    @property
    def _chosen(self) -> str:
        others = ", ".join(self._said(each) for each in self._choices if each.type not in SPATIAL)
        if not self._spatial:
            return f"{self._title} {others}".strip()
        named = [each for each in self._spatial if self._is_named(each)]
        # Beside a card and its target, the empty point that it is put on says little.
        parts = (" → " if named else "-").join(map(self._said, named or self._spatial))
        return f"{parts} ({others})" if others else parts

    def log(self, witness: Witness) -> str:
        """What follows the seat's name."""
        if witness.log or self._action == PASS:
            return witness.log or "passed"
        if not self._spatial:
            rolled = f"rolled {', '.join(witness.rolled)}" if witness.rolled and not self._choices else ""
            return rolled or f"chose “{self.notation}”"
        if self._starts_on_card:
            return f"chose “{self._title}”: {self._chosen}"
        return f"played {self.notation.replace(' → ', ' on ', 1)}"

    def _is_named(self, choice: Choice) -> bool:
        """A piece on a board goes by its point, but a card by its name."""
        cells = self._setting.places.cells
        return any(
            (choice.type == "piece" and piece >> HEIGHT_BITS not in cells)
            or (piece >> HEIGHT_BITS in cells and self._is_card(piece))
            for piece in self._pieces(choice)
        )

    def _is_card(self, piece: int) -> bool:
        """Or anything else in a game of cards, such as a hero. One that lies face down goes by its point."""
        setting = self._setting
        cards = token_of(self._w, piece) & BACKED or (setting.sight.backs and not setting.sight.open)
        return bool(cards and setting.sight.sees(self._w, piece, 0))

    def _pieces(self, choice: Choice) -> list[int]:
        return [*choice.values] if choice.type == "piece" else [top(self._w, each) for each in choice.values]

    def _said(self, choice: Choice) -> str:
        setting, w = self._setting, self._w
        if choice.type not in SPATIAL:
            return setting.spoken(w, choice.type, choice.values, 0, many=True)
        if not self._is_named(choice):
            return setting.spoken(w, "place", choice.places, 0, many=True)
        pieces = [*filter(None, self._pieces(choice))]
        seen = [setting.spoken(w, "piece", each, 0) for each in pieces if setting.sight.sees(w, each, 0)]
        # What came to light from there, and not what was chosen, which may be another card.
        shown = sorted(
            [name for place, name in self._revealed if place in choice.places][: len(pieces) - len(seen)]
        )
        unseen, thing = (
            len(pieces) - len(seen) - len(shown),
            "card" if token_of(w, pieces[0]) & BACKED else "piece",
        )
        rest = [f"a {thing}" if unseen == 1 else counted(unseen, thing)] * bool(unseen)
        return ", ".join([*seen, *shown, *rest])
