"""Plays a room's bots: asks the workers, waits a human moment, and makes the requests."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import SystemRandom
from typing import TYPE_CHECKING, Any, NamedTuple

from pot.bots.levels import LEVELS
from pot.engine import answering, bots, refereeing
from pot.engine.consent import Vote
from pot.engine.journal import Entry
from pot.engine.players import Player
from pot.engine.referee import position_in, standing_in
from pot.engine.refereeing import Act
from pot.model.notes import RULES, Ruleset, clocks_in, turn_in
from pot.model.requests import Request
from pot.protocol.messages import Hinted
from pot.protocol.thinking import known
from pot.rules import Gesture
from pot_server.bot_pool import Job, Workers
from pot_server.bot_process import Answer, Question
from pot_server.client import Client, ServerActor
from pot_server.rations import REST_SECONDS

if TYPE_CHECKING:
    from pot_server.room import Room

PAUSE = 0.6, 1.2
"""Seconds that a move takes at least and at most, besides its level's time to think."""
_QUICK_SECONDS = 0.15
"""To think of a claim, or of an action out of turn."""
_MOVES_LEFT = 40
"""On a clock, a move takes no more than this part of the time that is left."""

_log = logging.getLogger(__name__)
_dice = SystemRandom()


class Pools(NamedTuple):
    turns: Workers
    quick: Workers
    """For claims, which must not wait behind a long think; nor may the wait for them tell of a bomb."""


@dataclass(eq=False)
class _Task:
    about: object
    """It is dropped when this is no longer what is asked."""
    job: Job | None = None
    timer: Any = None


