"""Asks the home router, by UPnP, to pass a port on to this machine."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from random import sample
from threading import Event, Thread

import miniupnpc  # type: ignore[import-not-found]

from pot.errors import PotError
from pot.protocol.invite import Endpoint

LEASE_SECONDS = 1200
"""How long the port stays open after a crash."""
SEARCH_MS = 2000
_PATIENCE = 2
"""Seconds that leaving waits for the router."""
_INSTEAD = "Use a relay, or forward the port by hand."


class OpenedPort:
    """One thread does all the talking, as a router may take long over anything.

    `tell` is called in that thread: with the outside address, or with the error that ends the opening.
    The library raises nothing but bare Exceptions, named as the standard names the router's errors.
    """

    def __init__(self, port: int, tell: Callable[[Endpoint | PotError], object]) -> None:
        self._port = port
        self._tell = tell
        self._outer = 0
        self._lease = LEASE_SECONDS
        self._closing = Event()
        self._thread = Thread(target=self._keep_open, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()

    def wait(self) -> None:
        """After `close`, give the router a moment to hear of it."""
        self._thread.join(_PATIENCE)

    def _keep_open(self) -> None:
        self._router = miniupnpc.UPnP(minissdpdsocket="", discoverdelay=SEARCH_MS)
        try:
            self._find()
            told = None
            while not self._closing.is_set():
                outside = Endpoint(self._outside(), self._open())
                if outside != told:
                    self._tell(told := outside)
                self._closing.wait(LEASE_SECONDS / 2)
        except PotError as error:
            self._tell(error)
        finally:
            if self._outer:
                with suppress(Exception):  # The lease will see to it.
                    self._router.deleteportmapping(self._outer, "TCP")

    def _find(self) -> None:
        try:
            self._router.discover()
            self._router.selectigd()
        except Exception:
            raise PotError(f"No router answered. Its UPnP may be switched off. {_INSTEAD}") from None

    def _outside(self) -> str:
        try:
            address = ip_address(self._router.externalipaddress())
        except Exception:
            address = None
        if not address or address.is_unspecified:
            raise PotError(f"The router does not say that it is on the internet. {_INSTEAD}")
        if not address.is_global:
            raise PotError(
                f"The router's own outside address, {address}, is private: it is behind another router, "
                "perhaps your provider's, so opening a port on it would not help. Use a relay."
            )
        return str(address)

    def _open(self) -> int:
        """Or renew. A port that is in invites already is never changed for another."""
        for outer in [self._outer] if self._outer else [self._port, *sample(range(20000, 60000), 3)]:
            if (refusal := self._ask(outer)) == "OnlyPermanentLeasesSupported":
                self._lease = 0
                refusal = self._ask(outer)
            if not refusal:
                self._outer = outer
                return outer
            if refusal != "ConflictInMappingEntry":
                break
        raise PotError(f"The router refused to open the port ({refusal}). {_INSTEAD}")

    def _ask(self, outer: int) -> str:
        router = self._router
        try:
            router.addportmapping(outer, "TCP", router.lanaddr, self._port, "POT table", "", self._lease)
        except Exception as error:
            return str(error)
        return ""
