"""On a free table anything may lie face down, so its rules get a blank in place of each piece that is hidden.

A blank is a kind of its own, one for each back. What the rules are never given, they cannot give away.
"""

from collections import defaultdict
from dataclasses import replace

from pot.model.face import Face
from pot.model.game import Kind
from pot.rules.written.kinds import BOUND, KIND, OWNER_AT, Kinds
from pot.rules.written.places import Places
from pot.rules.written.setting import Parts, Setting
from pot.rules.written.sight import Origin, Sight, mask_of
from pot.rules.written.world import World, token_of


class Blanked(Setting):
    """A setting with the blanks. Each is of every family that holds all the pieces which it may be."""

    def __init__(self, parts: Parts, plain: Kinds, marks: list[str]) -> None:
        game = self.plain_game = parts.game
        alike: defaultdict[int | None, set[int]] = defaultdict(set)
        for number, kind in enumerate(game.kinds):
            if not kind.board:
                alike[kind.back_face].add(number)
        groups, blanks = {name: set(kinds) for name, kinds in parts.groups.items()}, list[Kind]()
        for back, kinds in alike.items():
            owners = {_owner(plain, kind) for kind in kinds}
            owned = owners != {0} and back is None
            for group in groups.values():
                if kinds <= group and not owned:
                    group.add(len(game.kinds) + len(blanks))
            key = f"~{back}" + (f":{min(owners)}" if len(owners) == 1 and any(owners) and not owned else "")
            fronts = (len(game.faces),) * 2
            blanks.append(
                Kind(key, "a piece", fronts) if back is None else Kind(key, "a card", (*fronts, back), back=2)
            )
        wider = replace(game, faces=(*game.faces, Face(1, 1, (), name="0")), kinds=(*game.kinds, *blanks))
        super().__init__(parts._replace(game=wider, groups=groups), marks)
        self.blanks = {back: self.kinds.token(n, 1) for n, back in enumerate(alike, len(game.kinds))}
        """The token for each back. It shows its second face, so that a `reset` of it can be noticed."""
        self.sight: AsSurveyed = AsSurveyed(self.places, {token & KIND for token in self.blanks.values()})


class AsSurveyed(Sight):
    def __init__(self, places: Places, blanks: set[int]) -> None:
        super().__init__(places, True)
        self.blanks = blanks

    def sees(self, w: World, piece: int, seat: int) -> bool:
        return token_of(w, piece) & KIND not in self.blanks

    def never_shows(self, origin: Origin, mine: bool) -> bool:
        """Whether a look there can find nothing but blanks."""
        private = 0 if mine and origin.own else mask_of(self._places.keepers)
        hidden = (self._sealed | private) & ~self._supplies
        spared = origin.roams or origin.only in ("seen", "count")
        return bool(origin.places) and not (spared or origin.places & ~hidden)


def _owner(kinds: Kinds, original: int) -> int:
    token = kinds.fresh[kinds.numbers[original]]
    return token >> OWNER_AT & 15 if token & BOUND else 0
