from tests.server.conftest import game, invite, server

__all__ = ["game", "invite", "server"]