class Bots:
    def __init__(self, room: "Room") -> None:
        self.pools: Pools | None = None
        """Without them, as at a table that may store no more, bots only vote."""
        self._room = room
        self._tasks: dict[tuple[str, int], _Task] = {}
        """Moves and hints by seat, and votes by player."""
        self._hints: dict[int, Client] = {}
        self._soon: Any = None

    def stir(self) -> None:
        """Something has changed that a bot may have to answer."""
        room = self._room
        if (room.sitting.players.automatic or self._tasks or self._hints) and not self._soon:
            self._soon = room.alarm.reactor and room.alarm.reactor.callLater(0, self._stirred)

    def hint(self, client: Client, seat: int) -> None:
        self._hints[seat] = client
        self.stir()

    def _stirred(self) -> None:
        self._soon = None
        with self._room.rations.playing.counted():
            self._look()

    def _look(self) -> None:
        """Drop the tasks that are out of date, and begin those that are due."""
        due = self._due() if self._room.clients else {}
        for key, task in list(self._tasks.items()):
            if key not in due or due[key][0] != task.about:
                self._drop(key)
        self._hints = {seat: client for seat, client in self._hints.items() if ("hint", seat) in due}
        for key, (about, begin) in due.items():
            if key not in self._tasks:
                self._tasks[key] = _Task(about)
                begin(key)

    def _due(self) -> dict[tuple[str, int], tuple[object, Callable[[tuple[str, int]], None]]]:
        room, sitting = self._room, self._room.sitting
        due: dict[tuple[str, int], tuple[object, Callable[[tuple[str, int]], None]]] = {}
        proposal, players = sitting.votes.proposal, sitting.players
        voters = [players.by_number[number] for number in proposal.waiting] if proposal else []
        for bot in voters:
            if proposal and bot.is_bot:
                due["vote", bot.number] = proposal.number, partial(self._vote, bot, proposal.number)
        if not (self.pools and (choices := refereeing.choices(sitting))):
            return due
        standing = standing_in(sitting.table)
        # A move would make the proposal lapse.
        held = proposal and all(each.is_bot or each.number in room.clients for each in voters)
        for seat, (_, gestures, _) in choices.items():
            waited, player = seat in standing.waiting, players.in_seat(seat)
            # Where several seats choose at once, one's choice does not make the others think again.
            about = gestures, waited, standing.until if waited else position_in(sitting.table).state
            if waited and seat in self._hints:
                due["hint", seat] = about, self._hint
            if gestures and player and player in players.automatic and (standing.until or not held):
                level = player.stand_in or player.bot
                due["move", seat] = (about, player), partial(self._think, player, level, gestures, waited)
        return due

    def _think(
        self, player: Player, level: str, gestures: list[Gesture], waited: bool, key: tuple[str, int]
    ) -> None:
        """A move takes as long whether it was forced or hard. Nobody sees when a claim is made."""
        sitting, seat = self._room.sitting, key[1]
        if not bots.may_start(sitting):
            self._later(key, PAUSE[0], lambda: None)
            return
        claim = bool(standing_in(sitting.table).until)
        quick = claim or not waited
        seconds, pause = _QUICK_SECONDS if quick else LEVELS[level].seconds, _dice.uniform(*PAUSE)
        if clocks := clocks_in(sitting.table.notes):
            left = clocks.at(self._room.clock(), turn_in(sitting.table.notes))[seat - 1]
            haste = min(1, max(0, left / _MOVES_LEFT + clocks.increment / 2) / (seconds + PAUSE[1]))
            seconds, pause = seconds * haste, pause * haste

        def play(gesture: Gesture | None) -> None:
            if not (gesture and self._ask(player, seat, Act(gesture))) and waited:
                self._ask(player, seat, Act(gestures[0] if claim else _dice.choice(gestures)))

        def answered(answer: Answer) -> None:
            if answer.gesture or waited:
                self._later(key, max(0, due - now()), partial(play, answer.gesture))

        # Fixed beforehand, so that a long think uses up the pause and does not show.
        now = self._room.alarm.reactor.seconds
        due = now() + (0 if claim else seconds + (pause / 3 if quick else pause))
        self._consult(key, seat, level, seconds, answered, quick=quick)

    def _vote(self, bot: Player, proposal: int, key: tuple[str, int]) -> None:
        def vote(agree: bool) -> None:
            self._later(key, PAUSE[0] / 2, partial(self._ask, bot, 0, Vote(proposal, agree)))

        sitting = self._room.sitting
        if sitting.votes.proposal and sitting.votes.proposal.what != "draw":
            vote(bots.consents(sitting, bot))
        else:
            seconds = LEVELS["normal"].seconds
            self._consult(key, bot.seats[0], bot.bot, seconds, lambda answer: vote(answer.agrees), draw=True)

    def _hint(self, key: tuple[str, int]) -> None:
        def tell(gesture: Gesture | None) -> None:
            client = self._hints.pop(seat)
            if self._room.clients.get(client.player) is client and client.viewer >> seat & 1:
                self._room.tell(client, Hinted(seat, gesture))

        seat, seconds = key[1], LEVELS["hard"].seconds / 2
        self._consult(key, seat, "hard", seconds, lambda it: self._later(key, 0, partial(tell, it.gesture)))

    def _consult(
        self,
        key: tuple[str, int],
        seat: int,
        level: str,
        seconds: float,
        then: Callable[[Answer], None],
        quick: bool = False,
        draw: bool = False,
    ) -> None:
        """`then` is given an empty answer if anything fails."""
        room, task = self._room, self._tasks[key]
        ruleset = room.sitting.table.notes.get(RULES)
        if not (self.pools and isinstance(ruleset, Ruleset)):
            then(Answer())
            return
        try:
            seen = known(room.sitting, seat)
        except Exception:
            _log.exception("A rule module could not say what a seat knows")
            then(Answer())
            return
        options, package = tuple(ruleset.options.items()), room.package
        written = package.hash if package.written else ""
        task.job = Job(
            Question(package.referee, room.header.seats, options, level, seconds, seen, draw, written),
            lambda answer: then(answer or Answer()) if self._tasks.get(key) is task else None,
            package.files,
        )
        (self.pools.quick if quick else self.pools.turns).ask(room, task.job)

    def _later(self, key: tuple[str, int], seconds: float, work: Callable[[], object]) -> None:
        """End a task with some work, if it is still due by then."""

        def ring() -> None:
            if self._room.rations.playing.spent:
                self._later(key, REST_SECONDS, work)
                return
            with self._room.rations.playing.counted():
                self._look()
                if self._tasks.get(key) is task:
                    del self._tasks[key]
                    work()
                    self.stir()

        task = self._tasks[key]
        task.timer = self._room.alarm.reactor.callLater(seconds, ring)

    def _drop(self, key: tuple[str, int]) -> None:
        task = self._tasks.pop(key)
        if task.timer and task.timer.active():
            task.timer.cancel()
        if task.job:
            for pool in self.pools or ():
                pool.withdraw(self._room, task.job)

    def _ask(self, player: Player, seat: int, request: Request) -> bool:
        """Whether it was accepted. It has no number, so a stand-in uses up none of its player's."""
        room = self._room
        try:
            if isinstance(
                entry := answering.ask(room.sitting, player, 0, seat, request, room.clock()), Entry
            ):
                room.commit(entry, ServerActor())
                return True
        except Exception as error:
            _log.exception("Could not apply a bot's %s", type(request).__name__)
            room.failed(error)
            return True
        return False
