"""At a table with rules, says which gesture a player's handling of a piece is."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from pot.engine.referee import stage_of
from pot.engine.refereeing import Act
from pot.model import requests
from pot.model.game import COMMON, Game, hand
from pot.model.geometry import to_board
from pot.model.grid import snap
from pot.model.view import Appearance, View
from pot.package import Package
from pot.rules import Gesture, Rules


def rules_for(package: Package, seats: int, options: Mapping[str, str]) -> Rules[Any, Any] | None:
    """None for a free table. Raises PotError for choices that cannot be played."""
    chosen = package.chosen(options)
    return package.module(seats, chosen) if package.module and chosen.get("rules") == "on" else None


def spot_of(view: View, piece: Appearance) -> str:
    return stage_of(view.game).at(piece.place, piece.x, piece.y)


def is_shared(spot: str) -> bool:
    """A seat's own spots have its number after a colon."""
    return bool(spot) and ":" not in spot


def has_cards(game: Game) -> bool:
    """Or tiles: anything with a back."""
    return any(kind.back is not None for kind in game.kinds)


def kind_of(view: View, piece: Appearance) -> str:
    return kind.key if (kind := view.game.traits[piece.face].kind) else ""


def kinds_of(view: View, pieces: Iterable[Appearance]) -> tuple[str, ...]:
    """As a gesture names them."""
    return tuple(sorted(filter(None, (kind_of(view, piece) for piece in pieces))))


def as_act(view: View, seat: int, request: requests.Request) -> Act | None:
    """None for a request that is no move of the game, such as sorting a hand."""
    game, spots = view.game, stage_of(view.game)
    match request:
        case requests.Move(spots=[(_, x, y), *_]):
            pieces = [view.pieces[handle] for handle, _, _ in request.spots if handle in view.pieces]
            if not pieces or (area := request.to or pieces[0].place) == pieces[0].place == hand(seat):
                return None
            target = spots.near(area, pieces[0].face, x, y)
            return _taking(view, pieces, target or (spot_under(view, x, y) if area == COMMON else ""))
        case requests.Put():
            pieces = [view.pieces[handle] for handle in request.pieces if handle in view.pieces]
            return _taking(view, pieces, request.into) if pieces else None
        case requests.Draw(source=source) if source in game.containers:
            target, top = request.to or hand(seat), view.summaries[source].top
            if target == COMMON:
                target = spots.near(COMMON, top, *request.at) if request.at and top is not None else ""
            return Act(Gesture(source, target))
    return None


def _taking(view: View, pieces: list[Appearance], target: str) -> Act:
    source = spot_of(view, pieces[0])
    if source not in view.game.private:
        return Act(Gesture(source, target))
    return Act(Gesture(source, target, kinds=kinds_of(view, pieces)), tuple(piece.handle for piece in pieces))


def spot_under(view: View, x: float, y: float) -> str:
    """That of the piece there. A card may be played on one whose point does not attract it."""
    pieces, faces = pieces_by_spot(view).items(), view.game.faces
    return next((spot for spot, at in pieces if faces[at.face].covers(*to_board(at, x, y))), "")


def spot_near(view: View, x: float, y: float) -> str:
    """The grid point of the common area that a click there is on, if any."""
    found = snap((grid for grid in view.game.grids if grid.area == COMMON), x, y, view.boards.__getitem__)
    return stage_of(view.game).at(COMMON, *found[:2]) if found else ""


def pieces_by_spot(view: View) -> dict[str, Appearance]:
    """The top piece on each spot of the common area."""
    pieces = (piece for piece in view.contents(COMMON) if not view.game.traits[piece.face].board)
    return {spot: piece for piece in pieces if (spot := spot_of(view, piece))}


def piece_named(view: View, notation: str) -> Appearance | None:
    """The piece on the point that a move's notation ends with, as "Nxf3+" does with f3."""
    end, pieces = re.sub(r"\D+$", "", notation), pieces_by_spot(view)
    spots = [spot for spot in pieces if "/" in spot and end.endswith(spot.partition("/")[2])]
    return pieces[max(spots, key=len)] if spots else None


