"""The two-table test for the past: undo, redo, votes, the replay, chat and pointers.

The second table differs in what the viewer cannot know, and has hidden actions that the first lacks.
"""

from collections import Counter
from random import Random

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from pot.engine import history, replay, sitting, undoing, voting
from pot.engine.consent import Propose, Vote
from pot.engine.history import Memory
from pot.engine.players import Say
from pot.engine.sitting import first_snapshot
from pot.engine.undoing import Redo, Undo
from pot.model import requests as r
from pot.model.chance import Chance
from pot.model.game import COMMON, hand
from pot.model.table import Table
from pot.protocol.messages import Past, Point, Saved
from pot_server.pointing import show_pointer
from pot_server.replays import past
from tests.games import KEY, KIND, container, down, game, named, up
from tests.randomplay import random_request
from tests.secrecy.rooms import Recorder, Scene, messages
from tests.secrecy.test_two_tables import Leak
from tests.secrecy.twins import twin


class Episode(Scene):
    """A scene that keeps its journal. In a `restless` one, all but the viewer fiddle with their hands."""

    def __init__(self, game, snapshot, viewer: int, patch, restless: bool = False) -> None:
        snapshot = replace(snapshot, memory=Memory(), steps=0, marks=[])
        super().__init__(game, KEY, snapshot)
        self.first, self.journal = msgpack.encode(snapshot), []
        self.viewer, self.restless, self.beat = viewer, restless, snapshot.index * 100
        self.patch = patch
        for seat in range(len(game.seats) + 1):
            self.clients[seat] = Recorder()
            self.clients[seat].lagging = False
            self.connect(seat)

    @property
    def heard(self) -> bytes:
        return self.clients[self.viewer].data

    def append(self, table, entry, snapshot) -> None:
        self.journal.append(entry[2])

    def do(self, seat: int, request) -> bool:
        self.beat += 1
        # Equal streams, though one journal is longer by its hidden actions.
        self.patch.setattr(sitting, "Chance", lambda key, _: Chance(key, self.beat))
        return self.send(seat, request)

    def fiddle(self, undone_by: int = 0) -> None:
        for seat in self.clients if self.restless else ():
            free = [each for each in self.table.contents(hand(seat)) if not each.locked]
            fiddled = seat != self.viewer and free and self.send(seat, r.Rotate([free[-1].handle], 90))
            if fiddled and seat == undone_by:
                assert self.send(seat, Undo())

    def settle(self, agree: bool = True) -> None:
        self.connect(self.viewer)
        if proposal := self.sitting.votes.proposal:
            for player in proposal.waiting:
                self.do(self.sitting.players.by_number[player].seats[0], Vote(proposal.number, agree))

    def replay(self) -> None:
        client, live = self.clients[self.viewer], self.sitting
        token = live.players.by_number[client.player].token
        for step in range(live.steps + 1):
            client.write(
                past(self.table.game, step, live.steps, token, live.votes.opened, self.first, self.journal)
            )

    def go_back_and_forth(self, actor: int) -> None:
        self.fiddle(undone_by=actor)
        self.do(actor, Undo())
        self.settle()
        self.do(actor, Redo())
        self.fiddle()
        self.settle()
        self.do(actor, Say("Sorry!"))
        show_pointer(self.room, self.clients[actor], Point((1, 2), ping=True))
        self.do(actor, Propose("open"))
        self.replay()
        self.settle(agree=False)


def two_tables(name: str, steps: int, patch) -> Counter:
    played, rng, sent = named(name), Random(name), Counter()
    seats = range(len(played.seats) + 1)
    patch.setattr(sitting, "Chance", Chance)
    scene = Scene(played, KEY, first_snapshot(played, KEY))
    for seat in seats:
        scene.connect(seat)
    for step in range(steps):
        snapshot, table = scene.sitting.snapshot(), scene.table
        before = Table(played, table.pieces.values(), table.piles.values(), table.notes.values())
        actor, request = random_request(before, rng)
        viewer = rng.choice(seats)
        first = Episode(played, snapshot, viewer, patch)
        if not first.do(actor, request):
            continue
        other = twin(snapshot, before, first.table, viewer, actor, request, rng)
        second = Episode(played, other, viewer, patch, restless=True)
        # Whether the move itself tells anything is for the other two-table test to say.
        if second.do(actor, request) and first.heard == second.heard:
            for episode in first, second:
                episode.go_back_and_forth(actor)
            for one, two in zip(messages(first.heard), messages(second.heard), strict=False):
                if one != two:
                    raise Leak(step, viewer, actor, request, one, two)
            assert first.heard == second.heard
            for each in messages(first.heard):
                sent.update([type(each).__name__, *(event.verb for event in getattr(each, "events", ()))])
        patch.setattr(sitting, "Chance", Chance)
        scene.send(actor, request)
    return sent


