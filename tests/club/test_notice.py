from pot.client import host
from pot_server.club import moderation


def test_a_notice_reaches_those_at_a_table(club):
    with host("dice", server=club.served.invite) as player:
        club.office(lambda sql: moderation.announce(sql, "Back in <b>five</b> minutes"))
        player.wait_until(lambda: player.mirror.notice)
        assert player.mirror.notice == "Back in <b>five</b> minutes"
