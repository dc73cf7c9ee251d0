"""The two-table test: a viewer gets the same bytes from tables that differ only in what it cannot know.

New requests come in through tests/randomplay.py, and new messages through `random_message` or `run`.
"""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from pot.engine import holds, sitting
from pot.engine.players import Sit, Unseat
from pot.engine.sitting import first_snapshot
from pot.model import dealing, decide, draft, gathering, handling, requests, sight
from pot.model.chance import Chance
from pot.model.game import COMMON
from pot.model.state import EVERYONE
from pot.model.table import Table
from pot.model.view import Update, View
from pot.protocol.messages import Grab, Refused, Welcome
from pot_server import briefing
from tests.games import KEY, NAMES, named
from tests.randomplay import MAKERS, Chooser, random_request
from tests.secrecy import oracle
from tests.secrecy.rooms import Scene, messages
from tests.secrecy.twins import is_private, twin

HOST = 0
"""The spectator joins first."""


class Leak(Exception):
    pass


def random_message(table: Table, rng: Random):
    seat, request = random_request(table, rng)
    if rng.random() < 0.9:
        return seat, request
    choose = Chooser(table, seat, rng)
    return seat, Grab(seat, *choose.point(), tuple(choose.handles()), "", choose.container())


def random_prelude(table: Table, rng: Random, seat: int, actor: int) -> list:
    """What happens on both tables first, now and then: the host frees a seat, and someone takes hold."""
    prelude: list = []
    seats = range(1, len(table.game.seats) + 1)
    if (others := [each for each in seats if each not in (seat, actor)]) and rng.random() < 0.2:
        prelude.append((HOST, Unseat(rng.choice(others))))
    if rng.random() < 0.2:
        choose = Chooser(table, rng.choice(seats), rng)
        loose = [piece.handle for piece in table.contents(COMMON) if rng.random() < 0.3]
        grab = Grab(choose.seat, *choose.point(), tuple(loose), choose.container(), choose.container())
        prelude.append((choose.seat, grab))
    return prelude


def run(
    game, snapshot, seat: int, actor: int, message, *, key: bytes = KEY, prelude=()
) -> tuple[Scene, bool, bytes]:
    """The viewer comes back, the actor acts, and the viewer comes back again; a spectator as a newcomer."""
    scene = Scene(game, key, snapshot)
    for each in dict.fromkeys([seat, actor, *(sender for sender, _ in prelude)]):
        scene.connect(each)
    for sender, earlier in prelude:
        scene.send(sender, earlier)
    accepted = scene.send(actor, message)
    scene.connect(seat, "" if seat else "a newcomer")
    return scene, accepted, scene.clients[seat].data


