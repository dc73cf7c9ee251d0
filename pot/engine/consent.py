"""What needs the word of every seated player. There is one proposal at a time."""

from collections.abc import Iterable, Reversible
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from pot.engine.history import Back
from pot.engine.players import Person, Player
from pot.model.game import MAX_SEATS
from pot.model.requests import Request
from pot.model.state import EVERYONE, Event, Refusal, Verb

Matter = Literal[
    "undo", "redo", "save", "open", "end", "draw", "rematch", "free", "hints", "rules", "enforce", "swap"
]
DEALING: tuple[Matter, ...] = ("swap", "rules")
"""These replace a deal that has been seen, before the first move and with the same key."""

_LINES = 4
_NO_MOVES: frozenset[Verb] = frozenset((
    "join", "sit", "unseat", "say", "kick", "readmit", "hand", "host", "invited", "doors", "keep", "note",
    "propose", "agree", "refuse", "withdraw", "lapse", "agreed", "bot", "stand in", "hand back", "hint",
    "revise", "add", "remove", "unstock", "clear",
))  # fmt: skip


class Propose(Request, frozen=True):
    """Ask to save the table, to open every hand in the replay so far, or to end the game, which does both.

    With rules on: to agree a draw, to play again with the seats moved on by one, to swap one's seat for
    `seat` between games, or to drop the rules.
    At a club: to allow hints, which leaves the game unrated.
    Once the game has been revised: to enforce its rules at a free table, in a new game.
    """

    what: Literal["save", "open", "end", "draw", "rematch", "free", "hints", "enforce", "swap"]
    seat: Annotated[int, Meta(ge=0, le=MAX_SEATS)] = 0


class Vote(Request, frozen=True):
    """Agree to a proposal, or refuse it. Its proposer withdraws it by refusing."""

    proposal: int
    agree: bool


class Proposal(Struct, frozen=True):
    """All that everyone is told of it."""

    number: int
    what: Matter
    player: int
    waiting: tuple[int, ...]
    """The players who have yet to agree."""
    move: Event | None = None
    """What is to be undone or redone, if the log told of it."""
    later: int = 0
    """How many later moves go with it."""
    lines: tuple[Event, ...] = ()
    """The last few of those."""
    rules: str = ""
    """The written rules that are proposed."""
    seat: int = 0
    """The one that the proposer would swap theirs for."""


class Consent(Struct, frozen=True, array_like=True):
    """Who was asked, the proposer among them, and at which step of the replay."""

    step: int
    players: tuple[int, ...]


class Votes(Struct, frozen=True):
    """What is being asked, and what has been agreed."""

    count: int = 0
    proposal: Proposal | None = None
    back: Back | None = None
    """The undo or redo that is proposed."""
    asked: Consent | None = None
    opened: Consent | None = None
    """Anyone may see these players' hands in the replay, up to this step."""
    over: bool = False
    """The game has ended, and has had no new secret since."""

    def propose(self, proposal: Proposal, back: Back | None, asked: Consent) -> "Votes":
        return replace(self, count=proposal.number, proposal=proposal, back=back, asked=asked)

    def closed(self) -> "Votes":
        return replace(self, proposal=None, back=None)

    def carried(self) -> "Votes":
        """Hands open only as far as the moment of asking, so that nobody agrees to more than was dealt."""
        assert self.proposal
        what = self.proposal.what
        opened = self.asked if what in ("open", "end") else self.opened
        return replace(self.closed(), opened=opened, over=what == "end" or (self.over and not self.back))

    def vote(self, player: Player, vote: Vote) -> "tuple[Votes, Event] | Refusal":
        """The proposal stays, even with nobody left to wait for, unless it is refused."""
        proposal = self.proposal
        if not proposal or proposal.number != vote.proposal:
            return Refusal("That is no longer being asked.")
        seat = (player.seats or player.sat)[0]
        if not vote.agree:
            own = player.number == proposal.player
            return self.closed(), line("withdraw" if own else "refuse", seat, proposal.what)
        if player.number not in proposal.waiting:
            return Refusal("You have agreed already.")
        waiting = tuple(each for each in proposal.waiting if each != player.number)
        agreed = line("agree", seat, proposal.what)
        return replace(self, proposal=replace(proposal, waiting=waiting)), agreed

    def after_move(self, secret: bool) -> "Votes":
        """The votes once the table has changed for all to notice, in a way that may have made a secret."""
        votes = replace(self, over=False) if self.over and secret else self
        if self.proposal and (
            self.back or self.proposal.what in DEALING or (secret and self.proposal.what != "open")
        ):
            return votes.closed()
        return votes


def line(verb: Verb, seat: int, what: Matter) -> Event:
    return Event(verb, seat, text=what)


def is_new_game(event: Event) -> bool:
    """By a rematch or a swap, so that people may now be in other seats."""
    return (event.verb, event.text) == ("reset", "rematch")


def has_begun(log: Reversible[Event], people: Iterable[Person]) -> bool:
    """Whether it tells of a person's move in the present game. The table's bots open without waiting."""
    bots = {seat for each in people if each.is_bot for seat in each.seats}
    for event in (each for each in reversed(log) if each.verb not in _NO_MOVES):
        if not event.seat or is_new_game(event):
            return False
        if event.seat not in bots:
            return True
    return False


def in_public(event: Event) -> Event:
    return event if event.told == EVERYONE else replace(event, faces=(), names=(), told=EVERYONE)


def last_lines(lines: list[Event | None]) -> tuple[Event, ...]:
    return tuple(in_public(each) for each in lines if each)[-_LINES:]
