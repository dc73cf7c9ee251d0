"""Card games at real windows: a server whose clock can be put forward, and a player who uses the mouse."""

import signal
from time import monotonic

from pot.client.playing import kind_of, pieces_by_spot
from pot.table.refereed.buttons import Amount
from tests.serving import Served
from tests.table.sitter import until

_START = """
import signal, sys, time
real, ahead = time.time, [0]
time.time = lambda: real() + ahead[0]
signal.signal(signal.SIGUSR1, lambda *_: ahead.__setitem__(0, ahead[0] + 10))
from pot.cli import main
sys.exit(main())
"""


class Hurried(Served):
    def command(self):
        python, _, _, *arguments = super().command()
        return [python, "-c", _START, *arguments]

    def hurry(self, condition):
        """Put the clock forward, again and again, until something comes true."""
        again = 0

        def check():
            nonlocal again
            if not (found := condition()) and monotonic() > again:
                again = monotonic() + 0.3
                self.process.send_signal(signal.SIGUSR1)
            return found

        return until(check)


def cards(sitter, kinds):
    """Pieces of the hand, one for each of these kinds."""
    left = list(sitter.hand)
    return [left.pop([kind_of(sitter.view, card) for card in left].index(kind)) for kind in kinds]


def call(sitter, gesture):
    return next((each for each in sitter.window.calls.buttons if each.gesture == gesture), None)


def edge(sitter, piece):
    """A card on the table may lie under the next, so this finds a part of it that shows."""
    face, scene = sitter.channel.game.faces[piece.face], sitter.tabletop.common.area
    for across, down in (0, 0), (-0.45, 0), (0.45, 0), (0, -0.45), (0, 0.45), (-0.45, -0.3), (0.45, 0.3):
        point = scene.pieces[piece.handle].mapToScene(0, 0)
        point += type(point)(across * face.width, down * face.height)
        if next(scene.things_at(point), None) == piece.handle:
            return point.toTuple()
    raise AssertionError(f"{sitter.name(piece)} is covered")


def make(sitter, gesture):
    """Make a legal gesture by clicks alone."""
    moves = sitter.channel.mirror.moves
    if not call(sitter, gesture):
        if gesture.source.startswith("hand:"):
            for card in cards(sitter, gesture.kinds):
                sitter.click(card)
        else:
            sitter.click(edge(sitter, pieces_by_spot(sitter.view)[gesture.source]))
    if gesture.word or not gesture.source:
        until(lambda: call(sitter, gesture).isVisible())
        button = call(sitter, gesture)
        if isinstance(amount := button.parent(), Amount):
            sitter.click(amount.slider)
        assert sitter.window.childAt(sitter.at(button)) is button
        sitter.click(button)
    sitter.answered()
    until(lambda: sitter.channel.mirror.moves is not moves)


def play_out(server, sitters, choose, look=lambda sitter: None):
    """To the end of the game. `choose` gives a sitter's next gesture."""

    def ready():
        return next((each for each in sitters if each.window.play.legal.all and asked(each)), None)

    def asked(sitter):
        return sitter.window.play.seat in sitter.channel.mirror.standing.waiting

    def standing():
        return sitters[0].channel.mirror.standing

    for _ in range(1000):
        until(lambda: ready() or standing().until or not standing().waiting)
        if standing().scores:
            return until(lambda: all(each.channel.mirror.standing.scores for each in sitters))
        if sitter := ready():
            look(sitter)
            make(sitter, choose(sitter))
        else:
            look(sitters[0])
            before = standing()
            server.hurry(lambda before=before: standing() is not before or ready())
    raise AssertionError(f"the game does not end: {sitters[0].log[-8:]}")
