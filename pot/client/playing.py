"""At a table with rules, says which gesture a player's handling of a piece is."""

from pot.engine.referee import stage_of
from pot.engine.refereeing import Act
from pot.model import requests
from pot.model.game import COMMON, hand
from pot.model.view import Appearance, View
from pot.rules import Gesture


def spot_of(view: View, piece: Appearance) -> str:
    return stage_of(view.game).at(piece.place, piece.x, piece.y)


def as_act(view: View, seat: int, request: requests.Request) -> Act | None:
    """None for a request that is no move of the game, such as sorting a hand."""
    game, spots = view.game, stage_of(view.game)
    match request:
        case requests.Move(spots=[(_, x, y), *_]):
            pieces = [view.pieces[handle] for handle, _, _ in request.spots if handle in view.pieces]
            if not pieces or (area := request.to or pieces[0].place) == pieces[0].place == hand(seat):
                return None
            return _taking(view, pieces, spots.near(area, pieces[0].face, x, y))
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
    kinds = sorted(kind.key for piece in pieces if (kind := view.game.traits[piece.face].kind))
    return Act(Gesture(source, target, kinds=tuple(kinds)), tuple(piece.handle for piece in pieces))
