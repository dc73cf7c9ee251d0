"""A server that cheats while the game goes on, and keeps a journal that adds up, is never called fair."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from pot.client import join
from pot.engine import answering
from pot.engine.consent import Consent, Propose
from pot.engine.journal import Entry
from pot.engine.luck import Keying, Share, pledge_of
from pot.model import requests
from pot.model.state import Changes, Event
from pot.protocol.messages import Over
from pot_server import briefing
from tests.client.test_verify import end
from tests.server.inside import on_reactor, running, table_at
from tests.serving import write_game


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cheats")
    with running(folder / "server") as server:
        yield server, write_game(folder / "game")


@pytest.fixture
def sit(house):
    """Seats Ann and Bob. `cheat` runs a function on their room."""
    server, players = house[0], []

    def sit():
        invite = table_at(*house)
        players.extend(join(str(invite), name) for name in ("Ann", "Bob"))
        room = server.tables.rooms[invite.table]
        return SimpleNamespace(ann=players[0], bob=players[1], cheat=lambda how: on_reactor(how, room))

    yield sit
    for player in players:
        player.close()


def verdict_after(game):
    game.ann.shuffle("deck")
    end(game.ann, game.bob)
    return game.bob.verify()


@pytest.mark.parametrize("arrange", [lambda shares: shares[::-1], lambda shares: shares + shares[:1]])
def test_shares_cannot_be_reordered_or_repeated_to_choose_a_key(sit, monkeypatch, arrange):
    monkeypatch.setattr("pot_server.key_rounds.Keying", lambda round, shares: Keying(round, arrange(shares)))
    assert "not made of the shares" in verdict_after(sit()).fault


def test_a_key_that_the_server_dislikes_cannot_be_dropped_for_another(sit):
    def drop(room):
        room.commit(answering.rekey(room.sitting, Keying(2), room.clock()))
        room.rounds.consider()

    game = sit()
    game.ann.draw("chips")
    game.cheat(drop)
    for player in game.ann, game.bob, game.ann, game.bob:
        player.draw("chips")
    assert "left out of key 2" in verdict_after(game).doubts[0]


def test_a_player_who_does_not_exist_is_no_reason_for_a_new_deal(sit):
    def deal_again(room):
        rounds, ghost = room.rounds, Share(99, pledge_of("9" * 64), "9" * 64)
        room.clients[99] = SimpleNamespace(write=len)
        room.sitting.players.by_number[99] = replace(room.sitting.players.host, number=99)
        rounds._pledges[99] = ghost.pledge
        rounds.consider()
        rounds._secrets[99] = ghost.secret
        del room.clients[99], room.sitting.players.by_number[99]

    game = sit()
    game.cheat(deal_again)
    game.bob.wait_until(lambda: game.cheat(lambda room: room.sitting.luck.keying.round) == 2)
    assert "nobody new had sat down" in verdict_after(game).doubts[0]


def test_a_short_honest_game_cannot_be_passed_off_for_the_one_that_goes_on(sit):
    def end_unseen(room):
        votes = replace(room.sitting.votes, over=True, opened=Consent(0, (1, 2)))
        room.commit(Entry(0, 0, room.clock(), 0, None, Changes(), votes=votes))

    game = sit()
    game.cheat(end_unseen)
    assert "in secret" in game.bob.verify().fault


def test_an_end_that_was_never_shown_is_a_doubt(sit):
    def end_unseen(room):
        votes = replace(room.sitting.votes, over=True, opened=Consent(0, (1, 2)))
        bob, agreed = room.clients[2], Changes(events=[Event("agreed", 1, text="end")])
        room.clients[2] = SimpleNamespace(player=2, viewer=bob.viewer, write=len)
        room.commit(Entry(0, 0, room.clock(), 0, None, agreed, votes=votes))
        room.clients[2] = bob
        room.tell(bob, Over(1, 2))

    game = sit()
    game.cheat(end_unseen)
    assert game.bob.verify().doubts == ["You were never shown the end that the journal has."]


def test_one_who_agrees_to_the_end_and_leaves_is_in_no_doubt(sit):
    game = sit()
    game.ann.shuffle("deck")
    game.ann.ask(Propose("end"))
    game.ann.close()
    game.bob.wait_until(lambda: len(game.bob.mirror.people.present) == 1)
    game.bob.vote()
    with join(str(game.ann.reached_by), token=game.ann.token) as ann:
        assert ann.verify().fair


@pytest.mark.parametrize("hide", ["in the journal", "in the welcome"])
def test_a_shuffle_cannot_be_kept_out_of_the_log(sit, hide):
    def shuffle_unseen(room):
        sitting, clients = room.sitting, list(room.clients.values())
        entry = answering.ask(sitting, sitting.players.host, 0, 1, requests.Shuffle("deck"), room.clock())
        if hide == "in the journal":
            entry.changes.events = []
        room.clients.clear()
        room.commit(entry)
        room.clients.update({client.player: client for client in clients})
        if hide == "in the welcome":
            sitting.log.pop()
        for client in clients:
            room.welcome(client)

    game = sit()
    game.cheat(shuffle_unseen)
    assert verdict_after(game).fault


def test_a_player_cannot_be_made_to_stop_taking_notes(sit):
    def show_another_table(room):
        bob = room.clients[2]
        honest = briefing.welcome(room, bob)
        boards = [piece for piece in honest.view.pieces if piece.extra and piece.extra.board is not None]
        assert boards != honest.view.pieces
        ann, him = honest.people.people
        people = replace(honest.people, people=[ann, replace(him, number=7)])
        room.tell(bob, replace(honest, you=7, people=people, view=replace(honest.view, pieces=boards)))
        room.tell(bob, honest)

    game = sit()
    game.cheat(show_another_table)
    assert "does not agree with what you were shown" in verdict_after(game).fault
