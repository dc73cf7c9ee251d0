"""Players at a sitting, by seat, each with the view that updates have given them."""

from msgspec import msgpack
from msgspec.structs import replace

from pot.engine import answering
from pot.engine.consent import Vote
from pot.engine.journal import Entry, Snapshot
from pot.engine.sitting import Sitting, first_snapshot
from pot.model.game import Game
from pot.model.sight import view_of, whole_view
from pot.model.state import Piece, Refusal, viewer_of
from pot.model.view import View
from tests.games import KEY, KIND


class Party:
    def __init__(self, game: Game, *wishes) -> None:
        self.game, self.now = game, 0.0
        self.sitting = Sitting(game, KEY, first_snapshot(game, KEY))
        self.snapshots = {0: msgpack.encode(self.sitting.snapshot())}
        self.journal: list[bytes] = []
        viewers = [viewer_of(), *map(viewer_of, range(1, len(game.seats) + 1))]
        self.views = {viewer: View(game, whole_view(self.table, viewer)) for viewer in viewers}
        for wish in wishes or range(1, len(game.seats) + 1):
            self.join(str(wish), wish)

    @property
    def table(self):
        return self.sitting.table

    @property
    def proposal(self):
        return self.sitting.votes.proposal

    @property
    def verbs(self) -> list[str]:
        return [event.verb for event in self.sitting.log]

    def __getitem__(self, key: str) -> Piece:
        return next(piece for piece in self.table.pieces.values() if piece.kind == KIND[key])

    def handles(self, keys: str) -> list[int]:
        return [self[key].handle for key in keys.split()]

    def join(self, token: str, wish) -> None:
        assert not self._apply(answering.join(self.sitting, token, token, wish, set(), self.now))

    def ask(self, seat: int, request, token: str = "") -> str:
        """The reason for a refusal, or nothing."""
        players = self.sitting.players
        player = players.with_token(token) if token else players.in_seat(seat)
        return self._apply(
            answering.ask(self.sitting, player, self.sitting.index + 1, seat, request, self.now)
        )

    def do(self, seat: int, *requests) -> None:
        for request in requests:
            assert not (reason := self.ask(seat, request)), reason

    def agree(self) -> None:
        proposal = self.proposal
        for player in proposal.waiting:
            self.do(self.sitting.players.by_number[player].seats[0], Vote(proposal.number, True))

    def state(self):
        """All of the table but its handles."""
        pieces = {n: replace(piece, handle=bool(piece.handle)) for n, piece in self.table.pieces.items()}
        return pieces, dict(self.table.piles), dict(self.table.notes)

    def checkpoint(self) -> None:
        self.snapshots[self.sitting.index] = msgpack.encode(self.sitting.checkpoint())

    def restart(self) -> None:
        index = max(self.snapshots)
        self.sitting = Sitting(self.game, KEY, msgpack.decode(self.snapshots[index], type=Snapshot))
        for entry in self.journal[index:]:
            self.sitting.apply(msgpack.decode(entry, type=Entry))

    def check_views(self) -> None:
        for viewer, view in self.views.items():
            fresh = View(self.game, whole_view(self.table, viewer))
            for part in "pieces", "summaries", "piles", "notes":
                assert getattr(view, part) == getattr(fresh, part)

    def _apply(self, entry: Entry | Refusal) -> str:
        if isinstance(entry, Refusal):
            return entry.reason
        self.last = entry
        self.journal.append(msgpack.encode(entry))
        self.sitting.apply(entry)
        for viewer, view in self.views.items():
            view.apply(view_of(self.table, entry.changes, viewer))
        return ""
