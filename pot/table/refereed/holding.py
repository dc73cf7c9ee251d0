"""The hand under rules: which cards may be played, and what those that are selected come to."""

from collections import Counter

from PySide6.QtCore import QObject, QTimer, Signal

from pot.client.playing import kind_of, kinds_of, spot_of
from pot.engine.refereeing import Act
from pot.model.game import COMMON
from pot.rules import Gesture
from pot.table.refereed.buttons import caption
from pot.table.refereed.play import Play
from pot.table.sprites import Key
from pot.table.tabletop import Tabletop

_ASK_MS = 200
_WHY = "?"
"""No gesture has this word, so one that carries it is refused with a reason, whatever has changed."""
_FEW = 5


class Holding(QObject):
    changed = Signal()

    def __init__(self, tabletop: Tabletop, play: Play) -> None:
        super().__init__(tabletop)
        self._tabletop, self._channel, self._play = tabletop, tabletop.channel, play
        self.reason = ""
        """Why the selection cannot be played."""
        self._seen: tuple[object, list[int]] = None, []
        self._usual = False
        self._ask = QTimer(self, singleShot=True, interval=_ASK_MS)
        self._ask.timeout.connect(self._ask_why)
        play.changed.connect(self._offered)
        tabletop.chosen.connect(self._refresh)
        self._refresh()

    @property
    def selected(self) -> list[int]:
        cards = self._tabletop.private.area.pieces
        return [key for key in self._tabletop.selection if isinstance(key, int) and key in cards]

    @property
    def meanings(self) -> list[Gesture]:
        """The legal gestures that take just what is selected."""
        plays = self._play.legal.held.get(self._kinds(self.selected), [])
        return [each for each in plays if not (each.target and self._play.aiming)]

    @property
    def combining(self) -> bool:
        """Whether it is this seat's turn to select cards and press a button."""
        return self._play.awaited and bool(self._play.legal.held) and not self._play.legal.singles

    @property
    def verb(self) -> str:
        """What the button says until the selection is legal: in a pass, any cards go by one word."""
        held = self._play.legal.held
        words = {caption(self._channel.game, each) for alike in held.values() for each in alike}
        if len(words) > 1 and all(each.target for alike in held.values() for each in alike):
            words = {word.partition(" ")[0] for word in words}  # The rest says to whom.
        hand = self._kinds(list(self._tabletop.private.area.pieces))
        passing = len(held) > 1 and len(words) == 1 and set(hand) <= {key for kinds in held for key in kinds}
        return words.pop() if passing else "Play"

    @property
    def extras(self) -> list[Gesture]:
        """Combinations beside the usual play, such as a bomb out of turn. Each is offered as a button."""
        legal = self._play.legal
        named = [
            each for alike in legal.held.values() for each in alike if each.word and each not in legal.singles
        ]
        return [] if self.combining else named[:_FEW]

    def click(self, key: Key | None, adding: bool = False) -> None:
        held = self._play.legal.held
        if not isinstance(key, int) or key not in self._tabletop.private.area.pieces:
            self._tabletop.select([])
        elif self._kinds([key]) in self._play.legal.aims and not adding:
            self._tabletop.select([] if key in self.selected else [key])
        elif self._play.legal.singles and not adding and (self._play.aiming or not self.selected):
            self._play.make(Act(Gesture(self._channel.hand, kinds=self._kinds([key])), (key,)))
        elif len(held) > 1 and max(map(len, held)) == 1 and not (adding or key in self.selected):
            self._tabletop.select([key])  # Only one can go, so it takes the place of the other.
        else:
            self._tabletop.select([each for each in self._tabletop.selection if each in self.selected])
            self._tabletop.toggle(key)

    def play(self, gesture: Gesture | None = None) -> None:
        """What is selected."""
        cards = self.selected
        self._play.make(Act(gesture or Gesture(self._channel.hand, kinds=self._kinds(cards)), tuple(cards)))

    def _kinds(self, handles: list[int]) -> tuple[str, ...]:
        view = self._channel.view
        return kinds_of(view, (view.pieces[handle] for handle in handles if handle in view.pieces))

    def _offered(self) -> None:
        if self._play.legal is not self._seen[0] and self._play.legal.singles and self.selected:
            self._tabletop.select([])  # So that one click plays a card.
        self._refresh()

    def _refresh(self) -> None:
        if (seen := (self._play.legal, self.selected)) == self._seen:
            return
        self._seen, self.reason = seen, ""
        chosen, held = Counter(self._kinds(self.selected)), self._play.legal.held
        fitting = [kinds for kinds in held if all(kinds.count(key) >= chosen[key] for key in chosen)]
        self._ask.stop()
        if chosen and not fitting and self._play.awaited:
            self._ask.start()
        longer = [kinds for kinds in fitting if len(kinds) > chosen.total()]
        self._shade({key for kinds in longer or held for key in kinds})
        self.changed.emit()

    def _shade(self, playable: set[str]) -> None:
        """On a seat's turn, the cards that it cannot play fall into shade, in its hand and on the table."""
        view, legal, shaded = self._channel.view, self._play.legal, set()
        # Written rules may leave nothing but a button, on a turn when cards are usually played.
        self._usual |= bool(legal.held and self._channel.mirror.package.written)
        if self._play.awaited and (legal.held or legal.laid or self._usual):
            cards = view.contents(self._channel.hand)
            shaded = {card.handle for card in cards if kind_of(view, card) not in playable}
        grids, lit = {spot.partition("/")[0] for spot in legal.laid}, set[int]()
        for piece in view.contents(COMMON) if grids else ():
            if (spot := spot_of(view, piece)).partition("/")[0] in grids:
                (lit if spot in legal.laid else shaded).add(piece.handle)
        self._tabletop.set_off(lit, shaded - set(self.selected))

    def _ask_why(self) -> None:
        asked = self._seen

        def told(reason: str) -> None:
            if self._seen is asked:
                self.reason = reason
                self.changed.emit()

        gesture = Gesture(self._channel.hand, word=_WHY, kinds=self._kinds(self.selected))
        self._channel.enquire(Act(gesture), told)
