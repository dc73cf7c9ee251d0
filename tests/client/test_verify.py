"""Fair luck, through a real server: honest games verify, and each way for a server to cheat is caught."""

import json
import random
import subprocess
import sys
from contextlib import ExitStack

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from pot.client import RefusedError, host, join, witness
from pot.client.proofs import Proof, Revealed, export, read
from pot.client.verifying import verify
from pot.client.witness import Witness
from pot.engine.consent import Propose
from pot.engine.journal import Entry
from pot.engine.luck import pledge_of
from pot.engine.players import Unseat
from pot.engine.refereeing import Resign
from pot.errors import PotError
from pot.model import requests
from pot.protocol.messages import CHUNK, Pledges
from pot.protocol.proof import Journal
from tests.serving import Bare, Served, ask, write_game


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fair")
    with Served(folder / "server") as served:
        served.game = write_game(folder / "game")
        with (served.game / "package.yaml").open("a") as file:
            file.write("  - {deal: 2, from: deck, to: hand}\n")
        yield served


@pytest.fixture
def ann(served):
    with host(served.game, name="Ann", server=served.invite) as ann:
        yield ann


def end(*players):
    players[0].ask(Propose("end"))
    for player in players[1:]:
        player.vote()


@pytest.fixture(scope="module")
def played(served, tmp_path_factory):
    """Bob's proof of a game with a shuffle and two sealed choices, and its package."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("POT_HOME", str(tmp_path_factory.mktemp("bob")))
        with host(served.game, name="Ann", server=served.invite) as ann, join(ann.invite, "Bob") as bob:
            ann.shuffle("deck")
            for player in ann, bob:
                player.ask(requests.Seal([player.hand[0].handle]))
            end(ann, bob)
            bob.verify()
            return bob.mirror.proved.path, bob.mirror.package


def test_the_cards_are_dealt_again_with_a_newcomers_luck_and_only_before_play(served):
    with host(served.game, 4, name="Ann", server=served.invite) as ann, join(ann.invite, "Bob") as bob:
        assert bob.log[-1] == "The game was set up again, with a share of luck from each player"
        assert bob.replay(0).view.pieces == sorted(bob.view.pieces.values(), key=lambda piece: piece.handle)
        bob.move(bob.hand[0], 0, 300)
        hand = bob.hand
        with join(ann.invite, "Cy") as cy:
            end(ann, bob, cy)
            assert bob.hand == hand and bob.verify().fair
            assert cy.verify().doubts == [
                "The table was set up, or saved, before you had a share in its luck."
            ]


def test_an_honest_game_is_proven_by_the_command(played):
    path, package = played
    witness.packages().put(package)
    done = subprocess.run([sys.executable, "-m", "pot", "verify", path, "--json"], capture_output=True)
    verdict = json.loads(done.stdout)
    assert (done.returncode, verdict["fair"], verdict["lucky"], verdict["choices"]) == (0, True, 2, 2)


def test_a_journal_with_a_seat_that_the_game_lacks_is_not_played(played, tmp_path):
    path, package = played
    proof = read(path)
    journal = msgpack.decode(proof.journal, type=Journal)
    entry = msgpack.decode(journal.entries[0], type=Entry)
    [(_, joined)] = entry.players
    journal.entries[0] = msgpack.encode(replace(entry, players=[(None, replace(joined, seats=(2**62,)))]))
    (forged := tmp_path / path.name).write_bytes(
        msgpack.encode(replace(proof, journal=msgpack.encode(journal)))
    )
    assert verify(forged, package).fault == "The journal gives someone a seat that the game lacks."


@pytest.mark.parametrize("seed", range(2))
def test_a_random_game_with_hidden_moves_undos_and_absences_is_proven(ann, seed):
    rng = random.Random(seed)
    with ExitStack() as stack:
        players = [ann, stack.enter_context(join(ann.invite, "Bob"))]
        for step in range(60):
            if step % 20 == 10:
                players[1].close()
                ann.draw("chips")
                players[1] = stack.enter_context(join(ann.invite, "Bob", token=players[1].token))
            player = rng.choice(players)
            mine = [piece.handle for piece in player.hand] or [1]
            loose = [piece.handle for piece in player.table]
            try:
                player.ask(
                    rng.choice(
                        [
                            requests.Shuffle("deck"),
                            requests.Shuffle(mine),
                            requests.Draw("deck", pick="random"),
                            requests.Put([rng.choice(mine)], "deck"),
                            requests.Move([(rng.choice(mine), step, 0)]),
                            requests.Move([(rng.choice(mine), step, 300)], "table", "down"),
                            requests.Roll([rng.choice(loose)]),
                            requests.Gather("deck"),
                        ]
                    )
                )
                if rng.random() < 0.2:
                    player.undo()
                    if player.proposal:
                        players[player is ann].vote()
                        player.wait_until(lambda player=player: not player.proposal)
            except RefusedError:
                pass
        end(*players)
        verdicts = [player.verify() for player in players]
    assert [(each.fault, each.doubts) for each in verdicts] == [("", [])] * 2
    assert verdicts[0].lucky == verdicts[1].lucky > 5


def test_a_second_game_has_a_new_key_and_is_proven_too(ann):
    with join(ann.invite, "Bob") as bob:
        end(ann, bob)
        first = bob.verify(), bob.mirror.proved
        ann.ask(requests.Reset())
        end(ann, bob)
        bob.wait_until(lambda: bob.mirror.proved != first[1])
        shares = [journal_of(each.path)[1].shares for each in (first[1], bob.mirror.proved)]
        assert bob.verify().fair and bob.verify().lucky == 2
    assert len(shares[0]) < len(shares[1]) == len(set(shares[1]))


def play_again(ann, bob):
    """Bob's proof of one more game."""
    ann.mirror.proved = bob.mirror.proved = None
    ann.ask(requests.Reset())
    ann.shuffle("deck")
    end(ann, bob)
    assert ann.verify().fair and bob.verify().fair
    return bob.mirror.proved.path


