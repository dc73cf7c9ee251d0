"""What a click or a drop means under rules. The piece that is picked is the table's selection."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPointF, Signal

from pot.client.news import News, Seated
from pot.client.playing import (
    Legal,
    has_cards,
    is_shared,
    kinds_of,
    pieces_by_spot,
    spot_near,
    spot_of,
    spot_under,
)
from pot.engine.refereeing import Act
from pot.model.game import COMMON, hand
from pot.model.view import Update
from pot.protocol.messages import Done, Moves, Refused
from pot.rules import Gesture
from pot.table.sprites import Key
from pot.table.tabletop import Tabletop


class Play(QObject):
    changed = Signal()
    """What may be done."""
    stood = Signal()
    """How the game stands, or who is at the table."""
    made = Signal(object)
    """A legal gesture is on its way to the server."""
    ambiguous = Signal(list, object)
    """The gestures that an Act may mean, for the player to choose among."""

    def __init__(self, tabletop: Tabletop) -> None:
        super().__init__(tabletop)
        self._tabletop = tabletop
        self._channel = channel = tabletop.channel
        self.legal = Legal(())
        self.dragging = False
        self._aimed = False
        """Whether a move has needed a shared spot, which must then be drawn where the rules have it."""
        channel.refereed.connect(self._hear)
        for signal in channel.renewed, channel.ruled, channel.people_changed:
            signal.connect(self._list)
            signal.connect(self.stood)
        channel.intended.connect(self._dropped)
        self._follow()

    @property
    def on(self) -> bool:
        return bool(self._channel.seat and self._channel.mirror.standing)

    @property
    def seat(self) -> int:
        """The one that moves. Cards are played only from the seat whose hand shows."""
        return self._channel.seat if self._shows_hand else self._channel.actor

    @property
    def _shows_hand(self) -> bool:
        channel = self._channel
        return bool(
            self.on and (has_cards(channel.game) or channel.view.summaries[hand(channel.actor)].count)
        )

    @property
    def awaited(self) -> bool:
        """Whether it is the seat's turn, as against a chance to act out of turn."""
        standing = self._channel.mirror.standing
        return bool(self.legal.all and standing and self.seat in standing.waiting and not standing.until)

    @property
    def picked(self) -> str:
        """The spot of the one thing that is selected on the table."""
        keys = self._tabletop.selection
        return self.spot(keys[0], None) if len(keys) == 1 else ""

    @property
    def aiming(self) -> tuple[str, ...]:
        """The kind of the card that is selected in the hand, if it waits for a target."""
        view, keys = self._channel.view, self._tabletop.selection
        card = view.pieces.get(keys[0]) if len(keys) == 1 and isinstance(keys[0], int) else None
        kinds = kinds_of(view, [card]) if card and card.place == self._channel.hand else ()
        return kinds if kinds in self.legal.aims else ()

    def spot(self, key: Key | None, point: QPointF | None) -> str:
        """That of a piece or a container on the table; failing that, the grid point that is near."""
        view = self._channel.view
        if isinstance(key, str):
            return key
        piece = view.pieces.get(key or 0)
        if piece and piece.place == COMMON and not view.game.traits[piece.face].board:
            return spot_of(view, piece)
        return "" if point is None else spot_near(view, point.x(), point.y())

    def reach(self) -> dict[str, list[Gesture]]:
        """By spot, what one click there would do."""
        if kinds := self.aiming:
            return self.legal.aims[kinds]
        return self.legal.drags.get(self.picked, {}) if self.picked else self.legal.direct

    def click(self, key: Key | None, point: QPointF | None) -> None:
        legal, picked, spot = self.legal, self.picked, self.spot(key, point)
        if (kinds := self.aiming) and spot and (spot in self.reach() or spot not in legal.drags):
            self.make(
                Act(Gesture(self._channel.hand, spot, kinds=kinds), (int(self._tabletop.selection[0]),))
            )
        elif card := self._card_on(spot) or legal.draws.get(spot):
            self.make(Act(card))
        elif picked and spot in self.reach():
            self.make(Act(Gesture(picked, spot)))
        elif castling := legal.castling(self._channel.view, picked, spot):
            self.make(Act(castling))
        elif spot in legal.clicks and (spot == picked or spot not in legal.drags):
            self.make(Act(Gesture(spot)))
        elif spot in ("", picked):
            self._tabletop.select([])
        elif key is not None and spot in legal.drags:
            self._tabletop.select([key])
        elif not picked and spot in legal.direct:
            self.make(Act(Gesture(legal.direct[spot][0].source, spot)))
        elif self._is_die(key) or (not picked and self._left_out(key, spot)):
            self.make(Act(Gesture(spot)))  # To be told why it may not be rolled, or taken.
        elif picked or legal.supply:
            self.make(Act(Gesture(picked or legal.supply, spot)))  # To be told why not.
        elif has_cards(self._channel.game) and not (legal.drags or legal.clicks):
            self._tabletop.select([])
        elif not (legal.all or self._channel.mirror.moving):
            self.make(Act(Gesture()))  # It matches no move, even if the turn is about to come.
        elif key is not None and self._tabletop.movable(key):
            self._tabletop.select([key])

    def lift(self, key: Key) -> None:
        """A drag begins."""
        self.dragging = True
        if key not in self._tabletop.selection:
            self._tabletop.select([key])

    def make(self, act: Act) -> None:
        """Only a legal move is shown ahead of the answer. Any other is sent for its reason."""
        channel, meant = self._channel, self.legal.meant(act.gesture)
        if act.pieces and act.gesture.kinds in self.legal.aims and len({each.target for each in meant}) > 1:
            self._tabletop.select(act.pieces)  # Its target is still to be clicked.
            return
        if len(meant) > 1:
            self.ambiguous.emit(meant, act)
            return
        if meant or not act.pieces[1:]:  # A combination that is refused stays selected, to be put right.
            self._tabletop.select([])
        channel.ask(Act(meant[0], act.pieces) if meant else act, seat=self.seat)
        if channel.mirror.moving and meant:
            self.made.emit(meant[0])
            self._list()

    def _is_die(self, key: Key | None) -> bool:
        view = self._channel.view
        piece = view.pieces.get(key) if isinstance(key, int) else None
        return bool(piece and (kind := view.game.traits[piece.face].kind) and kind.die)

    def _left_out(self, key: Key | None, spot: str) -> bool:
        """Whether it is a card that has no move, in a row where others have one."""
        view, row = self._channel.view, f"{spot.partition('/')[0]}/"
        piece = view.pieces.get(key) if isinstance(key, int) else None
        others = any(each.startswith(row) for each in (*self.legal.drags, *self.legal.clicks))
        return bool(piece and others and view.game.traits[piece.face].card)

    def _card_on(self, spot: str) -> Gesture | None:
        """The play of a card that lies among those that are played from the table, legal or not."""
        view, laid = self._channel.view, self.legal.laid
        if not any(each.partition("/")[0] == spot.partition("/")[0] for each in laid):
            return None
        piece = pieces_by_spot(view).get(spot)
        return laid.get(spot) or (Gesture(spot, kinds=kinds_of(view, [piece])) if piece else None)

    def _dropped(self, act: Act) -> None:
        act = self._pointed(act)
        gesture = act.gesture
        if card := self._card_on(gesture.source):
            if gesture.target.partition("/")[0] == gesture.source.partition("/")[0]:
                self._tabletop.select([])
            else:
                self.make(Act(card))
        elif gesture.source == gesture.target:
            if gesture.source not in self.legal.drags and gesture.source in self.legal.clicks:
                self.make(Act(Gesture(gesture.source)))
        elif castling := self.legal.castling(self._channel.view, gesture.source, gesture.target):
            self.make(Act(castling))
        elif gesture.target or gesture.kinds:
            self.make(act)
        else:
            self._tabletop.select([])

    def _pointed(self, act: Act) -> Act:
        """A card that is held by its edge may miss the piece that the pointer is on."""
        gesture, at = act.gesture, self._tabletop.pointer
        targets = self.legal.aims.get(gesture.kinds) or self.legal.drags.get(gesture.source, {})
        if at is None or gesture.target in targets or not has_cards(self._channel.game):
            return act
        spot = spot_under(self._channel.view, at.x(), at.y())
        return replace(act, gesture=replace(gesture, target=spot)) if spot in targets else act

    def _hear(self, news: News) -> None:
        if isinstance(news, Update):
            if news.notes and self.picked:
                moved = {piece.handle for piece in news.pieces}
                over = (standing := self._channel.mirror.standing) and standing.scores
                self._tabletop.select(key for key in self._tabletop.selection if not (over or key in moved))
            if news.notes:
                self.stood.emit()
        elif isinstance(news, Moves | Seated):
            self._follow()
        elif isinstance(news, Done | Refused):
            self._list()

    def _follow(self) -> None:
        """A seat's cards show only from that seat. Without any, the board stays the way round that it is."""
        channel = self._channel
        if channel.actor != channel.seat and self._shows_hand:
            channel.act_as(channel.actor)
        self._list()

    def _list(self) -> None:
        mirror = self._channel.mirror
        gestures = mirror.offers(self.seat) if self.on and not mirror.moving else ()
        if gestures is not self.legal.all:
            self.legal = legal = Legal(gestures)
            if legal.direct and has_cards(self._channel.game):  # A card is clicked to be read, too.
                taken = pieces_by_spot(self._channel.view)
                legal.direct = {spot: alike for spot, alike in legal.direct.items() if spot not in taken}
            self._aimed |= any(is_shared(each.source) or is_shared(each.target) for each in gestures)
        # Written rules keep to their designer's layout, lest a market jump when it is first bought from.
        self._tabletop.common.area.hold_middle(
            bool(mirror.standing) and not (self._aimed or mirror.package.written)
        )
        self.changed.emit()
