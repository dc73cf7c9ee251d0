"""The links that have yet to show a secret, kept to a number that memory and descriptors can bear."""

import sys
from collections.abc import Callable, Hashable
from math import inf
from typing import Any

from pot_server.addresses import network

MAX_STRANGERS = 6000
MAX_PER_ADDRESS = 5000
"""More than a club of 4,000 behind one router, all coming back at once."""
MAX_LINKS = {"win32": 490, "darwin": 900}.get(sys.platform, inf)
"""There the reactor uses `select`, which takes 512 sockets, and 1,024. With more, Windows serves nobody."""
_REST = 0.004
"""Seconds from one handshake to the next. A move takes several turns, and would meet one in each."""
_CROWD = 500
"""With this many waiting, all are coming back at once, and there is no rest."""


class Strangers:
    """At a limit the most crowded address loses its oldest link, so lingering keeps no newcomer out."""

    def __init__(self, reactor: Any, most: int = MAX_STRANGERS, per_address: int = MAX_PER_ADDRESS) -> None:
        self._reactor = reactor
        self._most = most
        self._per_address = per_address
        self._networks: dict[Hashable, str] = {}
        self._crowds: dict[str, dict[Hashable, Callable[[], None]]] = {}
        self._queue: dict[Hashable, Callable[[], None]] = {}
        self._serving = False

    def __len__(self) -> int:
        return len(self._networks)

    def add(self, link: Hashable, address: str, cut: Callable[[], None]) -> None:
        self.discard(link)
        name = self._networks[link] = network(address)
        crowd = self._crowds.setdefault(name, {})
        crowd[link] = cut
        if len(crowd) <= self._per_address:
            if len(self) <= self._most:
                return
            crowd = max(self._crowds.values(), key=len)
        oldest, cut = next(iter(crowd.items()))
        self.discard(oldest)
        cut()

    def queue(self, link: Hashable, handshake: Callable[[], None]) -> None:
        """Handshakes are made one at a time, so that moves pass between those of a crowd."""
        self._queue[link] = handshake
        if not self._serving:
            self._serving = True
            self._reactor.callLater(0, self._serve)

    def _serve(self) -> None:
        self._serving = bool(self._queue)
        if self._queue:
            self._reactor.callLater(_REST if len(self._queue) < _CROWD else 0, self._serve)
            self._queue.pop(next(iter(self._queue)))()

    def discard(self, link: Hashable) -> None:
        self._queue.pop(link, None)
        if (name := self._networks.pop(link, None)) is not None:
            del self._crowds[name][link]
            if not self._crowds[name]:
                del self._crowds[name]


def room_for_strangers() -> int:
    """Take all the descriptors that the system allows, and let strangers have half at most."""
    if sys.platform == "win32":
        return int(MAX_LINKS) // 2
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wish in 1 << 16, 10_240:  # The second is for macOS, which has a ceiling that it does not tell.
        wish = wish if ceiling == resource.RLIM_INFINITY else min(wish, ceiling)
        try:
            if 0 <= allowed < wish:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wish, ceiling))
                allowed = wish
        except (ValueError, OSError):
            continue
    return int(min(MAX_STRANGERS, MAX_LINKS / 2, inf if allowed < 0 else allowed / 2))
