"""Containers: decks, piles, trays and supplies."""

from dataclasses import replace
from typing import get_args

from pot.model.game import BOX, Container, Facing, Order, Who
from pot.model.geometry import Point
from pot.package.faces import read_face
from pot.package.kinds import Kinds
from pot.package.layers import OUTLINES, Body
from pot.package.limits import MAX_CONTAINERS, MAX_SIZE
from pot.package.looks import CARD
from pot.package.places import Site, Sites, check_key, resolve
from pot.package.seats import copy_name, read_angle, repeated
from pot.package.values import Value

_WHO: tuple[Who, ...] = get_args(Who)
_KEYS = (
    *("label", "in", "on", "at", "angle", "per-seat", "size", "background", "outline", "corner"),
    *("accepts", "order", "owner", "draw", "look", "facing", "refill", "supply"),
)


def read_facing(value: Value) -> Facing | None:
    choices: tuple[Facing, ...] = get_args(Facing)
    return value.choice(choices, "up") if value else None


class Containers:
    def __init__(self, value: Value, sites: Sites, kinds: Kinds) -> None:
        self.all = {BOX: Container(BOX, "Box", area=BOX)}
        self.written: dict[str, tuple[Value, int, Site]] = {}
        """The entry, the seat and the site of each but the box."""
        self._sites = sites
        self._kinds = kinds
        for key, written in value.items():
            check_key(key, written)
            written.allow(_KEYS)
            for seat, entry in repeated(written, sites.seats):
                if len(self.written) == MAX_CONTAINERS:
                    value.report.stop(f"more than {MAX_CONTAINERS:,} containers")
                if seat and key == "pile":  # Its copies would be taken for loose piles, such as `pile:2`.
                    written.fault("a container for each seat cannot have the key 'pile'; try 'draw-pile'")
                name, site = copy_name(key, seat), sites.of(entry, seat)
                self.written[name] = entry, seat, site
                self.all[name] = self._container(key, entry, seat, site)
        for name, (entry, seat, _) in self.written.items():
            if refill := resolve(entry["refill"], self.all, seat, "container"):
                if refill == name or self.all[refill].supply is not None:
                    entry["refill"].fault("a container cannot be refilled from itself or from a supply")
                self.all[name] = replace(self.all[name], refill=refill)

    def _container(self, key: str, entry: Value, seat: int, site: Site) -> Container:
        kinds, seats = self._kinds, self._sites.seats
        entry.report.spend(20)
        accepts = kinds.selected(entry["accepts"])
        supply = kinds.by_name.get(resolve(entry["supply"], kinds.by_name, seat, "kind") or "")
        if supply is not None:
            accepts = frozenset(kinds.all[supply].faces)
            entry.one_of("supply", "accepts", "refill")
        entry.report.spend(len(accepts or ()) // 10)
        width, height = entry["size"].size(CARD if "size" in entry else self._room(accepts))
        outline, corner = entry["outline"].choice(OUTLINES, "rect"), entry["corner"].number(0, 0, MAX_SIZE)
        body = Body(width, height, outline, corner)
        words = key.replace("-", " ")
        label = f"{seats[seat - 1].name}'s {words}" if seat else words[0].upper() + words[1:]
        # What stands in a seat's private area is that seat's, whoever it was repeated for.
        owner = entry["owner"].integer(self._sites.areas.index(site.area) or seat, 0, len(seats))
        draw, look = (entry[verb].choice(_WHO, "all") for verb in ("draw", "look"))
        if not owner and "owner" in (draw, look):
            entry.fault("only the owner may draw or look, but there is none; add 'owner' or 'per-seat: true'")
        x, y = site.point(*entry["at"].point())
        return Container(
            name=copy_name(key, seat),
            label=entry["label"].name(label),
            area=site.area,
            x=x,
            y=y,
            angle=(read_angle(entry) + site.turn) % 360,
            width=width,
            height=height,
            background=self._background(entry["background"], body),
            accepts=accepts,
            order=_order(entry["order"]),
            owner=owner,
            draw=draw,
            look=look,
            facing=read_facing(entry["facing"]),
            supply=supply,
        )

    def _background(self, value: Value, body: Body) -> int | None:
        return self._kinds.faces.number(read_face(value, self._kinds.memo, body)) if value else None

    def _room(self, accepts: frozenset[int] | None) -> Point:
        faces = [self._kinds.faces.all[number] for number in accepts or ()]
        return (max([face.width for face in faces]), max([face.height for face in faces])) if faces else CARD


def _order(value: Value) -> Order:
    """Many know "filo" as "lifo", which is one letter from its opposite."""
    return "filo" if value.name("filo") == "lifo" else value.choice(get_args(Order), "filo")
