"""The scripting API: a player whose every call waits until the server has stored it."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from pot import package as packages
from pot.client import background, saves
from pot.client.attendant import TIMEOUT, Attendant
from pot.client.connection import RefusedError
from pot.client.hosting import HomeServer
from pot.client.news import Recalled, Seated
from pot.client.opening import open_table
from pot.client.playing import as_act
from pot.client.verifying import Verdict, verify
from pot.client.words import Teller
from pot.engine import hosting
from pot.engine.answering import AnyRequest
from pot.engine.bots import AddBot, Hint, Level, RemoveBot
from pot.engine.consent import Proposal, Propose
from pot.engine.players import Wish
from pot.engine.pressing import Press
from pot.engine.refereeing import Act
from pot.engine.rewriting import Rewrite
from pot.engine.undoing import Redo, Undo
from pot.errors import PotError
from pot.model import requests
from pot.model.game import COMMON, Facing, hand
from pot.model.view import Appearance, View
from pot.protocol.invite import Invite
from pot.protocol.messages import Hinted, Seek
from pot.rules import Gesture


class Player(Attendant):
    """Someone at a table, as `host` and `join` give. Use it from one thread, and close it when done.

    It takes in the others' moves whenever it is used. After a cut link it connects again by itself.
    """

    @property
    def invite(self) -> str:
        """What other players join with. A guest has only the invite that they came with, withdrawn or not."""
        own = self.reached_by
        return str(replace(own, secret=self.mirror.secret(own.secret) or own.secret))

    @property
    def spectator_invite(self) -> str:
        """What lets others watch, and never sit. Raises PotError for a guest who did not come with it."""
        if not (secret := self.mirror.secret(self.reached_by.secret, spectator=True)):
            raise PotError("Only the host has the spectator's invite.")
        return str(replace(self.reached_by, secret=secret))

    @property
    def view(self) -> View:
        return self.mirror.view

    @property
    def hand(self) -> list[Appearance]:
        """The pieces in the acting seat's private area, from the left."""
        return self.view.contents(hand(self.seat))

    @property
    def table(self) -> list[Appearance]:
        """The pieces in the common area, from the bottom up."""
        return self.view.contents(COMMON)

    @property
    def log(self) -> list[str]:
        """What has happened, in words."""
        mirror = self.mirror
        return Teller(mirror.game, mirror.me.seats).tell_all(mirror.log)

    def name_of(self, piece: Appearance) -> str:
        """What the piece is called, as far as its face tells."""
        return self.view.game.traits[piece.face].label

    def draw(self, container: str, count: int = 1) -> list[Appearance]:
        """Draw into the hand, and return the new pieces."""
        before = {piece.handle for piece in self.hand}
        self._handle(requests.Draw(self._own(container), count))
        return [piece for piece in self.hand if piece.handle not in before]

    def move(self, piece: Appearance, x: float, y: float, facing: Facing | None = None) -> None:
        """Move or play a piece to a spot of the common area, or to the grid point that attracts it."""
        self._handle(requests.Move([(piece.handle, x, y)], COMMON, facing))

    def flip(self, piece: Appearance) -> None:
        """Turn a piece to its next face."""
        self.ask(requests.NextFace([piece.handle]))

    def put(self, piece: Appearance, container: str) -> None:
        self._handle(requests.Put([piece.handle], self._own(container)))

    def shuffle(self, container: str) -> None:
        self.ask(requests.Shuffle(self._own(container)))

    def deal(self, container: str, count: int = 1) -> None:
        """Deal to every seat."""
        self.ask(requests.Deal(self._own(container), count))

    @property
    def buttons(self) -> list[str]:
        """The titles of the package's buttons. With rules on there are none."""
        return [*house.buttons] if (house := self.mirror.house) else []

    def press(self, button: str) -> None:
        self.ask(Press(button))

    @property
    def variables(self) -> dict[str, str]:
        """What the buttons keep count of, in words."""
        return dict(house.shown(self.view.notes)) if (house := self.mirror.house) else {}

    @property
    def moves(self) -> list[Gesture]:
        """With rules on, what the acting seat may do now."""
        return self.mirror.moves.get(self.seat, [])

    def play(self, gesture: Gesture) -> None:
        """Make one of `moves`."""
        self.ask(Act(gesture))

    def add_bot(self, seat: int = 0, level: Level = "normal") -> None:
        """In a free seat or, by default, in every one. For a player who is away, it stands in."""
        self.ask(AddBot(seat, level))

    def remove_bot(self, seat: int) -> None:
        self.ask(RemoveBot(seat))

    def hint(self, timeout: float = TIMEOUT) -> Gesture | None:
        """What a bot would play in the acting seat, if it finds anything. The others are told.

        In a rated game it gives None, and asks the others to allow hints.
        """
        self.ask(Hint(self.seat))
        if self.proposal and self.proposal.what == "hints":
            return None
        deadline = monotonic() + timeout
        while not isinstance(news := self._wait(deadline), Hinted):
            pass
        return news.gesture

    @property
    def proposal(self) -> Proposal | None:
        """What the seated players are being asked to agree to."""
        return self.mirror.proposal

    def undo(self) -> None:
        """Take one's last move back. If the others must agree, it is only proposed: see `proposal`."""
        self.ask(Undo())

    def redo(self) -> None:
        self.ask(Redo())

    def vote(self, agree: bool = True) -> None:
        """Answer the proposal, waiting for one if need be. Its proposer withdraws it by not agreeing."""
        self.wait_until(lambda: self.proposal)
        self.ask(self.mirror.vote(agree))

    def kick(self, name: str) -> None:
        """As the host, put someone out. It withdraws the invites too."""
        self.ask(hosting.Kick(self._number(name)))

    def readmit(self, name: str) -> None:
        self.ask(hosting.Readmit(self._number(name)))

    def hand_seat(self, seat: int, name: str) -> None:
        self.ask(hosting.HandSeat(seat, self._number(name)))

    def hand_host(self, name: str) -> None:
        self.ask(hosting.HandHost(self._number(name)))

    def lock_table(self, locked: bool = True) -> None:
        self.ask(hosting.LockTable(locked))

    def allow_spectators(self, allowed: bool = True) -> None:
        self.ask(hosting.AllowSpectators(allowed))

    def withdraw_invites(self) -> None:
        self.ask(hosting.WithdrawInvites())

    def save(self, path: str | Path, timeout: float = TIMEOUT) -> None:
        """Ask to save the table, wait for the others' consent, and write a file that `host` opens.

        Raises RefusedError if they do not give it.
        """
        self._saved = None
        self.ask(Propose("save"))
        asked = self.proposal

        def still_open() -> bool:
            now = self.proposal
            return bool(asked and now and now.number == asked.number)

        # The table comes before the news that the proposal is gone.
        self.wait_until(lambda: self._saved or not still_open(), timeout)
        if not (table := self._saved):
            raise RefusedError("The others did not agree to a save, or the table changed first.")
        saves.write(Path(path), saves.Save(self.mirror.package, table))

    def verify(self, timeout: float = TIMEOUT) -> Verdict:
        """Wait for the proof of a game that all have agreed to end, and check it."""
        self.wait_until(lambda: self.mirror.proved, timeout)
        proved = self.mirror.proved
        if not (proved and proved.path):
            raise PotError(proved.trouble if proved else "")
        return verify(proved.path)

    def replay(self, step: int) -> Recalled:
        """The table at a step, as this player saw it. `View(past.game, past.view)` reads it."""
        self._catch_up()
        self._connection.mention(Seek(step))
        deadline = monotonic() + TIMEOUT
        while not isinstance(news := self._wait(deadline), Recalled):
            if isinstance(news, Seated):
                self._connection.mention(Seek(step))
        if not news.view:
            raise PotError("The server could not read that step. Its log has the cause.")
        return news

    def revise(self, game: str | Path | packages.Package, timeout: float = TIMEOUT) -> None:
        """As the host of a playtest, have the table go on with this package. On return the view shows it.

        Raises PotError for a faulty package, and RefusedError with the table's reason.
        """
        if self._left:
            raise PotError("This player has left the table.")
        earlier = self.mirror.package
        package = game if isinstance(game, packages.Package) else packages.load(game, earlier)
        background.run(lambda: self._connection.revise(package)).result(timeout)
        self.wait_until(lambda: self.mirror.package.hash == package.hash, timeout)

    def propose_rules(self, text: str) -> None:
        """As the host, before the first move, propose other written rules. Raises PackageError for faults.

        It does not wait for the others. Once they agree, `mirror.package.written_text` is this text.
        """
        self.mirror.package.rewritten(text)
        self.ask(Rewrite(text))

    def _number(self, name: str) -> int:
        found = [each.number for each in self.mirror.people.people if each.name == name]
        if len(found) != 1:
            raise PotError(f"{'More than one person' if found else 'Nobody'} here is called {name!r}.")
        return found[0]

    def _handle(self, request: AnyRequest) -> None:
        act = as_act(self.view, self.seat, request) if self.mirror.standing else None
        self.ask(act or request)

    def _own(self, container: str) -> str:
        """Of a container that each seat has, the acting seat's."""
        copy = f"{container}:{self.seat}"
        return copy if copy in self.view.summaries else container


