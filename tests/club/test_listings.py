"""What the lobby tells of a table."""

from msgspec.structs import replace

from pot.protocol.lobby import CreateTable
from tests.club.clubhouse import listed
from tests.serving import eventually


def test_tables_with_different_hands_are_listed_alike(club):
    ann, onlooker = club.member(), club.member()
    one, other = (ann.ask(CreateTable("cards", privacy="public")).table for _ in range(2))

    def told(table):
        eventually(lambda: listed(onlooker, table).present)
        return replace(listed(onlooker, table), table="", number=0, played=0)

    with ann.join(one) as first, ann.join(other) as second:
        first.draw("deck", 1)
        second.draw("deck", 5)
        assert told(one) == told(other)