def test_each_proof_of_a_series_holds_one_game_and_an_exported_one_stands_alone(ann, tmp_path):
    with join(ann.invite, "Bob") as bob:
        paths = [play_again(ann, bob) for _ in range(3)]
    with join(ann.invite, "Bob", token=bob.token) as bob:
        bob.wait_until(lambda: bob.mirror.proved)
        paths.append(play_again(ann, bob))
    parts = [msgpack.decode(path.read_bytes(), type=Proof) for path in paths]
    assert [part.earlier for part in parts] == ["", *(path.name for path in paths[:-1])]
    assert paths[3].stat().st_size < 1.3 * paths[1].stat().st_size
    assert [verify(path).lucky for path in paths] == [3, 5, 7, 9]

    (away := tmp_path / "away").mkdir()
    (copy := away / "a.potproof").write_bytes(paths[3].read_bytes())
    with pytest.raises(PotError, match="--export"):
        verify(copy)
    with pytest.raises(PotError, match="may go on from it"):
        export(paths[3], paths[0])
    command = [sys.executable, "-m", "pot", "verify", paths[3], "--export", copy]
    assert subprocess.run(command, capture_output=True).returncode == 0
    assert verify(copy) == verify(paths[3])

    journal = msgpack.decode(parts[1].journal, type=Journal)
    forged = replace(journal, shares=[bytes(32) for _ in journal.shares])
    for packed in msgpack.encode(forged), b"nonsense":
        paths[1].write_bytes(msgpack.encode(replace(parts[1], journal=packed)))
        assert verify(paths[3]).fault and verify(paths[0]).fair
    for earlier in copy.name, "../a.potproof", "\0.potproof":
        copy.write_bytes(msgpack.encode(replace(parts[3], earlier=earlier)))
        with pytest.raises(PotError, match="names no earlier proof"):
            verify(copy)


def test_once_an_earlier_proof_is_deleted_the_next_is_fetched_whole(ann):
    with join(ann.invite, "Bob") as bob:
        first, _ = play_again(ann, bob), play_again(ann, bob)
        first.unlink()
        whole, after = play_again(ann, bob), play_again(ann, bob)
    earlier = [msgpack.decode(path.read_bytes(), type=Proof).earlier for path in (whole, after)]
    assert earlier == ["", whole.name]


def test_a_game_that_its_rules_ended_while_a_player_was_away_is_proven(served):
    with host("tic-tac-toe", 2, {"rules": "on"}, server=served.invite) as ann, join(ann.invite) as bob:
        for player in ann, bob:
            player.wait_until(lambda player=player: player.moves)
            player.play(player.moves[0])
        bob.close()
        ann.ask(Resign())
        with join(ann.invite, token=bob.token) as back:
            assert ann.verify().fair and back.verify().fair


def journal_of(path):
    proof = read(path)
    return proof, msgpack.decode(proof.journal, type=Journal)


def stack_the_deck(journal, entries):
    entry = next(each for each in entries if each.draw and not each.keying)
    (a, first), (b, second) = entry.changes.pieces[:2]
    entry.changes.pieces[:2] = (a, replace(first, z=second.z)), (b, replace(second, z=first.z))


def use_another_share(journal, entries):
    journal.shares[1] = bytes(32)


def choose_a_players_share(journal, entries):
    entry = next(each for each in entries if each.keying)
    share = replace(entry.keying.shares[0], secret="0" * 64, pledge=pledge_of("0" * 64))
    entry.keying = replace(entry.keying, shares=(share, *entry.keying.shares[1:]))


def change_a_sealed_choice_unseen(journal, entries):
    """The entry says the same to Bob, and could have been played; only its oath differs."""
    next(each for each in entries if each.request and each.request["do"] == "seal").time += 1


def drop_a_move(journal, entries):
    entries.remove(next(each for each in entries if each.draw and not each.keying))


