"""Watches a move being made, for what all may be told of it and for the pictures on its way."""

from msgspec.structs import replace

from pot.model.game import BOX
from pot.rules.arranging import listed
from pot.rules.contract import Step
from pot.rules.written.kinds import KIND
from pot.rules.written.laying import Laying
from pot.rules.written.limits import MAX_PICTURED, MAX_SCENES
from pot.rules.written.setting import Setting
from pot.rules.written.world import HEIGHT_BITS, Watch, World, token_of

_GLANCE, _LOOK, _PAUSE = 0.25, 0.7, 1.0
"""Seconds."""
_SAID = 1000
"""Characters, where the last step must say all that is left."""


class Witness(Watch):
    """Notes only what a spectator sees."""

    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self.log = ""
        self.revealed: list[tuple[int, str]] = []
        """The place that each piece came out of hiding from, and its name."""
        self.rolled: list[str] = []
        self._were: list[tuple[int, bool]] = []
        """Where each piece of the present deed lay, and whether it was seen."""

    def before(self, w: World, verb: str, pieces: list[int], to: int) -> None:
        self._were = [(piece >> HEIGHT_BITS, self._seen(w, piece)) for piece in pieces]

    def after(self, w: World, verb: str, pieces: list[int], tokens: list[int]) -> None:
        kinds = self._setting.kinds
        for piece, (place, was_seen) in zip(pieces, self._were, strict=True):
            if self._seen(w, piece):
                token = token_of(w, piece)
                self.revealed += [] if was_seen else [(place, kinds.all[token & KIND].name)]
                self.rolled += [kinds.face(token) or str(kinds.pips(token))] if verb == "roll" else []

    def hear(self, w: World, verb: str, text: str) -> None:
        if verb == "log":
            self.log = text

    def _seen(self, w: World, piece: int) -> bool:
        return self._setting.sight.sees(w, piece, 0)


class Scenes(Witness):
    """Cuts a move into steps, wherever something would be missed.

    A table moves as few pieces as it can. If a card were played and its copy drawn in one step, all would see
    that the hand did not change. So what moves unseen has a step of its own, for each place that it leaves.
    """

    def __init__(self, setting: Setting, laying: Laying) -> None:
        super().__init__(setting)
        self._laying = laying
        self._steps: list[Step] = []
        self._size = 0
        self._changed: set[int] = set()
        """The places where something has happened in plain sight, since the last step."""
        self._bared: set[int] = set()
        """Those of them where a piece has come out of hiding."""
        self._secrets: set[frozenset[int]] = set()
        """For each movement since then, the places that its pieces left unseen."""
        self._then: World = []
        """The world before the present deed, while there is room for a step."""
        self._told = False
        """Whether the last step was the author's own, so that tidying up after it needs no other."""

    @property
    def steps(self) -> list[Step]:
        """If there are too few to keep secrets apart, all goes into the box, and is laid out from there."""
        if len(self._secrets) < 2:
            return self._steps
        last = self._steps[-1].layout
        kinds = sorted(
            each if isinstance(each, str) else each.kind for row in last.values() for each in listed(row)
        )
        return [*self._steps, Step({**dict.fromkeys(last, ()), BOX: tuple(kinds)}, _GLANCE)]

    def before(self, w: World, verb: str, pieces: list[int], to: int) -> None:
        super().before(w, verb, pieces, to)
        places = {place for place, _ in self._were}
        if (verb in ("move", "roll", "shuffle") and places & self._changed) or {to, *places} & self._bared:
            self._cut(w, _LOOK)
        self._then = w.copy() if self._has_room() else []

    def after(self, w: World, verb: str, pieces: list[int], tokens: list[int]) -> None:
        super().after(w, verb, pieces, tokens)
        deeds = [
            (*was, piece >> HEIGHT_BITS, self._seen(w, piece))
            for was, piece in zip(self._were, pieces, strict=True)
        ]
        cells = self._setting.places.cells
        dice = {place for _, _, place, seen in deeds if verb == "roll" and seen and place in cells}
        if dice and self._then and all(w[place][-1] == self._then[place][-1] for place in dice):
            self._cut(self._then, _GLANCE, tumbling=dice)  # They show the same, and would seem not to move.
        if verb == "move":
            secret = frozenset(self._known(source) for source, was, _, seen in deeds if not (was or seen))
            if self._secrets - {secret}:
                self._cut(self._then, _GLANCE)
            self._secrets.add(secret)
        elif self._told and verb != "roll":
            return
        self._changed |= {place for _, _, place, seen in deeds if seen and (verb == "move" or place in cells)}
        self._bared |= {place for _, was, place, seen in deeds if seen and not was and place not in cells}

    def hear(self, w: World, verb: str, text: str) -> None:
        super().hear(w, verb, text)
        if verb != "log":
            self._cut(w, _LOOK if text else _PAUSE, text)
            self._told = True

    def _known(self, place: int) -> int:
        """All know whose private grid a piece leaves, but not which point. That is told as minus the seat."""
        places = self._setting.places
        return -places.keepers[place] if place in places.cells and place in places.keepers else place

    def _has_room(self) -> bool:
        return len(self._steps) < MAX_SCENES and self._size < MAX_PICTURED

    def _cut(self, w: World, seconds: float, says: str = "", tumbling: set[int] | None = None) -> None:
        if self._has_room():
            self._size += self._laying.size(w)
            self._steps.append(Step(self._laying.layout(w, tumbling or ()), seconds, says))
            self._secrets = set()
        elif says:
            self._steps[-1] = replace(self._steps[-1], says=f"{self._steps[-1].says} {says}".strip()[:_SAID])
        self._changed, self._bared = set(), set()
        self._told = False