def two_tables(name: str, steps: int, patch, *, seed: int = 0, with_oracle: bool = True) -> Counter:
    """Play a random game, forking it at each step. Raises Leak; returns what the viewers were sent."""
    game, rng, sent = named(name), Random(f"{name} {seed}"), Counter()
    seats = range(len(game.seats) + 1)
    scene = Scene(game, KEY, first_snapshot(game, KEY))
    for seat in seats:
        scene.connect(seat)
    for step in range(steps):
        # Equal streams, though one journal is longer by its hidden actions.
        patch.setattr(sitting, "Chance", lambda key, _, step=step: Streams(key, step + 1))
        snapshot, before = (
            scene.sitting.snapshot(),
            Table(game, scene.table.pieces.values(), scene.table.piles.values(), scene.table.notes.values()),
        )
        actor, message = random_message(before, rng)
        if rng.random() < 0.02:
            actor, message = rng.choice([actor, HOST, HOST]), Unseat(rng.choice(seats[1:]))
        seat = rng.choice([actor, *seats])
        prelude = random_prelude(before, rng, seat, actor)
        if actor and prelude and isinstance(prelude[0][1], Unseat) and rng.random() < 0.3:
            message = Sit(prelude[0][1].seat)
        first, accepted, data = run(game, snapshot, seat, actor, message, prelude=prelude)
        after = first.table

        other = twin(snapshot, before, after, seat, actor, message, rng)
        other.index += rng.randrange(9)
        # Unless luck turns something up, the viewer cannot know how it fell.
        lucky = isinstance(message, requests.Shuffle) and all(
            _all_alike(table, seat, message) for table in (before, Table(game, other.pieces))
        )
        _, accepted_too, data_too = run(
            game, other, seat, actor, message, key=b"other" if lucky else KEY, prelude=prelude
        )
        # The actor may see more than the viewer, and be refused on the one table for that.
        if (accepted == accepted_too or seat == actor) and data != data_too:
            raise Leak(step, seat, actor, message, *_difference(data, data_too))
        heard = messages(data)
        if accepted and seat != actor and is_private(before, after, seat, message):
            sent["hidden"] += 1
            if data != run(game, snapshot, seat, actor, requests.Lock([0]), prelude=prelude)[2]:
                raise Leak(step, seat, actor, message, "a hidden action was noticed")
        if with_oracle:
            _check_reveals(before, after, seat, actor, message, heard, first.sitting.players.taken)
        sent.update(type(each).__name__ for each in heard)
        sent["unlike"] += accepted != accepted_too
        sent[type(message).__name__] += accepted
        sent["blocked"] += any(isinstance(each, Refused) and "holding" in each.reason for each in heard)
        # The game itself goes on with every seat taken.
        if accepted and not isinstance(message, Sit | Unseat):
            scene.send(actor, message)
    return sent


def _difference(one: bytes, other: bytes) -> list[bytes]:
    at = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), len(one))
    return [data[max(0, at - 120) : at + 120] for data in (one, other)]


class Streams(Chance):
    """Handles are the same under every key; luck is not."""

    def __init__(self, key: bytes, entry: int) -> None:
        super().__init__(key, entry)
        self._handles = Chance(KEY, entry)

    def handle(self) -> int:
        return self._handles.handle()

    def mixed(self, pieces):
        """By their places, so that the same luck brings up on both tables what the viewer is then shown."""
        return self.shuffled(pieces)


def _all_alike(table: Table, seat: int, request: requests.Shuffle) -> bool:
    """Whether all that is shuffled looks the same to the viewer."""
    if isinstance(request.what, str):
        pieces = table.contents(request.what)
    else:
        pieces = [table.pieces[table.handles[each]] for each in request.what if each in table.handles]
    kinds = [
        (table.game.kinds[piece.kind], piece) for piece in pieces if oracle.sees(table, piece.place, seat)
    ]
    backs = {kind.back_face if piece.side == kind.back else None for kind, piece in kinds}
    return len(backs) <= 1 and None not in backs


def _check_reveals(
    before: Table, after: Table, seat: int, actor: int, message, heard: list, players=()
) -> None:
    game = before.game
    welcome, *later = (each for each in heard if isinstance(each, Welcome))
    view = View(game, welcome.view)
    oracle.check_view(before, seat, view)
    seen = {
        oracle.showing(table, piece, seat) for table in (before, after) for piece in table.pieces.values()
    }
    for update in (each for each in heard if isinstance(each, Update)):
        view.apply(update)
        assert {face for event in update.events for face in event.faces} <= seen
    oracle.check_view(after, seat, view)
    for again in later:
        [seats] = (person.seats for person in again.people.people if person.number == again.you)
        oracle.check_view(after, max(seats, default=0), View(game, again.view))
    oracle.check_reveals(before, after, seat, actor, message, players)


def test_no_message_tells_a_secret_of_the_game_with_everything(monkeypatch):
    sent = two_tables("everything", 1200, monkeypatch)

    assert all(
        sent[kind] > 9 for kind in ("Welcome", "Update", "Done", "Refused", "People", "Held", "hidden")
    )
    assert all(sent[kind.__name__] for kind in (*MAKERS, Unseat)) and sent["blocked"]
    assert sent["unlike"] < 50


@pytest.mark.parametrize("name", NAMES[1:])
def test_no_message_tells_a_secret_of_a_bundled_game(name, monkeypatch):
    two_tables(name, 40, monkeypatch)


