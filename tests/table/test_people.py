"""The People and Invite dialogs."""

import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from pot import package
from pot.client import join
from pot.client.reach import reach
from pot.errors import PotError
from pot.protocol.invite import Endpoint, Invite
from pot.table.invite_dialog import InviteDialog
from pot.table.inviter import Inviter
from tests.serving import Served
from tests.table.sitter import LEFT, PLAIN, Sitter, press, until


def opened(sitter, name):
    press(sitter.window, name)
    return until(
        lambda: next(
            (each for each in sitter.window.findChildren(QDialog) if each.windowTitle() == name), None
        )
    )


def rows(dialog):
    items = map(dialog.list.topLevelItem, range(dialog.list.topLevelItemCount()))
    return [tuple(map(item.text, range(3))) for item in items]


def pick(dialog, name):
    at = until(lambda: [at for at, each in enumerate(rows(dialog)) if each[0] == name])[0]
    dialog.list.setCurrentItem(dialog.list.topLevelItem(at))


def confirm(dialog, yes):
    press(until(lambda: next((each for each in dialog.findChildren(QDialog) if each.isVisible()), None)), yes)


def pasted():
    return QApplication.clipboard().text()


def test_a_host_kicks_readmits_locks_and_hands_on(sit):
    ann, bob = sit("tic-tac-toe", 2)
    invites, people = opened(ann, "Invite"), opened(ann, "People")
    press(invites, "Copy a spectator's invite")
    with join(pasted(), "<b>Cy") as cy:
        pick(people, "Bob")
        press(people, "Remove…")
        confirm(people, "Remove")
        until(lambda: "Disconnected: The host has removed you" in bob.window.bar.status.text())
        until(
            lambda: (
                [(name, state) for name, _, state in rows(people)][1:]
                == [("<b>Cy", "Watching"), ("Bob", "Removed")]
            )
        )
        press(people, "Let back in")
        until(lambda: rows(people)[1][::2] == ("Bob", "Away"))

        pick(people, "<b>Cy")
        people.seats.aboutToShow.emit()
        people.seats.actions()[1].trigger()
        confirm(people, "Give the seat")
        QTest.mouseClick(people.locked, LEFT, PLAIN, QPoint(8, people.locked.height() // 2))
        until(lambda: "Locked" in ann.window.bar.status.text())
        press(people, "Make host…")
        confirm(people, "Make host")
        cy.wait_until(lambda: cy.mirror.me.host and cy.seat == 2)
        until(
            lambda: not (people.kick.isVisible() or people.locked.isEnabled() or invites.player.isEnabled())
        )


def test_withdrawing_copies_the_new_invite(sit):
    ann = sit("tic-tac-toe")
    dialog = opened(ann, "Invite")
    old = pasted()
    assert "Only this computer" in dialog.ways.text() and old != ann.visit.ticket.invite
    press(dialog, "Withdraw both…")
    confirm(dialog, "Withdraw")
    until(lambda: pasted() != old)
    join(pasted()).close()
    with pytest.raises(PotError, match="withdrawn"):
        join(old)


def test_a_relay_and_a_forwarded_address_are_remembered_for_later_tables(app, tmp_path):
    def host():
        sitter = Sitter(app.play(package.load("tic-tac-toe"), 2, {}, False))
        return sitter, opened(sitter, "Invite")

    def give(field, text):
        field.setText(text)
        field.returnPressed.emit()

    with Served(tmp_path / "relay", "--relay") as served:
        ann, dialog = host()
        port = ann.visit.home.port
        until(lambda: "copied" in dialog.notes["copy"].text())
        give(dialog.address, "no address")
        assert "Write an address" in dialog.notes["forward"].text()
        give(dialog.address, "Home.example.org")
        give(dialog.relay, served.invite)
        until(lambda: "A relay needs its own invite" in dialog.notes["relay"].text())
        give(dialog.relay, next(line for line in served.printed if "/relay/" in line))
        until(lambda: Invite.parse(pasted()).relay)
        assert "The player's invite has changed" in dialog.notes["copy"].text()
        ann.window.leave()

        ann, dialog = host()
        until(lambda: "through the relay" in dialog.ways.text())
        invite = Invite.parse(pasted())
        assert invite.table == Invite.parse(ann.visit.ticket.invite).table
        assert (invite.relay[0].port, invite.endpoints[-1].address) == (
            served.port,
            ("home.example.org", port),
        )
        assert opened(ann, "People").way.text() == "You are connected directly."
        far = Sitter(app.join(replace(invite, endpoints=(invite.endpoints[0]._replace(port=served.port),))))
        assert "through the relay at" in opened(far, "People").way.text()
        far.window.leave()
        again = InviteDialog(ann.window, ann.visit.inviter)
        assert again.height() <= dialog.height()  # It is placed on the screen by this first height.
        served.kill()
        until(lambda: "cannot come through the relay" in dialog.notes["relay"].text())
        assert "relay" not in dialog.ways.text()
        give(dialog.relay, "")
        until(lambda: not Invite.parse(pasted()).relay)


@pytest.mark.parametrize(
    ("host", "who"),
    [
        ("127.0.0.1", "Only this computer"),
        ("192.168.1.9", "your network"),
        ("100.101.2.3", "your VPN"),
        ("2a00:1:2::3", "IPv6"),
        ("club.example.org", "the internet"),
    ],
)
def test_an_address_says_who_can_reach_it(host, who):
    [(words, address)] = reach(Invite((Endpoint(host, 7654),), "", "0" * 32))
    assert who in words and host in address


@pytest.mark.parametrize(
    ("relay", "who"), [("10.0.0.2", "Anyone on the relay's network"), ("club.example.org", "Anyone")]
)
def test_a_relay_with_only_a_private_address_is_not_for_everyone(relay, who):
    invite = Invite((Endpoint("127.0.0.1", 1),), "", "0" * 32, relay=(Endpoint(relay, 7654),))
    assert reach(invite) == [(f"{who}, through the relay", f"{relay}:7654")]


def test_a_guest_is_not_told_that_the_table_is_on_their_own_network(sit):
    _, bob = sit("tic-tac-toe", 2)
    far = Invite((Endpoint("192.168.1.9", 7654),), "", "0" * 32)
    assert Inviter(bob.window, far, None).ways == [("Anyone on the server's network", "192.168.1.9:7654")]


def test_the_router_opens_renews_and_closes_the_port_or_is_explained():
    apart = ["unshare", "--map-root-user", "--net"]
    trial = [*apart, "ip", "link", "add", "name", "lan", "type", "veth", "peer", "name", "far"]
    if (
        not (shutil.which("unshare") and shutil.which("ip"))
        or subprocess.run(trial, capture_output=True).returncode
    ):
        pytest.skip("a network namespace cannot be made here, and no test may look for a real router")
    command = [*apart, sys.executable, "-m", "tests.table.router"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=90)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