def stop_early(journal, entries):
    del entries[-4:]


@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (stack_the_deck, "its luck is not what the key gives"),
        (use_another_share, "not made of the shares that were pledged"),
        (choose_a_players_share, "not made of the shares that were pledged"),
        (change_a_sealed_choice_unseen, "does not agree with what you were shown"),
        (drop_a_move, "forged"),
        (stop_early, "does not agree with what you were shown"),
    ],
)
def test_a_tampered_journal_fails(played, tmp_path, tamper, fault):
    proof, journal = journal_of(played[0])
    stored = [msgpack.decode(each, type=Entry) for each in journal.entries]
    entries = [msgpack.decode(each, type=Entry) for each in journal.entries]
    tamper(journal, entries)
    journal.entries[:] = [
        journal.entries[stored.index(each)] if each in stored else msgpack.encode(each) for each in entries
    ]
    (path := tmp_path / "tampered.potproof").write_bytes(
        msgpack.encode(replace(proof, journal=msgpack.encode(journal)))
    )
    assert fault in verify(path, played[1]).fault
    witness.packages().put(played[1])
    if tamper is stack_the_deck:
        done = subprocess.run([sys.executable, "-m", "pot", "verify", path], capture_output=True, text=True)
        assert done.returncode == 1 and "Not fair" in done.stdout


def test_a_key_that_was_dropped_after_the_reveal_is_a_doubt(played, tmp_path):
    proof, _ = journal_of(played[0])
    dropped = Revealed(Pledges(1, "0" * 64, {1: "1" * 64, 2: "2" * 64}))
    (path := tmp_path / "a.potproof").write_bytes(
        msgpack.encode(replace(proof, record=[dropped, *proof.record]))
    )
    assert "1 key was dropped" in verify(path, played[1]).doubts[0]


def test_damage_anywhere_in_a_proof_is_told_in_words(played, tmp_path):
    data, rng, path = played[0].read_bytes(), random.Random(1), tmp_path / "a.potproof"
    caught = 0
    for _ in range(150):
        at = rng.randrange(len(data))
        path.write_bytes(data[:at] + bytes([rng.randrange(256)]) + data[at + 1 :])
        try:
            caught += not verify(path, played[1]).fair
        except PotError:
            caught += 1
    assert caught > 100


def test_a_secret_is_revealed_once_and_only_against_its_own_pledge():
    seen = Witness("0" * 16)
    pledges = Pledges(1, "0" * 64, {1: seen.pledge()})
    assert seen.hear(Pledges(1, "0" * 64, {1: "1" * 64})) is None
    assert pledge_of(seen.hear(pledges).secret) == pledges.players[1]
    assert seen.hear(pledges) is None


def test_the_journal_holds_no_token_and_is_not_for_spectators_or_before_the_end(ann, played):
    assert not any(
        player.token
        for each in journal_of(played[0])[1].entries
        for pair in msgpack.decode(each, type=Entry).players
        for player in pair
        if player
    )
    with Bare(ann.invite) as early, Bare(ann.invite) as watcher:
        early.hello()
        early.send({"is": "fetch", "offset": 0, "proof": 0})
        assert "Only those who played" in early.closed().reason
        watcher.hello(wish="watch")
        ann.ask(Unseat(2))
        end(ann)
        watcher.send({"is": "fetch", "offset": 0, "proof": 0})
        while isinstance(answer := watcher.receive(), dict):
            pass
        assert answer == b"", "one who is late in asking for an earlier game's is not put out"
        watcher.send({"is": "fetch", "offset": 0, "proof": 1})
        assert "Only those who played" in watcher.closed().reason


def test_a_player_who_leaves_without_revealing_holds_nobody_up_and_is_a_doubt(ann):
    with Bare(ann.invite) as shy:
        shy.send(
            {"is": "hello", "version": 1, "secret": shy.invite.secret, "token": "t" * 16, "name": "Shy"}
            | {"pledge": "0" * 64}
        )
        shy.until("pledges")
    ann.wait_until(lambda: "set up again" in ann.log[-1])
    with Bare(ann.invite) as shy:
        shy.hello(token="t" * 16)
        ann.ask(Propose("end"))
        shy.send(ask(1, 2, "vote", proposal=1, agree=True))
        assert ann.verify().doubts == ["A player pledged a share in key 1, and then held it back."]


def test_a_journal_of_several_chunks_grows_with_each_game_and_verifies_after_each(ann):
    with join(ann.invite, "Bob") as bob:
        ann.ask(requests.Draw("chips", 2000, "table"))
        sizes = []
        for _ in range(2):
            ann.shuffle("deck")
            ann.ask(requests.Rotate([piece.handle for piece in ann.table[-2000:]], 90))
            bob.mirror.proved = None
            end(ann, bob)
            assert not bob.verify().fault
            sizes.append(len(read(bob.mirror.proved.path).journal))
    assert CHUNK < sizes[0] < sizes[1]
