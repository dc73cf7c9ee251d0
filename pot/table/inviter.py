"""A table's invites, and the ways in that a player who hosts can add to them."""

from __future__ import annotations

import atexit
import re
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from pot.client.hosting import HomeServer
from pot.client.reach import HERE, reach
from pot.client.router import OpenedPort
from pot.errors import PotError
from pot.protocol.invite import Endpoint, Invite
from pot.protocol.relay import RelayState
from pot.table.settings import forget, remember, remember_privately, setting
from pot.table.work import Courier

if TYPE_CHECKING:
    from pot.table.window import TableWindow


def start_home(folder: Path, port: int = 0, others: bool = False) -> HomeServer:
    """On the table's old port, or the one that is forwarded by hand. If that is taken, on any."""
    forwarded = setting("forwarded/port")
    if port := port or (int(forwarded) if forwarded.isdecimal() else 0):
        with suppress(PotError):
            return HomeServer(folder, port, others)
    return HomeServer(folder, 0, others)


class Inviter(QObject):
    changed = Signal()

    def __init__(self, window: TableWindow, invite: Invite, home: HomeServer | None) -> None:
        super().__init__()
        self.window = window
        self.home = home
        self.notes = {"copy": "", "relay": "", "router": "", "forward": ""}
        """How the latest try at each went."""
        self.opening: OpenedPort | None = None
        self._opened: Endpoint | None = None
        self._invite = invite
        self._open_to_others = not home
        self._copied = ("", False)
        self._courier = Courier(self)
        self._closed = False
        self._relay_state = RelayState()
        self._watch = QTimer(self, interval=1000)
        self._watch.timeout.connect(self._watch_relay)
        if home and home.others:
            self._open_up(lambda: None)  # Friends' invites may lead through the relay.

    @property
    def forwarded(self) -> Endpoint | None:
        """The public address that the user gave, while it leads to this table's port."""
        if self.home and setting("forwarded/port") == str(self.home.port):
            with suppress(PotError):
                return Endpoint.parse(setting("forwarded/address"))
        return None

    @property
    def ways(self) -> list[tuple[str, str]]:
        invite, cut_off = self._reachable(), self.home and self.home.relay_state.state in ("lost", "refused")
        ways = reach(replace(invite, relay=()) if cut_off else invite, self._opened)
        # The addresses are those of the computer that has the table.
        return ways if self.home else [(who.replace("your", "the server's"), where) for who, where in ways]

    def invite(self, spectator: bool = False) -> str:
        """Nothing if this player has none to give."""
        secret = self.window.channel.mirror.secret(self._invite.secret, spectator)
        return str(replace(self._reachable(), secret=secret)) if secret else ""

    def copy(self, spectator: bool = False) -> None:
        if self._open_to_others:
            self._copy(spectator)
        else:
            self._note("copy", "Getting the invite ready…")
            self._open_up(partial(self._copy, spectator))

    def use_relay(self, text: str) -> None:
        """With no text, this table and later ones do without."""
        assert self.home
        if not text.strip():
            forget("relay")
            self._work(partial(self.home.use_relay, None), lambda error: self._note("relay", error))
            return
        try:
            relay = Invite.parse(text)
        except PotError as error:
            self._note("relay", str(error))
        else:
            self._meet_at(relay, lambda: None)

    def forward(self, text: str) -> None:
        """Take the public address that leads to this table's port, or with no text drop it."""
        assert self.home
        if not (text := text.strip().lower()):
            forget("forwarded")
            self._note("forward", "")
            return
        found = re.fullmatch(r"(\[[0-9a-f:.]{2,45}\]|[a-z0-9][a-z0-9.-]{0,252})(?::([0-9]{1,5}))?", text)
        if not found or not 0 < (port := int(found[2] or self.home.port)) < 2**16:
            self._note("forward", "Write an address such as home.example.org or 203.0.113.7:7654.")
            return
        remember("forwarded/address", f"{found[1]}:{port}")
        remember("forwarded/port", str(self.home.port))
        self._note("forward", "It is in the invite. Later tables will use the same port.")

    def open_port(self) -> None:
        assert self.home
        opening = OpenedPort(
            self.home.port, lambda news: self._courier.call(lambda: self._hear(opening, news))
        )
        self.opening = opening
        self._note("router", "Asking the router…")

    def close_port(self) -> None:
        if self.opening:
            self.opening.close()
            atexit.register(self.opening.wait)  # The last window may be closing.
        self.opening = self._opened = None
        self._note("router", "")

    def close(self) -> None:
        self._closed = True
        self._watch.stop()
        self.close_port()

    def _reachable(self) -> Invite:
        invite = self._invite
        outer = [each._replace(key=invite.key) for each in (self._opened, self.forwarded) if each]
        if self.home and not self.home.relay:  # One that refuses ends the use of the one before.
            invite = replace(invite, relay=())
        return replace(invite, endpoints=tuple(dict.fromkeys([*invite.endpoints, *outer])))

    def _copy(self, spectator: bool) -> None:
        if invite := self.invite(spectator):
            QApplication.clipboard().setText(invite)
            self._copied = invite, spectator
            words = f"A {_bearer(spectator)}'s invite is copied."
            if self.window.channel.mirror.people.doors.locked:
                words += " The table is locked, so it lets nobody new in."
                self.window.toast.say(words)
            else:
                ways = [who for who, _ in self.ways]
                whom = "; ".join(who[0].lower() + who[1:] for who in ways)
                self.window.toast.say(
                    f"{words} It works {'only on this computer' if ways == [HERE] else f'for {whom}'}."
                )
        else:
            words = "You have no such invite to pass on. Ask the host for one."
            self.window.toast.say(words)
        self._note("copy", words)

    def _open_up(self, then: Callable[[], object]) -> None:
        assert self.home

        def opened(error: str) -> None:
            if error:
                self.window.toast.say(error)
                self._note("copy", error)
                return
            self._open_to_others = True
            then()  # At once: a relay that is down takes long to say so.
            with suppress(PotError):  # None is remembered.
                self._meet_at(Invite.parse(setting("relay")), self._tell_of_relay)

        self._work(self.home.let_others_in, opened)

    def _tell_of_relay(self) -> None:
        self.window.toast.say(self.notes["relay"])

    def _watch_relay(self) -> None:
        """Tell of losing the relay, and of having it back."""
        assert self.home
        before, now = self._relay_state, self.home.relay_state
        self._relay_state = now
        if now.state in ("lost", "refused") and now.state != before.state:
            self._note("relay", f"Friends cannot come through the relay now. {now.words}")
            self._tell_of_relay()
        elif now.state == "connected" and before.state == "lost":
            self._note("relay", "The relay is back.")
            self._tell_of_relay()

    def _meet_at(self, relay: Invite, then: Callable[[], object]) -> None:
        assert self.home

        def met(error: str) -> None:
            if not error:
                remember_privately("relay", str(relay))
                self._watch.start()
            self._note("relay", error or "Friends can join through the relay. Later tables will use it too.")
            then()

        self._note("relay", "Calling the relay…")
        self._work(partial(self.home.use_relay, relay), met)

    def _work(self, job: Callable[[], Invite], then: Callable[[str], object]) -> None:
        def done(outcome: Future[Invite]) -> None:
            if not self._closed:
                if not (error := outcome.exception()):
                    self._invite = self._invite.reached_as(outcome.result())
                then(str(error or ""))

        self._courier.later(job, done)

    def _hear(self, opening: OpenedPort, news: Endpoint | PotError) -> None:
        if opening is not self.opening:
            return
        if isinstance(news, PotError):
            if self._opened:
                self.window.toast.say(str(news))  # The dialog may be long closed.
            self.opening = self._opened = None
            self._note("router", str(news))
        else:
            self._opened = news
            self._note("router", f"The router has opened {news}, until you leave the table.")

    def _note(self, about: str, words: str) -> None:
        if self._closed:
            return
        self.notes[about] = words
        copied, spectator = self._copied
        clipboard = QApplication.clipboard()
        if copied and (invite := self.invite(spectator)) not in ("", copied) and clipboard.text() == copied:
            # Else a way that was just added would be missing from what is pasted.
            clipboard.setText(invite)
            self._copied = invite, spectator
            self.notes["copy"] = f"The {_bearer(spectator)}'s invite has changed, and is copied again."
        self.changed.emit()


def _bearer(spectator: bool) -> str:
    return "spectator" if spectator else "player"
