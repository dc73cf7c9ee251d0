"""A table that has stored all that it may. It is a class apart, so that other tables' moves pay nothing."""

from pot.engine.consent import Propose, Vote
from pot.protocol.messages import Ask, Refused
from pot_server.client import Client
from pot_server.room import Room

FULL = "This table has stored all that the server allows. Save it, and go on from the save."
GRACE = 16 << 20
"""Bytes beyond the limit, so that its players can come back and agree to save. After that it is closed."""


class FullRoom(Room):
    def ask(self, client: Client, ask: Ask) -> int:
        answered = ask.seq <= self.sitting.progress[client.player].seq
        if answered or isinstance(ask.request, Propose | Vote):
            return super().ask(client, ask)
        self.tell(client, Refused(ask.seq, FULL))
        return 0
