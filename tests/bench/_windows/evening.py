"""A long game at a real window. It prints the window's memory, warmed up and at the end, as JSON.

Most moves are sent some dozens at a time, or the game would take its two hours.
"""

import json
import sys
from itertools import cycle
from random import Random

from PySide6.QtCore import QPointF

from pot import package
from pot.client import join
from pot.client.playing import rules_for
from pot.engine.consent import Propose
from pot.engine.players import Say
from pot.engine.refereeing import Act
from pot.model import requests
from pot.model.game import COMMON
from tests.bench._windows.gauge import megabytes, qt_objects, running, until
from tests.table.sitter import Sitter

_WARM_UP = 0.4
"""The part of the game by which the log, of 5,000 lines, is full."""


class Evening:
    def __init__(self, app, game: str, all_seats: bool) -> None:
        self.ann = Sitter(app.play(package.load(game), 2, {}, all_seats))
        self.ann.tabletop.motion.enabled = True
        self.channel, self.random, self.moves = self.ann.channel, Random(0), 0

    def ask(self, *asked, seats=(0,)) -> None:
        """The seats take turns."""
        for turn, request in enumerate(asked):
            self.channel.ask(request, self._count, seats[turn % len(seats)])
            until(lambda: self.channel.unanswered < 50)
        until(lambda: not self.channel.unanswered)

    def drag(self, what, to) -> None:
        before = self.channel.mirror.log[-1]
        self.ann.drag(what, to)
        self.moves += self.channel.mirror.log[-1] is not before

    def look_about(self) -> None:
        self.ask(Say(f"That was move {self.moves}."))
        view = self.ann.tabletop.common
        view.zoom(self.random.choice((0.7, 1.5, 2, 3)), QPointF(300, 200))
        view.settle()
        view.viewport().repaint()
        view.fit()
        view.settle()

    def reading(self) -> dict[str, float]:
        until(lambda: not self.ann.tabletop.busy)
        return {"objects": qt_objects(), "MB": megabytes()}

    def _count(self, accepted: bool) -> None:
        assert accepted, "a move was refused"
        self.moves += 1


class Cards(Evening):
    def __init__(self, app) -> None:
        super().__init__(app, "cards", all_seats=False)
        self.bob = join(self.ann.visit.ticket.invite, "Bob")

    def round(self) -> None:
        """Both draw and play, the cards are pushed about, and all go back into the deck."""
        self.ask(*[requests.Draw("deck")] * 20)
        self.ask(*(requests.Move([(card.handle, *self._spot())], COMMON, "up") for card in self.ann.hand))
        for card in self.bob.draw("deck", 4):
            self.bob.move(card, *self._spot())
        self.moves += 5
        until(lambda: len(self.ann.table) == 24)
        self.drag(self.ann.table[-1], (-300, 0))
        cards = [card.handle for card in self.ann.table]
        self.ask(
            *(requests.Move([(card, *self._spot())]) for card in cards * 6),
            *(requests.Rotate([card], self.random.randrange(1, 180)) for card in cards),
            *(requests.NextFace([card]) for card in cards),
            requests.Gather("deck"),
            requests.Shuffle("deck"),
        )

    def _spot(self) -> tuple[float, float]:
        return self.random.uniform(120, 380), self.random.uniform(-150, 150)


class Chess(Evening):
    def __init__(self, app) -> None:
        super().__init__(app, "chess", all_seats=True)
        # Worked out beforehand, or the caches of the rules would be taken for the window's growth.
        rules = rules_for(self.channel.mirror.package, 2, {})
        self._games = cycle([list(self._random_game(rules)) for _ in range(60)])

    def round(self) -> None:
        """A whole game, of which the first move is dragged, and then a rematch."""
        first, *rest = next(self._games)
        until(lambda: self.channel.mirror.moves.get(1) and not self.ann.tabletop.motion.busy)
        self.drag(*(self.ann.point(spot.partition("/")[2]) for spot in (first.source, first.target)))
        self.ask(*map(Act, rest), seats=(2, 1))
        self.ask(Propose("rematch"))

    def _random_game(self, rules):
        state = rules.start(self.random)
        while seats := rules.actors(state):
            action = self.random.choice(rules.actions(state, seats[0]))
            yield rules.gesture(state, seats[0], action)
            state = rules.apply(state, seats[0], action, self.random)


def play(game: str, moves: int) -> list[dict[str, float]]:
    with running() as app:
        evening, readings = {"cards": Cards, "chess": Chess}[game](app), []
        for end in _WARM_UP * moves, moves:
            while evening.moves < end:
                evening.round()
                evening.look_about()
            readings.append(evening.reading())
    return readings


if __name__ == "__main__":
    print(json.dumps(play(sys.argv[1], int(sys.argv[2]))))
