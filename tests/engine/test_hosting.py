"""The host's say over who is at a table."""

from random import Random
from typing import get_args

import pytest
from msgspec import msgpack

from pot import package
from pot.client.words import Teller
from pot.engine import answering
from pot.engine.consent import Propose
from pot.engine.hosting import (
    AllowSpectators,
    HandHost,
    HandSeat,
    HostRequest,
    Kick,
    LockTable,
    Readmit,
    WithdrawInvites,
    shut_out,
)
from pot.engine.players import Sit, Unseat
from pot.engine.undoing import Undo
from pot.model.requests import Draw, Reset
from pot.model.state import EVERYONE
from tests.engine.party import Party

CARDS = package.load("cards").game(3, {})
HOST, BOB, IDLER, WATCHER, KICKED = range(1, 6)


class Company(Party):
    """Everyone is known by their number. The third seat is free."""

    def __init__(self):
        super().__init__(CARDS, 1, 2)
        self.present = {HOST, BOB}
        assert (
            not self.come("player", "watch")
            and not self.come("spectator")
            and not self.come("player", "watch")
        )
        assert not self.by(HOST, Kick(KICKED))

    @property
    def people(self):
        return self.sitting.players.by_number

    def come(self, role, wish="any"):
        token = f"guest {self.sitting.index}"
        refusal = self._apply(answering.join(self.sitting, token, token, wish, self.present, 0, role))
        if not refusal:
            self.present.add(self.sitting.players.with_token(token).number)
        return refusal

    def by(self, number, request):
        player, self.sitting.present = self.people[number], self.present
        refusal = self.ask(player.seats[0] if player.seats else 0, request, player.token)
        self.present &= {n for n, each in self.people.items() if not shut_out(self.sitting, each)}
        return refusal


REQUESTS = [
    Kick(IDLER), Readmit(KICKED), HandSeat(2, WATCHER), HandHost(BOB), LockTable(), AllowSpectators(False),
    WithdrawInvites(), Unseat(2),
]  # fmt: skip


@pytest.mark.parametrize("request_", REQUESTS, ids=lambda each: type(each).__name__)
def test_only_the_host_has_a_say_and_all_are_told(request_):
    assert {*map(type, REQUESTS)} > {*get_args(HostRequest)}
    company = Company()
    for other in BOB, IDLER, WATCHER, KICKED:
        assert "Only the host" in company.by(other, request_)

    assert not company.by(HOST, request_)

    [event] = company.last.changes.events
    assert event.told == EVERYONE and "host" in Teller(CARDS, ()).tell(event)


def test_a_spectators_invite_gives_a_seat_only_by_the_hosts_word():
    company = Company()
    assert "spectator's invite" in company.by(WATCHER, Sit(3))
    assert all("spectator's invite" in company.come("spectator", wish) for wish in (3, "all"))
    assert not company.by(HOST, HandSeat(3, WATCHER))
    assert not company.by(WATCHER, Draw("deck"))


@pytest.mark.parametrize("rid", [Kick(BOB), AllowSpectators(False)])
def test_the_host_cannot_be_rid_of_a_players_consent_to_a_save(rid):
    company = Company()
    company.do(2, Draw("deck"))
    assert not company.by(HOST, Unseat(2)) and not company.by(HOST, rid)

    company.by(HOST, Propose("save"))
    assert not company.last.saver
    company.by(HOST, Readmit(BOB))
    company.by(HOST, Propose("save"))

    assert not company.last.saver and company.proposal.waiting == (BOB,)


def test_a_table_can_be_saved_once_a_kicked_players_secrets_are_gone():
    company = Company()
    company.do(2, Draw("deck"))
    company.by(HOST, Kick(BOB))
    assert "was removed" in company.by(HOST, Propose("end"))
    company.do(1, Reset(), Propose("save"))
    assert company.last.saver == HOST


def test_the_host_cannot_hand_themself_a_second_hand():
    company = Company()
    company.do(2, Draw("deck"))
    assert "holds secrets" in company.by(HOST, HandSeat(2, HOST))


def test_handing_on_the_hosts_role_costs_nobody_their_undo():
    company = Company()
    company.do(2, Draw("deck"))
    assert not company.by(HOST, HandHost(BOB))
    assert not company.by(BOB, Undo())


@pytest.mark.parametrize("seed", range(12))
def test_random_hosts_keep_the_table_in_order(seed):
    rng, company = Random(seed), Company()
    for _ in range(150):
        before, doors, secrets = dict(company.people), company.sitting.doors, company.sitting.secrets()
        [host] = (n for n, each in before.items() if each.host)
        actor = rng.choice([host, rng.choice(sorted(company.present))])
        other, seat, on = rng.choice([*before, 99]), rng.randint(1, 4), rng.random() < 0.4
        request = rng.choice([
            Kick(other), Readmit(other), HandSeat(seat, other), HandHost(other), LockTable(on),
            AllowSpectators(not on), WithdrawInvites(), Unseat(seat), Sit(seat), Draw("deck"), Reset(),
        ])  # fmt: skip
        if rng.random() < 0.2:
            role = rng.choice(["host", "player", "spectator"])
            if not company.come(role):
                newcomer = company.last.players[-1][1]
                assert not (doors.locked or newcomer.host or (role == "spectator" and newcomer.seats))
                assert doors.spectators or newcomer.seats
            continue
        if other in before and other != host and not shut_out(company.sitting, before[other]):
            company.present ^= {other} - {actor}
        if company.by(actor, request):
            continue

        after, taken = company.people, company.sitting.players.taken
        assert sum(each.host for each in after.values()) == 1 and len(taken) == len(set(taken))
        assert not any(each.seats or each.host for each in after.values() if each.kicked or not each.may_sit)
        assert company.sitting.doors.generation - doors.generation == isinstance(
            request, Kick | WithdrawInvites
        )
        for number, player in after.items():
            if player != before[number] and (number != actor or not isinstance(request, Sit)):
                assert actor == host and company.last.changes.events[0].told == EVERYONE
            if before[number].sat and set(player.seats) - set(before[number].sat):
                assert not secrets & {*player.seats, *before[number].sat}
        if rng.random() < 0.1:
            state = msgpack.encode([list(after.values()), company.sitting.doors])
            company.restart()
            assert msgpack.encode([list(company.people.values()), company.sitting.doors]) == state
            company.checkpoint()
