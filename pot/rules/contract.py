"""A game's rules are a pure state machine, and the table is its picture.

A *spot* is somewhere that pieces lie: a point of a grid (`squares/e4`), a container (`deck`, `tricks:2`),
or a seat's hand (`hand:1`). In any text for the players, `{2}` stands for the name of seat 2.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, MutableSequence, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from pot.errors import PotError
from pot.model.notes import Picture as Picture

State = TypeVar("State")
Action = TypeVar("Action")
T = TypeVar("T")

Seat = int
"""Counted from 1."""
Scores = tuple[float, ...]
"""By seat. More is better."""


class Rng(Protocol):
    """The part of `random.Random` that rules may use. At a table it is the table's fair luck."""

    def randrange(self, stop: int, /) -> int: ...
    def choice(self, items: Sequence[T], /) -> T: ...
    def shuffle(self, items: MutableSequence[Any], /) -> None: ...


class BadOption(PotError):
    """A player's choice cannot be played."""


class RuleError(PotError):
    """A fault in the rules whose words keep every secret, so that the players may read them."""


class Option(NamedTuple):
    """A choice in the start window."""

    label: str
    choices: tuple[str, ...] = ()
    """The default first. With none, the player types any text, or leaves it empty."""
    about: str = ""


class Gesture(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """How a player makes an action: a drag from spot to spot, a click on a source, or a button.

    Where several actions have one drag, as promotions do, the player chooses among their words.
    """

    source: str = ""
    target: str = ""
    word: str = ""
    kinds: tuple[str, ...] = ()
    """The keys of the pieces to take from the source, in sorted order, where it matters which."""
    picture: str = ""
    """The key of a kind to show beside the word."""
    amount: int = 0
    most: int = 0
    """With `most`, the player chooses from `amount` up to it, and `Rules.sized` makes the action."""
    aim: str = ""
    """The grid point that the word names. A click there chooses the word."""
    label: str = ""
    """What its button says, if not the word, which journals keep. It may name a seat as `{2}`."""

    def means(self, made: "Gesture") -> bool:
        """Whether a player who made that gesture may have meant this one, leaving some of it unsaid."""
        if not (made.source or made.target):
            return bool(made.word) and (self.word, self.kinds) == (made.word, made.kinds)
        return (
            made.source in (self.source, "")
            and made.word in (self.word, "")
            and self.kinds == made.kinds
            and (self.target == made.target or bool(self.kinds and not (self.target and made.target)))
        )


class Laid(Struct, frozen=True, omit_defaults=True, gc=False):
    """A piece in a layout. A kind's key alone stands for one that lies plainly, front up."""

    kind: str
    side: str = ""
    """`back`, a face's name, or its number from 1, as in `#2`."""
    turn: float = 0
    shown: tuple[Seat, ...] = ()
    """The seats that see its front, though it lies face down or in another's hand."""
    marks: tuple[tuple[str, int], ...] = ()


Layout = Mapping[str, str | Laid | tuple[str | Laid, ...]]
"""What lies on each spot, from the bottom up. A grid's name takes a row, one piece to a point.

Points and hands that are left out are empty. A container that is left out lends the pieces that are needed,
and takes back its own.
"""


class Line(Struct, frozen=True, array_like=True):
    """A line of the score sheet."""

    title: str
    points: tuple[int, ...]
    """For each of the rules' `sides`."""
    why: str = ""
    record: str = ""
    """The finished deal as the game's `records.py` reads it. All may export it, so it keeps no secret."""


class Seen(Struct, Generic[State], frozen=True, array_like=True):
    """What a seat knows, in a game that is not open."""

    seat: Seat
    state: State
    """With all that the seat has not seen left empty."""
    sizes: tuple[int, ...] = ()
    """How much was left out of each part, as far as the state no longer tells."""
    barred: tuple[int, ...] = ()
    """For each part, the cards that it is known not to hold."""


class Step(Struct, frozen=True):
    """A picture that stays for a moment on the way to the next state's, such as a full trick."""

    layout: Layout
    seconds: float = 1
    says: str = ""
    """A line for the log."""
    picture: Picture | None = None
    """By default, the one before stays."""
    gathered: bool = False
    """All that is hidden lies in containers here. Else, after a shuffle, nobody is shown how pieces move."""


class Rules(ABC, Generic[State, Action]):
    """States and actions are immutable values that msgspec can write as JSON, and read back as these types.

    An instance holds only what its seats and options decide. No method does I/O, or changes its arguments.
    """

    version: ClassVar[int] = 1
    """Raise it when stored states can no longer be read."""
    open: ClassVar[bool] = False
    """Whether every seat knows the whole state."""
    timed: ClassVar[bool] = False
    """Whether it can be played with clocks."""
    options: ClassVar[Mapping[str, Option]] = {}
    calls: ClassVar[Sequence[Sequence[str]]] = ()
    """Words whose buttons keep their places in these rows, legal or not, as in a bidding box."""

    def __init__(self, seats: int, chosen: Mapping[str, str]) -> None:
        """`chosen` has a value for each of the package's options and of these. May raise BadOption."""
        self.seats = seats
        self.chosen = chosen
        self.sides: tuple[tuple[Seat, ...], ...] = tuple((seat,) for seat in range(1, seats + 1))
        """Who scores together. They are the columns of the score sheet."""

    @abstractmethod
    def start(self, rng: Rng) -> State: ...

    @abstractmethod
    def actors(self, state: State) -> Sequence[Seat]:
        """Who is waited for, by public facts only. Nobody is, exactly when the game is over."""

    @abstractmethod
    def actions(self, state: State, seat: Seat) -> Sequence[Action]:
        """An actor has some. Another seat may have some too, such as a call out of turn."""

    @abstractmethod
    def apply(self, state: State, seat: Seat, action: Action, rng: Rng) -> State:
        """The action is legal, and need not be checked."""

    @abstractmethod
    def outcome(self, state: State) -> Scores | None:
        """None until the game is over."""

    def vet(self, state: State) -> None:
        """Raises RuleError if a state that was read back, perhaps from anybody's save, is unsafe to play."""
        return

    def window(self, state: State) -> float:
        """For how many seconds the actors may make claims, if they may.

        Every actor answers once, and each one's first action is to claim nothing. A table keeps their answers
        secret and always waits the whole time, so that nothing tells who could claim. It then applies them in
        the order of `actors`.
        """
        return 0

    def unfinished(self, state: State) -> bool:
        """Whether the actor is midway through a move that is chosen in steps, and counts as one."""
        return False

    def observe(self, state: State, seat: Seat) -> Any:
        """All that the seat has seen, and so all that its bot is given."""
        if not self.open:
            raise NotImplementedError("a game that is not open must say what each seat observes")
        return state

    def sample(self, knowledge: Any, rng: Rng) -> State:
        """A state at random that agrees with what a seat has observed."""
        if not self.open:
            raise NotImplementedError("a game that is not open must be able to sample its states")
        state: State = knowledge
        return state

    # How it looks at a table. Bots and searches call none of these.

    @abstractmethod
    def layout(self, state: State) -> Layout: ...

    @abstractmethod
    def gesture(self, state: State, seat: Seat, action: Action) -> Gesture:
        """No two of a seat's legal actions have the same."""

    def sized(self, state: State, seat: Seat, action: Action, amount: int) -> Action:
        """The action whose gesture has a `most`, for an amount in its range. `actions` need not list it."""
        raise NotImplementedError("a gesture with a range of amounts needs `sized`")

    def prompt(self, state: State, seat: Seat) -> str:
        """A few words for this seat alone, from what it has seen: what to choose, or what it holds."""
        return ""

    def picture(self, state: State) -> Picture:
        return Picture()

    def sheet(self, state: State) -> Sequence[Line]:
        """The score sheet. Lines are only ever added."""
        return ()

    def why_not(self, knowledge: Any, seat: Seat, gesture: Gesture) -> str:
        """Why a seat that is waited for cannot make a gesture, in the game's words. Anything may be in it."""
        return ""

    def notation(self, state: State, seat: Seat, action: Action) -> str:
        """The action as all read it in the move list. Empty keeps it off the list."""
        return ""

    def column(self, state: State, seat: Seat, action: Action) -> Seat:
        """Under whom a game that is not open lists the action, as when one seat plays another's cards."""
        return seat

    def tell(self, state: State, seat: Seat, action: Action, after: State) -> str:
        """What all read after the seat's name in the log, where `played` and the notation would not do."""
        return ""

    def steps(self, state: State, seat: Seat, action: Action, after: State) -> Sequence[Step]:
        """What going straight to the next layout would miss."""
        return ()

    def status(self, state: State) -> str:
        """A few words for all to see, such as "Check". Once it is over, how it ended: "by checkmate"."""
        return ""

    def forfeit(self, state: State, seat: Seat, on_time: bool) -> Scores:
        """The scores when a seat resigns, or runs out of time. None at all for one that is out already."""
        losers = next(side for side in self.sides if seat in side)
        return tuple(float(each not in losers) for each in range(1, self.seats + 1))
