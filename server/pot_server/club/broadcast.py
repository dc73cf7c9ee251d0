"""Tells the lobby what is new, a few links at a time, so that a crowd there holds up no move."""

from collections import deque
from collections.abc import Iterable
from itertools import islice
from typing import get_args

from pot.protocol.lobby import Changed, Said, Topic
from pot.protocol.lobby_rows import Remark
from pot_server.club.chat import KEPT, NOTICES_KEPT
from pot_server.frames import framed
from pot_server.line import Line

TICK_SECONDS = 0.02
_HINTS = 1
"""In a tick. Each brings a request for a list, so this bounds what refreshing costs, whatever the crowd."""
_CHATS = 15


class Broadcaster:
    def __init__(self) -> None:
        self._watching: dict[Topic, dict[Line, None]] = {topic: {} for topic in get_args(Topic)}
        self._changed: set[Topic] = set()
        self._stale: dict[tuple[Line, Topic], None] = {}
        self._heard: dict[Line, int] = {}
        """The last remark that each was sent."""
        self._behind: dict[Line, None] = {}
        self._remarks: deque[Remark] = deque(maxlen=KEPT + NOTICES_KEPT)
        self._frames: dict[int, bytes] = {}

    def __contains__(self, line: Line) -> bool:
        return line in self._heard

    def add(self, line: Line, heard: int) -> None:
        self._heard[line] = heard

    def remove(self, line: Line) -> None:
        self._heard.pop(line, None)
        self._behind.pop(line, None)
        for topic, lines in self._watching.items():
            lines.pop(line, None)
            self._stale.pop((line, topic), None)

    def watch(self, line: Line, topic: Topic) -> None:
        """News that is due stays due, since it may concern another list of the same topic."""
        if line in self._heard:
            self._watching[topic][line] = None

    def change(self, topic: Topic) -> None:
        self._changed.add(topic)

    def tell_now(self, lines: Iterable[Line], topic: Topic) -> None:
        """For those whom a change concerns."""
        for line in lines:
            if line in self._watching[topic] or (line, topic) in self._stale:
                self._watching[topic].pop(line, None)
                self._stale.pop((line, topic), None)
                line.send(Changed(topic))

    def gather(self, remarks: list[Remark]) -> None:
        """Line up all that has happened since the last call. Who is in line already keeps that place."""
        for topic in self._changed:
            self._stale |= {(line, topic): None for line in self._watching[topic]}
            self._watching[topic].clear()
        self._changed.clear()
        if remarks:
            self._remarks += remarks
            self._frames.clear()
            self._behind |= dict.fromkeys(self._heard)

    def tick(self) -> None:
        for line, topic in list(islice(self._stale, _HINTS)):
            self.tell_now([line], topic)
        for line in list(islice(self._behind, _CHATS)):
            del self._behind[line]
            heard, latest = self._heard[line], self._remarks[-1].number
            if heard < latest:
                if heard not in self._frames:
                    self._frames[heard] = framed(
                        Said([each for each in self._remarks if each.number > heard])
                    )
                self._heard[line] = latest
                line.write(self._frames[heard])
