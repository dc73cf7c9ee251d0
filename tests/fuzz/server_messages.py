"""What a server says, as a real connection takes it, with one message of an honest evening's damaged."""

from collections import defaultdict, deque
from functools import cache
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

from msgspec import DecodeError
from twisted.internet.defer import Deferred

from pot.client.connection import Connection
from pot.client.mirror import Mirror
from pot.client.news import Recalled, Seated, Status
from pot.client.playing import Legal, pieces_by_spot
from pot.client.words import Teller, headline
from pot.errors import PotError
from pot.model.requests import Move
from pot.model.view import View
from pot.protocol.invite import Endpoint, Invite
from pot.protocol.messages import Welcome, encode, from_server
from tests.fuzz.calling import damaged
from tests.simulation.auditor import Auditor
from tests.simulation.checks import watching_logs
from tests.simulation.evening import Evening, shelved
from tests.simulation.world import Process, World

FEW = 12
_TABLES = ("homely", False), ("hearts", True), ("chess", True), ("duel", False), ("holdem", True)
_INVITE = Invite((Endpoint("127.0.0.1", 1),), "0" * 16, "0" * 32)


def case(random):
    game, rules = random.choices(_TABLES, [12, 3, 1, 1, 1])[0]
    before, message, after = random.choice(random.choice(_recorded(game, rules)))
    try:
        message = from_server.decode(damaged(random, message))
    except (DecodeError, UnicodeError, RecursionError) as error:
        raise PotError("Malformed") from error
    mirror = None
    for news in news_of(shelved(game).package, [*before, message, *after]):
        if isinstance(news, Status) and news.state == "closed":
            break
        if mirror:
            mirror.hear(news)
        elif isinstance(news, Seated):
            mirror = Mirror(news)
        if isinstance(news, Recalled) and news.view:
            _look_at(View(news.game, news.view))
            Teller(news.game, news.seats).tell_all(news.view.events)
    else:
        news = None
    if mirror:
        _use(mirror)
    if news:
        raise PotError(news.reason)


@cache
def _recorded(game, rules):
    """By type: each message, with all since the last welcome, and the next few."""
    links, samples = defaultdict(list), defaultdict(list)

    def note(auditor, message):
        if isinstance(message, Welcome):
            links[auditor].append([])
        if links[auditor] and not isinstance(message, bytes):
            links[auditor][-1].append(from_server.decode(encode(message)))

    with patch.object(Auditor, "check", note):
        Evening(1, game, rules).play(200)
    for heard in (each for own in links.values() for each in own if not each[0].revision):
        for at, message in enumerate(heard[:80]):
            sort = type(message), *(bool(getattr(message, part, 0)) for part in ("notes", "piles", "gone"))
            samples[sort].append((heard[:at], message, heard[at + 1 : at + 4]))
    return list(samples.values())


def news_of(package, messages):
    """What a connection makes of them."""
    world, news, faults, wire = World(0), [], [], _Script(messages)

    async def dial(*_):
        return wire

    with (
        TemporaryDirectory() as home,
        patch.dict("os.environ", POT_HOME=home),
        patch("pot.client.connection.dial", dial),
        watching_logs(faults),
    ):
        Connection(Process(world), _INVITE, "A" * 16, "A", "any", news.append, package)
        world.advance(1)
    assert not faults, faults[0].__cause__
    return news


class _Script:
    """In place of a wire. It has nothing to fetch."""

    socket = SimpleNamespace(close_rcvd=None)

    def __init__(self, messages):
        self._messages = deque(messages)

    async def receive(self):
        if not self._messages:
            await Deferred()
        self.overhear(message := self._messages.popleft())
        return message

    def send(self, message):
        if hasattr(message, "offset"):
            self._messages.appendleft(b"")

    def close(self):
        pass


def _use(mirror):
    """As a window does."""
    game, seats = mirror.game, mirror.me.seats
    teller = Teller(game, seats)
    teller.tell_all(mirror.log)
    _look_at(mirror.view)
    if mirror.proposal:
        teller.ask(mirror.proposal, "Ann")
    if mirror.standing:
        headline(game, mirror.standing, seats)
    if mirror.house:
        dict(mirror.house.shown(mirror.view.notes))
    for seat in seats:
        Legal(mirror.offers(seat))
        mirror.expect(1, seat, Move([(handle, 0, 0) for handle in list(mirror.view.pieces)[:3]], "table"))
    for held in mirror.held.values():
        assert all(game.faces[face] for face in held.faces)


def _look_at(view):
    pieces_by_spot(view)
    for place, summary in view.summaries.items():
        assert all(view.game.faces[piece.face] for piece in view.contents(place))
        if place not in view.game.areas:
            view.pose(place)
            assert summary.top is None or view.game.faces[summary.top]
