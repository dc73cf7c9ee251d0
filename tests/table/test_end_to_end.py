"""A real server, two real windows, the mouse, and a server that dies."""

from pot import package
from pot.protocol.invite import Invite
from tests.serving import Served
from tests.table.sitter import Sitter, until


def two_windows(app, game, server):
    first = Sitter(app.play(package.load(game), 2, {}, False, server and Invite.parse(server.invite)))
    return first, Sitter(app.join(Invite.parse(first.visit.ticket.invite)))


def states(*sitters):
    return {each.channel.mirror.status.state for each in sitters}


def test_two_windows_deal_play_chess_and_resume_after_the_server_is_killed(app, tmp_path):
    with Served(tmp_path / "server") as server:
        south, north = two_windows(app, "cards", server)
        south.choose("deck", "Deal to", "Everyone…")
        south.agree(number=5)
        until(lambda: len(north.hand) == 5)
        hands = [[each.name(card) for card in each.hand] for each in (south, north)]
        assert len({*hands[0], *hands[1]}) == 10
        assert north.tabletop.plates[1].accessibleName().endswith("holding 5")

        white, black = two_windows(app, "chess", server)
        for player, other, start, end in [
            (white, black, "e2", "e4"),
            (black, white, "e7", "e5"),
            (white, black, "g1", "f3"),
            (black, white, "b8", "c6"),
        ]:
            player.drag(start, end)
            until(lambda other=other, end=end: other.on(end))

        server.kill()
        until(lambda: states(white, black, south, north) == {"lost"})
        assert white.window.bar.status.text().startswith("Reconnecting")
        white.pick_up("f1")
        white.drop("b5")
        server.start()
        until(lambda: states(white, black, south, north) == {"connected"} and black.on("b5"))

        for each in white, black:
            assert [each.on(point) for point in ("e4", "e5", "f3", "c6", "b5", "e2", "f1")] == [
                ["white pawn"], ["black pawn"], ["white knight"], ["black knight"], ["white bishop"], [], [],
            ]  # fmt: skip
        assert [[each.name(card) for card in each.hand] for each in (south, north)] == hands
        until(lambda: black.window.effects.marked == [black.table[-1].handle])
        until(lambda: black.window.play.legal.all)
        black.drag("a7", "a6")
        until(lambda: white.on("a6") == ["black pawn"])
        assert sum("Bb5" in line for line in black.log) == 1


def test_a_players_own_server_comes_back_by_itself(app):
    white, black = two_windows(app, "chess", None)
    white.drag("d2", "d4")
    white.visit.home.process.kill()
    until(lambda: "lost" in states(white, black))

    black.drag("d7", "d5")

    until(lambda: white.on("d5") == ["black pawn"])
    assert black.on("d4") == ["white pawn"]
