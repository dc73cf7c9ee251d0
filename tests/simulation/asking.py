"""What a simulated player asks for. A new type of request needs one more line in OTHERS, or in MAKERS."""

from msgspec.structs import replace

from pot.client.mirror import Mirror
from pot.engine import bots, hosting
from pot.engine.consent import Propose, Vote, has_begun
from pot.engine.players import Say, Sit, Unseat
from pot.engine.pressing import Press
from pot.engine.refereeing import Act, Resign, Resume
from pot.engine.rewriting import Rewrite
from pot.engine.undoing import Redo, Undo
from pot.model.game import hand
from pot.model.requests import Move
from pot.protocol.messages import Grab, Point, Release, Seek, Wonder
from pot.rules import Gesture
from tests.randomplay import Chooser, random_request


class Asker(Chooser):
    """It names pieces as they lie at the server, so that a slow link does not make most requests stale."""

    def __init__(self, table, mirror: Mirror, rng) -> None:
        super().__init__(table, (mirror.me.seats or (1,))[0], rng)
        self.mirror = mirror

    def request(self):
        mirror, roll = self.mirror, self.rng.random
        if mirror.may_agree and roll() < 0.6:
            return mirror.vote(roll() < 0.9)
        if mirror.me.host and roll() < 0.1 and (mending := self._mending()):
            return mending
        if not mirror.me.seats and roll() < 0.3:
            return Sit(self.any_seat())
        if mirror.standing and mirror.standing.scores and roll() < 0.3:
            return Propose("rematch")
        if mirror.standing and roll() < (0.02 if has_begun(mirror.log, mirror.people.people) else 0.2):
            return Propose("swap", self.any_seat())
        if mirror.moves.get(self.seat) and roll() < 0.8:
            return self.act()
        if roll() < (0.4 if mirror.standing else 0.15):
            return self.rng.choices(_OTHERS, _WEIGHTS)[0](self)
        if mirror.standing and roll() < 0.7:
            return Move([(handle, *self.point()) for handle in self.own()], hand(self.seat))
        return random_request(self.table, self.rng, self.seat)[1]

    def mention(self):
        """A passing message."""
        return self.one(
            Grab(self.seat, *self.point(), tuple(self.handles()), source=self.one("", self.container())),
            Grab(self.seat, *self.point(), pile=self.container()),
            *[Release()] * 3,
            Point(self.point(), self.flag()),
            Point(),
            Seek(self.rng.randrange(self.one(3, 30, 300))),
            Wonder(self.one(self.seat, self.any_seat())),
        )

    def act(self) -> Act:
        gesture = self.one(*self.mirror.moves.get(self.seat) or [Gesture(word="Pass")])
        if gesture.most:
            gesture = replace(gesture, amount=self.rng.randint(gesture.amount, gesture.most), most=0)
        return Act(gesture)

    def person(self) -> int:
        return self.one(*(each.number for each in self.mirror.people.people), self.rng.randint(1, 9))

    def button(self) -> str:
        return self.one("Nothing", *(self.mirror.house.buttons if self.mirror.house else ()))

    def _mending(self):
        """What a host does to keep a table in play."""
        people = self.mirror.people
        if kicked := [each.number for each in people.people if each.kicked]:
            return hosting.Readmit(self.one(*kicked))
        if not people.doors.spectators:
            return hosting.AllowSpectators()
        if people.doors.locked:
            return hosting.LockTable(False)
        free = sum(len(each.seats) for each in people.people) < len(self.game.seats)
        return bots.AddBot() if free and self.mirror.standing else None


# How often each request that is not one of the model's is made, and how.
OTHERS = {
    Undo: (25, lambda a: Undo()),
    Redo: (12, lambda a: Redo()),
    Propose: (5, lambda a: Propose(a.one(*["save", "open", "end", "draw", "hints", "enforce"] * 3, "free"))),
    Vote: (6, lambda a: a.mirror.vote(a.flag())),
    Rewrite: (1, lambda a: Rewrite(a.mirror.package.written_text + a.one("\n", "\nnonsense"))),
    Say: (6, lambda a: Say(a.one("Hello", "<b>Well played</b>", " "))),
    Sit: (3, lambda a: Sit(a.any_seat())),
    Unseat: (2, lambda a: Unseat(a.any_seat())),
    Press: (12, lambda a: Press(a.button())),
    Act: (3, Asker.act),
    Resign: (0.5, lambda a: Resign()),
    Resume: (0.5, lambda a: Resume()),
    bots.AddBot: (3, lambda a: bots.AddBot(a.one(0, a.any_seat()), a.one(*bots.LEVELS))),
    bots.RemoveBot: (3, lambda a: bots.RemoveBot(a.any_seat())),
    bots.BeBot: (0.5, lambda a: bots.BeBot()),
    bots.Hint: (3, lambda a: bots.Hint(a.seat)),
    hosting.Kick: (1, lambda a: hosting.Kick(a.person())),
    hosting.Readmit: (1, lambda a: hosting.Readmit(a.person())),
    hosting.HandSeat: (3, lambda a: hosting.HandSeat(a.any_seat(), a.person())),
    hosting.HandHost: (1.5, lambda a: hosting.HandHost(a.person())),
    hosting.LockTable: (1, lambda a: hosting.LockTable(a.flag())),
    hosting.AllowSpectators: (1, lambda a: hosting.AllowSpectators(a.flag())),
    hosting.WithdrawInvites: (1, lambda a: hosting.WithdrawInvites()),
}
_WEIGHTS, _OTHERS = zip(*OTHERS.values(), strict=True)