def first_round(options: Mapping[str, str]) -> int:
    """The number that a move list starts from, which is the last field of a FEN."""
    number = "".join(options.get("fen", "").split()[5:6])
    return max(1, int(number)) if number.isdecimal() and len(number) < 6 else 1


def face_on(view: View, spot: str) -> int | None:
    """What shows of the piece that a drag from a spot would take."""
    if spot in view.summaries:
        return view.summaries[spot].top
    return piece.face if (piece := pieces_by_spot(view).get(spot)) else None


class Legal:
    """A seat's gestures, by how they are made."""

    def __init__(self, gestures: Sequence[Gesture]) -> None:
        self.all = gestures
        plain = [each for each in gestures if not each.kinds]
        shared = Counter((each.source, each.target, each.kinds) for each in gestures)
        self.calls = [
            each
            for each in gestures
            if not (each.source or each.target)
            or (each.word and shared[each.source, each.target, ()] == 1 and not each.kinds)
        ]
        """Those that have a button. A drag has one if its word is not there to tell it from another."""
        self.held: dict[tuple[str, ...], list[Gesture]] = {}
        """Those that take cards from the hand, by their kinds."""
        self.laid: dict[str, Gesture] = {}
        """Those that take a card from the table, by its spot."""
        for each in gestures:
            if each.kinds and each.source.startswith("hand:"):
                self.held.setdefault(each.kinds, []).append(each)
            elif each.kinds and each.source:
                self.laid[each.source] = each
        self.singles = {
            each
            for kinds, plays in self.held.items()
            for each in plays
            if len(kinds) == 1
            and (not each.word or (each.target and shared[each.source, each.target, kinds] > 1))
        }
        """Those that begin with one click on a card, and not with a button."""
        self.aims: dict[tuple[str, ...], dict[str, list[Gesture]]] = {}
        """By card and then by target, for the cards that may go to several."""
        for kinds, plays in self.held.items():
            if len({each.target for each in plays if each in self.singles}) > 1:
                for each in filter(lambda each: each.target, plays):
                    self.aims.setdefault(kinds, {}).setdefault(each.target, []).append(each)
        self.clicks = {each.source for each in plain if each.source and not each.target}
        self.drags: dict[str, dict[str, list[Gesture]]] = {}
        """By source, and then by target."""
        for each in plain:
            if each.target:
                self.drags.setdefault(each.source, {}).setdefault(each.target, []).append(each)
        self.draws = {
            each.source: each
            for each in self.calls
            if each.target.startswith("hand:") and len(self.drags[each.source]) == 1
        }
        """By the container that one click draws from."""
        ways = Counter(target for targets in self.drags.values() for target in targets)
        self.direct = {
            target: alike
            for targets in self.drags.values()
            for target, alike in targets.items()
            if ways[target] == 1 and target not in self.drags and target not in self.clicks
        }
        """By target, where a click there leaves no doubt of the source."""
        only = next(iter(self.drags)) if len(self.drags) == 1 else ""
        self.supply = "" if "/" in only else only
        """The container that every drag starts from, in a game of placing."""

    def castling(self, view: View, source: str, target: str) -> Gesture | None:
        """The king's move of two squares towards its own rook, for those who castle by way of the rook."""
        if not (reach := self.drags.get(source)) or target in reach:
            return None
        pieces, points = pieces_by_spot(view), stage_of(view.game).points
        if not ((king := pieces.get(source)) and (rook := pieces.get(target))) or king.y != rook.y:
            return None
        side, _, name = kind_of(view, king).rpartition("-")
        if (name, kind_of(view, rook)) != ("king", f"{side}-rook"):
            return None
        way = [
            alike[0]
            for spot, alike in reach.items()
            if (at := points.get(spot)) and at.y == king.y and (at.x - king.x) * (rook.x - at.x) > 0
        ]
        return max(way, key=lambda each: abs(points[each.target].x - king.x)) if len(way) == 2 else None

    def meant(self, made: Gesture) -> list[Gesture]:
        """A card may be dropped anywhere, but on the wrong point. An amount is for the server to judge."""
        if made.amount or made in self.all:
            return [made]
        found = [each for each in self.all if each.means(made)]
        loose = [each for each in self.all if made.kinds and each.means(replace(made, target=""))]
        return found or [each for each in loose if not ("/" in made.target and "/" in each.target)]