def test_nothing_about_the_past_tells_a_secret(monkeypatch):
    sent = two_tables("everything", 400, monkeypatch)

    assert all(sent[kind] > 9 for kind in ("Asking", "Past", "Pointer", "undo", "rewind", "redo", "say"))
    assert not sent["Saved"]


def small(viewer: int, patch, restless: bool = False) -> Episode:
    played = game(down("A") + up("B", hand(2)) + up("C", hand(1)) + down("D E", "deck"), container("deck"))
    patch.setattr(sitting, "Chance", Chance)
    return Episode(played, first_snapshot(played, KEY), viewer, patch, restless)


def handle(episode: Episode, key: str) -> int:
    return next(each.handle for each in episode.table.pieces.values() if each.kind == KIND[key])


def which_card_came_back(patch) -> None:
    """Seat 2 picks up a card and lays one down. Nobody else may learn whether it was the same."""
    heard = set()
    for key in "AB":
        episode = small(3, patch)
        episode.do(1, r.Move([(handle(episode, "A"), 5, 5)]))
        episode.do(2, r.Put([handle(episode, "A")], hand(2)))
        episode.do(2, r.Move([(handle(episode, key), 9, 9)], COMMON, "down"))
        episode.do(1, Undo())
        episode.settle()
        assert episode.sitting.log[-1].verb == "rewind"
        heard.add(episode.heard)
    if len(heard) > 1:
        raise Leak


def test_a_rewind_does_not_tell_which_card_of_a_hand_was_played(monkeypatch):
    which_card_came_back(monkeypatch)


def test_a_save_goes_to_its_proposer_alone_and_only_once_all_agree(monkeypatch):
    episode = small(1, monkeypatch)

    def saves(seat):
        return [each for each in messages(episode.clients[seat].data) if isinstance(each, Saved)]

    episode.do(1, Propose("save"))
    episode.do(2, Vote(1, True))
    assert not saves(1)
    episode.do(3, Vote(1, True))
    assert [len(saves(seat)) for seat in range(4)] == [0, 1, 0, 0]


def test_opening_the_replay_opens_nothing_that_is_dealt_after_the_asking(monkeypatch):
    episode = small(1, monkeypatch)
    episode.do(1, Propose("open"))
    episode.do(2, r.Draw("deck"))
    episode.settle()
    episode.replay()

    start, later = (each for each in messages(episode.heard) if isinstance(each, Past))
    assert {piece.place for piece in start.view.pieces} == {COMMON, hand(1), hand(2)}
    assert {piece.place for piece in later.view.pieces} == {COMMON, hand(1)}
    assert not later.view.events[0].faces


def test_where_a_snapshot_falls_does_not_show_in_the_replay(monkeypatch):
    """Snapshots come after so many entries, so their places would count the others' hidden actions."""
    episode = small(1, monkeypatch)
    episode.do(2, r.Draw("deck"))
    made = len(episode.journal)
    for _ in range(3):
        episode.do(1, r.Rotate([handle(episode, "C")], 10))
    token = episode.sitting.players.in_seat(1).token

    for step in 0, 1:
        cuts = (episode.journal[: made + extra] for extra in range(4))
        assert len({past(episode.table.game, step, 1, token, None, episode.first, cut) for cut in cuts}) == 1


# Each takes the true function, and gives one that leaks.
LEAKS = {
    "steps count hidden actions": (history, "is_hidden", lambda _: lambda *anything: False),
    "a proposal names the cards": (voting, "in_public", lambda _: lambda event: event),
    "the replay shows every hand": (replay, "viewer_of", lambda _: lambda *seats: 511),
    "pieces are followed through a rewind": (undoing, "SPECTATOR", lambda _: 0),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_planted_leak_is_found(leak, monkeypatch):
    where, name, spoil = LEAKS[leak]
    monkeypatch.setattr(where, name, spoil(getattr(where, name)))

    with pytest.raises(Leak):
        which_card_came_back(monkeypatch)
        two_tables("everything", 400, monkeypatch)
