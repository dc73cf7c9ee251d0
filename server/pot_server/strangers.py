"""The links that have yet to show a secret, kept to a number that memory and descriptors can bear."""

import sys
from collections.abc import Callable, Hashable
from typing import Any

from pot_server.addresses import network

MAX_STRANGERS = 6000
MAX_PER_ADDRESS = 5000
"""More than a club of 4,000 behind one router, all coming back at once."""
_SELECT_LINKS = {"win32": 490, "darwin": 900}
"""There the reactor uses `select`, which takes 512 sockets, and 1,024. With more, it serves nobody."""
_OTHER_FILES = 64
_DOORWAY = 16
"""Links that are kept for strangers on a full server, so that they can be told so."""
_REST = 0.004
"""Seconds from one handshake to the next. A move takes several turns, and would meet one in each."""
_CROWD = 500
"""With this many waiting, all are coming back at once, and there is no rest."""


class Strangers:
    """At a limit the most crowded address loses its oldest link, so lingering keeps no newcomer out."""

    def __init__(self, reactor: Any, links: int, per_address: int = MAX_PER_ADDRESS) -> None:
        """`links` is how many there may be, with the admitted. Strangers get half at most."""
        self._reactor = reactor
        self._links = links
        self._per_address = per_address
        self._admitted: set[Hashable] = set()
        self._networks: dict[Hashable, str] = {}
        self._crowds: dict[str, dict[Hashable, Callable[[], None]]] = {}
        self._queue: dict[Hashable, Callable[[], None]] = {}
        self._serving = False

    def __len__(self) -> int:
        return len(self._networks)

    @property
    def full(self) -> bool:
        """Whether no more can be admitted."""
        return len(self._admitted) >= self._links - min(_DOORWAY, self._links // 2)

    def admit(self, link: Hashable) -> None:
        if link in self._networks:
            self.discard(link)
            self._admitted.add(link)

    def add(self, link: Hashable, address: str, cut: Callable[[], None]) -> None:
        self.discard(link)
        name = self._networks[link] = network(address)
        crowd = self._crowds.setdefault(name, {})
        crowd[link] = cut
        if len(crowd) <= self._per_address:
            if len(self) <= min(MAX_STRANGERS, self._links // 2, self._links - len(self._admitted)):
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
        self._admitted.discard(link)
        self._queue.pop(link, None)
        if (name := self._networks.pop(link, None)) is not None:
            del self._crowds[name][link]
            if not self._crowds[name]:
                del self._crowds[name]


def room_for_links(forwarding: bool) -> int:
    """As many as the system allows. One that is forwarded to another process takes a second socket."""
    most = _SELECT_LINKS.get(sys.platform, sys.maxsize) // (2 if forwarding else 1)
    if sys.platform == "win32":
        return most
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
    return most if allowed < 0 else min(most, allowed - _OTHER_FILES)
