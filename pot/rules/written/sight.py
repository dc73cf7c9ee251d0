"""Who sees which piece. It errs on the side of secrecy, and needs no history.

While rules are compiled, it learns where pieces may go, lie face down and be shuffled. It then says whether
a phrase may touch a hidden piece, and in play what each seat knows.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from pot.rules.written.kinds import DOWN, SHOWN_AT
from pot.rules.written.places import Places
from pot.rules.written.world import HEIGHT, HEIGHT_BITS, World


class Origin(NamedTuple):
    """Where a phrase's places, or its pieces, may be."""

    places: int
    own: bool = False
    """Of the copies that each seat has, only the acting seat's."""
    holder: bool = False
    """They are containers or hands."""
    roams: bool = False
    """Or wherever a piece can get to from there."""
    followed: bool = False
    """They are pieces that a name has followed since they lay there, so their places roam."""
    only: str = ""
    """`top` or `seen`: of the pieces there, only those. `count`: only how many there are."""
    variable: int = 0
    """If they are those that the variable in this slot may hold."""


def mask_of(places: Iterable[int]) -> int:
    return sum(1 << place for place in set(places))


def spread(origins: Iterable[Origin]) -> int:
    mask = 0
    for origin in origins:
        mask |= origin.places
    return mask


class Sight:
    def __init__(self, places: Places, backs: bool, alike: bool = False) -> None:
        """If the pieces are `alike`, then to count them is to know them."""
        self._places, self.backs, self._alike = places, backs, alike
        self.flows: set[tuple[int, int]] = set()
        """Each is the places that pieces may leave, and those that they may then reach."""
        self.stocked = self.down = self.flipped = self.shuffled = 0
        """Where pieces start; may be laid face down; may have been before being turned so; are shuffled."""
        self.named = 0
        """The places that the rules name. Only there, or on a grid with a piece, can they put anything."""
        self._held: dict[int, int] = {}
        """By a variable's slot, the places that it may hold."""
        self.open = False
        containers = places.containers.items()
        self._private, self._supplies = mask_of(places.keepers), mask_of(places.supplies)
        self._face_down = (
            mask_of(place for place, each in containers if each.facing == "down") & ~self._supplies
        )
        bags = (place for place, each in containers if each.order == "random")
        self._sealed = self._face_down | mask_of((*bags, places.box))
        self._closed = mask_of(place for place, each in containers if each.look == "nobody")
        self._owners_only = mask_of(place for place, each in containers if each.look == "owner")
        self._spend: Callable[[int], None]

    def remember(self, variable: int, origins: Iterable[Origin]) -> None:
        for origin in origins:
            self._held[variable] = self._held.get(variable, 0) | (-1 if origin.roams else origin.places)

    def conclude(self, spend: Callable[[int], None]) -> None:
        """Once every rule has been compiled. `spend` pays for the work."""
        places, self._spend = self._places, spend
        named = self.named | self.stocked
        named |= sum(grid for grid in places.grids.values() if grid & named)
        self.flows = {(sources, targets & named) for sources, targets in self.flows}
        down = self.down | self._reach(self.flipped)
        down |= self._reach(down & places.points, places.points)
        self.down = down & ~mask_of(places.facings) & ~self._supplies if self.backs else 0
        hiding = self._private | self._face_down | self.down | self.shuffled
        hiding = places.secluded if self._alike else hiding
        self.open = not hiding & self._reach(self.stocked)

    def hiding(self, origin: Origin, mine: bool) -> int:
        """Those of its places where the acting seat, or else a spectator, may not see what is asked."""
        if self.open or (mine and origin.only == "seen"):
            return 0
        own, hidden = mine and origin.own, self.down | self._sealed
        if origin.only == "count":
            held = self._held.get(origin.variable, 0) if origin.variable else -1
            return 0 if own else self._places.secluded & origin.places & held
        if origin.only != "top":
            hidden |= self.shuffled | self._closed | (0 if own else self._owners_only)
        hidden = hidden & ~self._supplies | (0 if own else self._private)
        return hidden & (self._reach(origin.places) if origin.roams else origin.places)

    def sees(self, w: World, piece: int, seat: int) -> bool:
        """Seat 0 is a spectator. What lies face up in a container that is open to view counts as seen."""
        places, place, height = self._places, piece >> HEIGHT_BITS, piece & HEIGHT
        token = w[place][height]
        if self.open or token >> SHOWN_AT + seat & 1:
            return True
        if places.keepers.get(place, seat) != seat:
            return False
        if place in places.supplies:
            return True
        if token & DOWN:
            return False
        if not (container := places.containers.get(place)):
            return True
        if self._sealed >> place & 1:
            return False
        looks = container.look == "all" or (container.look == "owner" and container.owner == seat)
        return height == len(w[place]) - 1 or (looks and not self.shuffled >> place & 1)

    def _reach(self, mask: int, within: int = -1) -> int:
        known = 0
        while known != mask:
            known = mask
            self._spend(len(self.flows) // 16)
            for sources, targets in self.flows:
                if sources & mask:
                    mask |= targets & within
        return mask
