"""Which request a drop makes: what is carried, on where it lands."""

from dataclasses import dataclass, field

from pot.model import requests
from pot.model.game import COMMON, Facing
from pot.model.geometry import MAX_LENGTH, Point, bounded
from pot.model.places import HAND_STEP
from pot.table.channel import Channel


@dataclass(frozen=True)
class Load:
    """Pieces, from the bottom up; or the top of a container; or all of one."""

    pieces: list[int] = field(default_factory=list)
    source: str = ""
    whole: bool = False


@dataclass(frozen=True)
class Into:
    """A container, or a seat's private area."""

    place: str


@dataclass(frozen=True)
class Onto:
    """A loose piece, to make a pile with."""

    piece: int


@dataclass(frozen=True)
class Among:
    """A place in the row of one's own hand."""

    left: list[int]
    right: list[int]


@dataclass(frozen=True)
class At:
    """A spot for each piece, or one for what comes from a container."""

    area: str
    spots: list[Point]


Landing = Into | Onto | Among | At


def drop(channel: Channel, load: Load, landing: Landing, facing: Facing | None, exact: bool) -> None:
    """`exact` skips grids, and in a container means the bottom."""
    if load.pieces:
        channel.ask(_for_pieces(channel, load.pieces, landing, facing, exact))
    elif load.whole:
        _drop_all(channel, load.source, landing, exact)
    else:
        _drop_top(channel, load.source, landing, facing, exact)


def in_order(handles: list[int], area: str) -> requests.Move:
    """The request that lays a hand out in this order."""
    step = min(HAND_STEP, MAX_LENGTH / len(handles))
    return requests.Move([(handle, rank * step, 0) for rank, handle in enumerate(handles)], area, snap=False)


def _for_pieces(
    channel: Channel, pieces: list[int], landing: Landing, facing: Facing | None, exact: bool
) -> requests.TableRequest:
    match landing:
        case Into():
            return requests.Put(
                pieces, landing.place, exact and landing.place not in channel.game.areas, facing
            )
        case Onto():
            return requests.Group([landing.piece, *pieces], facing)
        case Among():
            return in_order([*landing.left, *pieces, *landing.right], channel.hand)
        case At():
            spots = [
                (handle, bounded(x), bounded(y)) for handle, (x, y) in zip(pieces, landing.spots, strict=True)
            ]
            return requests.Move(spots, landing.area, facing, not exact)


def _drop_top(channel: Channel, source: str, landing: Landing, facing: Facing | None, exact: bool) -> None:
    view = channel.view
    match landing:
        case Into():
            channel.ask(requests.Draw(source, to=landing.place, facing=facing))
        case Onto():
            base = channel.mirror.shown(landing.piece)
            before = set(view.pieces)

            def pile_up(drawn: bool) -> None:
                # The piece has no handle to be named by until it is drawn.
                new = [
                    piece.handle
                    for piece in channel.view.contents(COMMON)
                    if piece.handle not in before and (piece.x, piece.y) == (base.x, base.y)
                ]
                if drawn and new:
                    channel.ask(requests.Group([base.handle, new[-1]]))

            channel.ask(
                requests.Draw(source, to=COMMON, at=(base.x, base.y), facing=facing, snap=False), pile_up
            )
        case Among():
            left, right = (
                [channel.mirror.shown(each).x for each in side] for side in (landing.left, landing.right)
            )
            x = (left[-1] + right[0]) / 2 if left and right else right[0] - HAND_STEP if right else None
            channel.ask(requests.Draw(source, at=None if x is None else (bounded(x), 0)))
        case At():
            x, y = landing.spots[0]
            channel.ask(
                requests.Draw(
                    source, to=landing.area, at=(bounded(x), bounded(y)), facing=facing, snap=not exact
                )
            )


def _drop_all(channel: Channel, source: str, landing: Landing, exact: bool) -> None:
    match landing:
        case Into():
            channel.ask(
                requests.Pour(source, landing.place, exact and landing.place not in channel.game.areas)
            )
        case Onto():
            base = channel.mirror.shown(landing.piece)
            if source in channel.view.piles:
                channel.ask(requests.Put([base.handle], source, bottom=True))
            channel.ask(requests.MovePile(source, base.x, base.y))
        case At() if landing.area == COMMON:
            x, y = landing.spots[0]
            top = channel.view.summaries[source].top
            if not exact and top is not None and (point := channel.view.snap(COMMON, top, x, y)):
                x, y, _ = point
            channel.ask(requests.MovePile(source, bounded(x), bounded(y)))
        case At() if channel.view.container(source).area == landing.area:
            return  # Piles are made only on the table, and a slip should not empty a container.
        case _:
            channel.ask(requests.Pour(source, channel.hand))