def _after(function, change):
    return lambda *arguments: change(function(*arguments), *arguments)


def _locked_if_hidden(find):
    def leaky(self, handle, **rest):
        if handle in self.table.handles and self.table.pieces[self.table.handles[handle]].kind % 2:
            raise draft.Refuse("That piece is locked.")
        return find(self, handle, **rest)

    return leaky


def _grab_fronts(held, self, table, seat, wanted, source):
    pieces = [table.pieces[table.handles[each]] for each in wanted.pieces if each in table.handles]
    return replace(held, faces=tuple(table.game.kinds[piece.kind].faces[0] for piece in pieces))


def _shuffle_keeping_handles(_, plan, request):
    for number, piece in plan.pieces.items():
        plan.pieces[number] = replace(piece, handle=piece.handle and plan.table.pieces[number].handle)


def _peek_for_all(details, game, piece, face, viewer):
    return replace(details, front=game.kinds[piece.kind].faces[0]) if piece.shown else details


def _seal_for_all(game, piece, on_top, true=sight.knowers):
    return EVERYONE if piece and piece.sealed else true(game, piece, on_top)


# Each takes the true function, and gives one that leaks.
LEAKS = {
    "the log names every piece": (sight, "_told", lambda _: lambda event, viewer: event),
    "pieces come in the server's order": (sight, "_by_handle", lambda _: lambda piece: 0),
    "a back shows its front's marks": (sight, "_marks", lambda _: lambda game, piece, face: piece.marks),
    "a welcome shows all hands": (briefing, "whole_view", lambda true: lambda t, _, log: true(t, 511, log)),
    "a refusal depends on the kind": (draft.Draft, "find", _locked_if_hidden),
    "a drag shows fronts": (holds.Holds, "grab", lambda true: _after(true, _grab_fronts)),
    "z tells a hand's order": (handling, "_rank", lambda _: lambda plan, piece, area: (0, piece.z)),
    "z counts hidden moves": (
        draft.Draft,
        "top_z",
        lambda true: _after(true, lambda z, plan, area: z + sum(plan.table.height.values()) % 7),
    ),
    "pieces are followed through a reset": (draft.Draft, "mix", lambda _: lambda plan, place: None),
    "a refusal tells of buried backs": (
        dealing,
        "_accept_drawn",
        lambda _: (
            lambda plan, into, source, request: [
                dealing.accept(plan, into, plan.face(piece)) for piece in plan.table.contents(source.name)[:1]
            ]
        ),
    ),
    "all see what one has peeked at": (sight, "_details", lambda true: _after(true, _peek_for_all)),
    "the log names a sealed choice": (draft, "knowers", lambda _: _seal_for_all),
    "gathering goes by fronts": (
        gathering,
        "_comes",
        lambda true: _after(true, lambda comes, plan, piece, faces: comes and piece.kind % 2),
    ),
    "a handle survives a shuffle": (
        decide._DECIDERS,
        requests.Shuffle,
        lambda true: _after(true, _shuffle_keeping_handles),
    ),
}


# Requests to make more often, for leaks that would otherwise take long to come upon.
FAVOURED = {
    "z tells a hand's order": lambda c: requests.Move([(each, 0, 0) for each in c.own()], COMMON),
    "a refusal tells of buried backs": lambda c: requests.Draw(c.container(), 1, "reds"),
    "a handle survives a shuffle": lambda c: requests.Shuffle(c.alike()),
    "gathering goes by fronts": lambda c: requests.Gather(c.container()),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_planted_leak_is_found(leak, monkeypatch):
    where, name, spoil = LEAKS[leak]
    if isinstance(where, dict):
        monkeypatch.setitem(where, name, spoil(where[name]))
    else:
        monkeypatch.setattr(where, name, spoil(getattr(where, name)))

    if maker := FAVOURED.get(leak):
        monkeypatch.setitem(MAKERS, requests.Request, (20, maker))

    with pytest.raises(Leak):
        two_tables("everything", 2000, monkeypatch, with_oracle=False)
