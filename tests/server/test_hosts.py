"""Invites, and the host's say, on a real server."""

import json
from contextlib import ExitStack
from dataclasses import replace

import pytest

from pot import package
from pot.client import RefusedError, background, join
from pot.client.opening import open_table
from pot.engine.players import Sit
from pot.errors import PotError
from pot.protocol.invite import Endpoint, Invite
from pot.protocol.passes import Pass
from pot_server.credentials import Invitations
from pot_server.membership import Member
from pot_server.rations import Ration
from pot_server.server import Server
from tests.serving import Bare, ask


@pytest.fixture
def come():
    with ExitStack() as stack:
        yield lambda *args, **more: stack.enter_context(join(*args, **more))


def refusal(*args, **more):
    with pytest.raises(PotError) as raised:
        join(*args, **more).close()
    return str(raised.value)


def sent_away(player):
    with pytest.raises(PotError) as raised:
        player.wait_until(lambda: False)
    return str(raised.value)


def with_secret(invite, secret):
    return str(replace(Invite.parse(invite), secret=secret))


class Members:
    """The least of a club: a session is a name, and only Pat needs no invite."""

    async def admit(self, line, table, session, invited):
        return Member(f"member {session}", session) if session and (invited or session == "Pat") else None

    async def renewal(self, kind):
        return ""

    def follow(self, table, room):
        self.room = room


@pytest.fixture
def inside(tmp_path, game):
    """A server in this process, and the invite of its table's host."""

    async def start():
        server = Server(background.reactor(), tmp_path)
        server.club = Members()
        await server.listen(Endpoint("127.0.0.1", 0))
        return server, await open_table(background.reactor(), server.invite(), package.load(game), 2, {})

    server, invite = background.run(start).result()
    yield server, str(invite)
    background.run(server.stop).result()


def test_no_digit_of_a_secret_can_be_changed():
    invitations = Invitations(b"key")
    secret = invitations.secret("table", "spectator", 3)
    assert invitations.check("table", secret) == Pass("spectator", 3)
    changed = {secret[:at] + digit + secret[at + 1 :] for at in range(40) for digit in "0123456789abcdef"}
    assert not any(invitations.check("table", each) for each in changed - {secret} | {"", "é" * 40})
    assert not invitations.check("other", secret) and not Invitations(b"other").check("table", secret)


def test_guests_who_come_first_are_not_the_host(inside, come):
    server, invite = inside
    secrets = server.tables.invitations.of(Invite.parse(invite).table, 0)
    guests = [come(with_secret(invite, each)) for each in (secrets.spectator, secrets.player)]
    ann, late = come(invite), come(invite)
    assert [each.mirror.me.host for each in (*guests, ann, late)] == [False, False, True, False]
    assert ann.invite == with_secret(invite, secrets.player)


def test_a_spectator_sits_only_with_a_players_invite(invite, come):
    ann = come(invite)
    cy = come(ann.spectator_invite, "Cy")
    with pytest.raises(RefusedError, match="spectator's invite"):
        cy.ask(Sit(2))
    assert cy.invite == ann.spectator_invite
    come(ann.invite, token=cy.token).ask(Sit(2))


def test_only_the_host_is_told_the_new_invites(invite, come):
    ann = come(invite)
    old = ann.invite
    with Bare(old) as bob:
        heard = [bob.hello(name="Bob")]
        ann.withdraw_invites()
        bob.send(ask(1, 2, "say", text="Well?"))
        while heard[-1]["is"] != "done":
            heard.append(bob.receive())
        assert not any(each in json.dumps(heard) for each in (ann.mirror.invites.player, "invites"))
        ann.hand_host("Bob")
        assert with_secret(old, bob.until("invites")["player"]) != old
        assert not ann.mirror.invites
    assert "withdrawn" in refusal(old) and "withdrawn" in refusal(invite)


def test_a_kick_keeps_out_every_name_that_the_person_has_used(invite, come):
    ann = come(invite)
    old = ann.invite
    bob = come(old, "Bob")
    with join(old, "Alias") as alias:
        pass
    ann.wait_until(lambda: len(ann.mirror.people.present) == 2 and "Alias came to watch" in ann.log)

    ann.kick("Bob")

    assert "removed you" in sent_away(bob) and "removed you" in refusal(ann.invite, token=bob.token)
    assert "withdrawn" in refusal(old) and "withdrawn" in refusal(old, token=alias.token)


def test_a_kicked_client_is_not_heard_again(invite, come):
    ann = come(invite)
    with Bare(ann.invite) as bob:
        bob.hello(name="Bob")
        ann.wait_until(lambda: ann.mirror.in_seat(2))
        ann.kick("Bob")
        bob.send(ask(1, 2, "say", text="Still here"))
        assert bob.closed().code == 4000
    ann.lock_table()
    assert not any("Still here" in line for line in ann.log)


def test_the_hosts_word_outlasts_a_restart(own_server, game, come):
    ann = come(own_server.open(game, 2), "Ann")
    old = ann.invite
    bob, cy, di = come(old, "Bob"), come(ann.spectator_invite, "Cy"), come(old, "Di")
    hand = bob.draw("deck")
    ann.hand_seat(2, "Cy")
    ann.allow_spectators(False)
    assert "does not allow spectators" in sent_away(di)
    assert "No seat is free" in refusal(old)
    ann.withdraw_invites()
    ann.lock_table()
    new = ann.invite
    ann.hand_host("Cy")

    cy.close()
    own_server.restart()

    back = come(old, token=cy.token)
    assert (back.hand, back.mirror.me.host, back.invite) == (hand, True, new)
    assert "locked" in refusal(new) and "withdrawn" in refusal(old)
    assert "spectators" in refusal(old, token=di.token)
    assert "The host gave North's seat, which Bob had, to Cy" in back.log


def test_a_barred_spectator_comes_back_to_a_free_seat_with_a_players_invite(invite, come):
    ann = come(invite)
    cy = come(ann.spectator_invite, "Cy")
    ann.allow_spectators(False)
    assert "spectators" in refusal(ann.spectator_invite, token=cy.token)
    assert come(ann.invite, token=cy.token).seat == 2


def test_a_crowd_at_the_door_delays_newcomers_and_keeps_no_player_out(inside, come, monkeypatch):
    server, invite = inside
    ann = come(invite)
    server.club.room.rations.arriving.charge(1000)
    with Bare(ann.invite) as crowd:
        crowd.send(
            {"is": "hello", "version": 1, "secret": crowd.invite.secret, "token": "t" * 16, "name": "X"}
        )
        assert crowd.closed().code == 4001
    assert come(invite, token=ann.token).seat == 1

    answers = iter([2, 2, 0])
    monkeypatch.setattr(Ration, "wait", property(lambda ration: next(answers)))
    assert come(invite).seat == 2 and not list(answers)
