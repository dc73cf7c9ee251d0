"""Refereed games on the real server, which is killed in the middle of them."""

from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from pot.client import RefusedError, host, join, saves
from pot.engine.consent import Propose
from pot.engine.refereeing import Resign, Resume
from pot.errors import PotError
from pot.model import requests
from pot.model.notes import POSITION, Clocks
from pot.model.view import View
from tests.serving import Bare, Served, ask


@pytest.fixture(scope="module")
def server(high_card, tmp_path_factory):
    with Served(tmp_path_factory.mktemp("refereed") / "data") as served:
        yield served


@pytest.fixture
def pair(server):
    with ExitStack() as players:

        def pair(game="high-card", playtest=False, **options):
            south = host(game, options=options, server=server.invite, name="Ann", playtest=playtest)
            players.enter_context(south)
            return south, players.enter_context(join(south.invite, "Bob"))

        yield pair


def play(players, moves):
    first = players[0]
    for _ in range(moves):
        made = len(first.mirror.plies)
        first.wait_until(lambda: any(len(each.mirror.plies) == made and each.moves for each in players))  # noqa: B023
        mover = next(each for each in players if len(each.mirror.plies) == made and each.moves)
        mover.play(mover.moves[0])
        for each in players:
            each.wait_until(lambda: len(each.mirror.plies) > made)  # noqa: B023


def agree(asker, other, what):
    asker.ask(Propose(what))
    other.vote()
    asker.wait_until(lambda: not asker.proposal)


def settled(players):
    """Once each has been told of the deal that has both players' luck in it."""
    for each in players:
        each.wait_until(lambda: any("share of luck" in line for line in each.log))  # noqa: B023
        each.ask(requests.Move([(each.hand[0].handle, -50, 0)]))
    return players


def test_a_game_outlives_a_kill_in_mid_step_and_is_proven_fair(server, pair, tmp_path):
    (fuse := tmp_path / "fuse").write_text("")
    players = south, north = settled(pair(pause="1", clock="3+2"))
    faulty = settled(pair(fuse=str(fuse)))
    fuse.write_text("apply")
    faulty[0].play(faulty[0].moves[0])
    with pytest.raises(RefusedError, match="The rules are on"):
        south.flip(south.table[0])
    play(players, 1)
    north.ask(Propose("draw"))
    play(players, 1)
    assert len(south.table) == 3
    server.restart()
    play(players, 1)
    assert [ply.seat for ply in north.mirror.plies] == [1, 2, 1]
    assert south.log.count(next(line for line in south.log if line.endswith("takes it"))) == 1
    south.undo()
    north.vote()
    north.ask(Resign())
    south.wait_until(lambda: south.mirror.standing.scores)
    assert south.mirror.standing.status == "South wins by resignation"
    for each in players:
        verdict = each.verify()
        assert verdict.fair and verdict.lucky == 1 and verdict.choices >= 3, verdict

    assert "kitty" not in faulty[1].mirror.standing.fault != ""
    fuse.write_text("")
    faulty[1].ask(Resume())
    play(faulty, 8)


def test_in_a_rematch_nobody_sees_the_deal_of_their_old_seat(server, pair):
    south = host("high-card", server=server.invite)
    with south, Bare(south.invite) as north:
        north.hello()
        south.ask(Resign())
        south.ask(Propose("rematch"))
        while not (proposal := north.until("asking").get("proposal")):
            pass
        north.send(ask(1, 2, "vote", proposal=proposal["number"], agree=True))
        heard = []
        while (message := north.receive())["is"] != "done":
            heard.append(message)
        assert '"position"' not in str(heard).replace("'", '"')
        assert "hand:1" in {
            piece[2] for each in heard if each["is"] == "welcome" for piece in each["view"]["pieces"]
        }
        pieces = [piece for each in heard for piece in each.get("view", each).get("pieces", ())]
        assert {piece[2] for piece in pieces} == {"hand:1", "table"}
        assert [
            list(each.get("moves", each)["seats"]) for each in heard if each["is"] in ("moves", "welcome")
        ] == [["1"]]
        south.wait_until(lambda: south.seat == 2)
        assert (south.moves, south.mirror.plies, len(south.hand)) == ([], [], 2)
        past = south.replay(2)
        assert {piece.place for piece in View(past.game, past.view).pieces.values()} == {"hand:2", "table"}


def test_whole_games_are_proven_fair_before_and_after_a_rematch(pair):
    players = south, north = settled(pair())
    play(players, 8)
    assert south.verify().fair and north.verify().lucky == 2
    first = south.mirror.proved
    agree(south, north, "rematch")
    south.wait_until(lambda: south.seat == 2)
    play(players, 8)
    south.wait_until(lambda: south.mirror.proved is not first)
    verdict = south.verify()
    assert verdict.fair and verdict.lucky == 4, verdict
    assert all(note.key != POSITION for note in south.replay(3).view.notes)


def test_a_save_goes_on_with_its_rules_and_its_clock_runs_out(server, pair, tmp_path):
    south = host("high-card", options={"clock": "1+0"}, server=server.invite, seat="all")
    with south:
        south.play(south.moves[0])
        south.save(path := tmp_path / "game.potsave")
    package, table = saves.read(path)
    notes = [replace(each, left=(0.05, 60.0)) if isinstance(each, Clocks) else each for each in table.notes]
    saves.write(path, saves.Save(package, replace(table, notes=notes)))
    with host(path, server=server.invite, seat="all") as both:
        both.seat = 2
        both.play(both.moves[0])
        both.wait_until(lambda: both.mirror.standing.scores)
        assert (both.mirror.standing.status, len(both.mirror.plies)) == ("North wins on time", 2)


def test_dropped_rules_leave_a_free_table(pair):
    south, north = pair("tic-tac-toe")
    play((south, north), 1)
    agree(south, north, "free")
    assert (north.mirror.standing, north.moves) == (None, [])
    north.move(north.table[-1], 150, -80)
    assert north.table[-1].x == 150


def test_a_playtest_keeps_its_rules_through_a_revision(pair, high_card):
    players = south, north = settled(pair(playtest=True))
    play(players, 1)

    def revised(old, new):
        return high_card.revised({"package.yaml": high_card.files["package.yaml"].replace(old, new)})

    with pytest.raises(RefusedError, match="cannot be exchanged"):
        south.revise(revised(b"referee: high-card", b"referee: tic-tac-toe"))
    south.revise(moved := revised(b"[0, 60]", b"[0, 90]"))
    north.wait_until(lambda: north.mirror.package.hash == moved.hash)
    assert 90 in [piece.y for piece in north.table]
    play(players, 7)


def test_rules_that_cannot_start_open_no_table(server, tmp_path):
    (fuse := tmp_path / "fuse").write_text("start")
    with pytest.raises(PotError, match="rules failed"):
        host("high-card", options={"fuse": str(fuse)}, server=server.invite)