def join(
    invite: str, name: str = "Player", seat: Wish = "any", token: str | None = None, session: str = ""
) -> Player:
    """Sit at a table. `seat` is a number from 1, "any", "all" or "watch". Raises PotError with the cause."""
    return Player(Invite.parse(invite), name, seat, token, session=session)


def host(
    game: str | Path,
    seats: int | None = None,
    options: Mapping[str, str] | None = None,
    *,
    name: str = "Host",
    seat: Wish = "any",
    server: str | None = None,
    others: bool = False,
    playtest: bool = False,
) -> Player:
    """Open a table of a game, or a saved table, and sit at it.

    With `server`, the invite that `pot serve` printed, the table is kept there. Otherwise it lives in a
    child process until the player is closed, and other machines can join only if `others` is true.
    Only a `playtest` can be revised, and all who join it are told so.
    """
    package, count, options, saved = saves.load(game, seats, options or {})
    with ExitStack() as closing:
        home = None
        if server:
            door = Invite.parse(server)
        else:
            home = HomeServer(Path(closing.enter_context(TemporaryDirectory(prefix="pot-"))))
            closing.callback(home.stop)
            door = home.invite
        invite = background.run(
            lambda: open_table(background.reactor(), door, package, count, options, saved, playtest)
        ).result()
        shared = invite.reached_as(home.let_others_in()) if home and others else invite
        player = Player(invite, name, seat, None, package)
        player.reached_by, player.server = shared, home
        player.closing.enter_context(closing.pop_all())
        return player
