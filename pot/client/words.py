"""The log in words, as one viewer is told it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pot.engine.consent import Proposal, is_new_game
from pot.engine.undoing import quoted
from pot.model.game import COMMON, Game
from pot.model.notes import Standing
from pot.model.state import GONE, Event

PLAYTEST = "This is a playtest: its host may change the game at any time, backs included"

_MATTERS = {
    "undo": "take a move back",
    "redo": "redo a move",
    "save": "save the table",
    "open": "open every hand in the replay",
    "end": "end the game",
    "draw": "call it a draw",
    "rematch": "have a rematch",
    "free": "drop the rules",
    "hints": "allow hints",
    "rules": "change the rules",
    "enforce": "turn the rules on",
    "swap": "swap seats",
}
_AGREED = {
    "save": "saved the table, with all its secrets",
    "open": "opened every hand in the replay so far",
    "end": "ended the game, which opens every hand in the replay",
    "draw": "offered a draw, and all agreed",
    "rematch": "asked for a rematch, and all agreed, so the seats move on by one",
    "free": "dropped the rules, so anything can now be moved",
    "hints": "asked to allow hints, and all agreed: anyone may now ask for one",
    "rules": "changed the rules",
    "enforce": "turned the rules on, and a new game began",
    "swap": "asked to swap seats, and all agreed",
}
_DOORS = {
    "lock": "locked the table",
    "unlock": "unlocked the table",
    "bar": "barred spectators",
    "allow": "allowed spectators",
    "withdraw": "withdrew the invites",
}


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def wanting(players: int) -> str:
    return f"Waiting for {players} more player{'s' * (players > 1)}"


def headline(game: Game, standing: Standing, mine: Sequence[int]) -> tuple[str, str]:
    """How a game stands for the holder of these seats: in a few words, and then the rest."""
    if standing.fault:
        return "Paused", standing.fault
    if scores := standing.scores:
        won = [seat for seat, score in enumerate(scores, 1) if score == max(scores)]
        if len(mine) == 1 and len(won) < len(scores):
            return "You win" if mine[0] in won else "You lose", standing.status
        return "Game over", standing.status
    if standing.until:
        return "One moment", standing.status
    if len(mine) == 1 and mine[0] in standing.waiting:
        return "Your turn", standing.status
    names = listed([game.seats[seat - 1].name for seat in standing.waiting])
    return f"{names} to play" if names else "One moment", standing.status


def is_redeal(event: Event) -> bool:
    """Whether the game was set up again to take in a newcomer's luck."""
    return event.verb == "reset" and not (event.seat or event.text)


def changes_seats(event: Event) -> bool:
    return event.verb in ("sit", "hand", "unseat", "kick") or is_new_game(event)


def briefly(events: Sequence[Event]) -> list[Event]:
    """Of the set-ups for one game's newcomers, only the last counts."""
    kept, overtaken = [], False
    for event in reversed(events):
        if not (overtaken and is_redeal(event)):
            kept.append(event)
        if event.verb == "reset":
            overtaken = is_redeal(event)
    return kept[::-1]


def with_seats(game: Game, events: Sequence[Event], seated: Mapping[str, int]) -> list[Event]:
    """Moves are told by seat, so a line about a person names their seat too, as "East (Bob)".

    `seated` is how they sit now, which says nothing of the time before a seat last changed hands.
    """

    def both(seat: int, name: str) -> str:
        return (
            name if not seat or game.seats[seat - 1].name == name else f"{game.seats[seat - 1].name} ({name})"
        )

    told = []
    for event in reversed(events):
        if event.verb == "say":
            event = replace(event, source=both(event.seat, event.source))
        elif event.verb in ("stand in", "hand back", "bot"):
            event = replace(event, text=both(seated.get(event.text, 0), event.text))
        elif changes_seats(event):
            seated = {}
        told.append(event)
    return told[::-1]


class Teller:
    """Tells events to a viewer. One who holds a single seat is "you"."""

    def __init__(self, game: Game, seats: Sequence[int]) -> None:
        self._game = game
        self._me = seats[0] if len(seats) == 1 else None
        starting = [game.kinds[start.kind] for start in game.starts]
        hidden = [game.faces[kind.faces[0]] for kind in starting if kind.back is not None]
        tiles = bool(hidden) and all(
            max(face.width, face.height) < 45 or face.outline != "rect" for face in hidden
        )
        self._hidden_noun = "tile" if tiles else "card" if hidden else "piece"
        self._noun = self._hidden_noun if len(hidden) == len(starting) else "piece"

    def tell_all(self, events: Sequence[Event]) -> list[str]:
        """A seat goes by its name until the viewer last came to it, as it was somebody else's."""
        since = max((at + 1 for at, event in enumerate(events) if self._seats_me(event)), default=0)
        earlier = Teller(self._game, ()) if since else self
        return [(earlier if at < since else self).tell(event) for at, event in enumerate(events)]

    def _seats_me(self, event: Event) -> bool:
        if event.verb == "reset":
            return event.text == "rematch"
        return event.verb == "hand" and self._me in event.seats

    def tell(self, event: Event) -> str:
        who, what = self._who(event.seat), self._what(event)
        source, target = self.place(event.source, event.seat), self.place(event.target, event.seat)
        # A point such as "2-3", of a grid that is only there for tidiness, tells nothing.
        at = f" to {event.text}" if any(map(str.isalpha, event.text)) else ""
        seats = self._seats(event.seats)
        match event.verb:
            case "move" if event.source:
                origin = "" if event.source in self._game.areas else f" from {source}"
                return f"{who} played {what}{origin}{' face down' * (event.text == 'down')}"
            case "move":
                return f"{who} moved {what}{at}"
            case "draw" if event.source == COMMON:
                return f"{who} picked up {what}"
            case "draw" if self._game.private.get(event.target) == event.seat:
                return f"{who} drew {what} from {source}"
            case "draw" if event.target == COMMON:
                return f"{who} took {what} from {source}{at}"
            case "draw" if event.source in self._game.areas:
                return f"{who} let chance pick {what} for {self._receiver(event.target)}"
            case "draw":
                return f"{who} moved {what} from {source} to {target}"
            case "put" if seat := self._game.private.get(event.target):
                return (
                    f"{who} picked up {what}"
                    if seat == event.seat
                    else f"{who} passed {what} to {self._seats([seat])}"
                )
            case "put":
                return f"{who} put {what} {'at the bottom of' if event.text else 'in'} {target}"
            case "turn":
                return f"{who} turned {what} face down" if event.text else f"{who} turned up {what}"
            case "rotate" | "lock" | "unlock":
                return f"{who} {event.verb.removesuffix('e')}ed {what}"
            case "roll":
                hidden = "" if event.source == COMMON else " in private"
                return f"{who} rolled {listed(self._named(event)) or what}{hidden}"
            case "mark":
                return f"{who} changed {event.text} on {what}"
            case "shuffle" if event.source:
                return f"{who} shuffled {source} into {target}"
            case "shuffle":
                return f"{who} shuffled {what if event.target == COMMON else target}"
            case "deal":
                each = " each" if len(event.seats) > 1 else ""
                return f"{who} dealt {what}{each} to {seats}"
            case "search":
                return f"{who} looked inside {target}"
            case "peek":
                return f"{who} peeked at {what}"
            case "show":
                return f"{who} showed {what} to {seats}"
            case "hide":
                return f"{who} stopped showing {what}"
            case "group":
                return f"{who} made a pile of {what}"
            case "carry":
                return (
                    f"{who} moved a pile"
                    if event.source.startswith("pile:")
                    else f"{who} took all of {source}"
                )
            case "pour":
                return f"{who} put {what} from {source} in {target}"
            case "cut" | "spread":
                return f"{who} {event.verb} {source}"
            case "overturn":
                return f"{who} turned {source} over"
            case "gather":
                return f"{who} gathered {what} into {target}, and shuffled"
            case "seal" if not event.count:
                return f"{who} chose to lay nothing"
            case "seal":
                return f"{who} laid {what} as a sealed choice"
            case "unseal":
                return f"{who} took a sealed choice back"
            case "reveal":
                return f"{who} chose {what}"
            case "pass":
                return f"{who} gave the turn to {seats}" if seats else f"{who} put the turn marker away"
            case "clocks":
                return f"{who} set the clocks to {event.text}" if event.text else f"{who} put the clocks away"
            case "start" | "stop":
                return f"{who} {'started' if event.verb == 'start' else 'stopped'} the clocks"
            case "score":
                did = f"wrote {event.text}" if event.text else "rubbed out the score"
                return f"{who} {did} for {self._names(event.seats)} in round {event.count}"
            case "label" if event.text:
                return f"{who} {'moved' if event.source else 'wrote'} the label “{event.text}”"
            case "label":
                return f"{who} removed a label"
            case "say":
                return f"{event.source}: {event.text}"
            case "play" | "press":
                return f"{who} {event.text}"
            case "note":
                return event.text
            case "reset" if event.text:
                return "A new game began"
            case "reset" if is_redeal(event):
                return "The game was set up again, with a share of luck from each player"
            case "reset":
                return f"{who} set the game up again"
            case "join":
                did = f"sat down as {self._names(event.seats)}" if event.seats else "came to watch"
                return f"{event.text} {did}{f'. {PLAYTEST}' if event.target else ''}"
            case "revise":
                changed = listed(event.names) or f"{event.count:,} kinds of piece"
                return f"The host revised the game{f', changing {changed}' if event.count else ''}"
            case "add" | "remove":
                return f"The revision {event.verb.removesuffix('e')}ed {what}"
            case "unstock":
                supplies = listed(event.names) or f"{event.count} kinds of piece"
                return f"The revision ended the supply of {supplies}, with all that was taken from it"
            case "clear":
                gone = listed(event.names) or f"{event.count} containers"
                return f"The revision removed {gone}; what lay there is in the box or its owner's hand"
            case "sit":
                return f"{event.text} moved to {self._names([event.seat])}'s seat"
            case "unseat":
                return f"The host freed {self._names(event.seats)}'s seat, which {event.text} had"
            case "kick":
                freed = f", freed {self._names(event.seats)}'s seat" if event.seats else ""
                return f"The host removed {event.text}{freed} and withdrew the invites"
            case "readmit":
                seated = f", as {self._names(event.seats)}" if event.seats else ""
                return f"The host let {event.text} back in{seated}"
            case "hand":
                had = f", which {event.source} had," if event.source else ""
                return f"The host gave {self._names(event.seats)}'s seat{had} to {event.text}"
            case "host":
                return (
                    f"{event.source} made {event.text} the host"
                    if event.source
                    else f"{event.text} is the host"
                )
            case "bot":
                return f"{event.text} is a bot"
            case "stand in":
                return f"A bot ({event.source}) stands in for {event.text}"
            case "hand back":
                return f"The bot handed the seat back to {event.text}"
            case "hint":
                return f"{who} asked for a hint"
            case "invited":
                return f"{event.text} came back with a player's invite"
            case "doors":
                return f"The host {_DOORS.get(event.text, 'changed who may come in')}"
            case "keep":
                return f"{self._names(event.seats)} was played by {event.text} when this table was saved"
            case "undo" | "redo" | "rewind":
                did = {"undo": "undid", "redo": "redid", "rewind": "rewound the table to before"}[event.verb]
                return f"{who} {did} {self._quote(quoted(event))}"
            case "propose" | "agree" | "refuse":
                did = {"propose": "asked", "agree": "agreed", "refuse": "refused"}[event.verb]
                return f"{who} {did} to {_MATTERS.get(event.text, 'it')}"
            case "withdraw":
                return f"{who} withdrew the request to {_MATTERS.get(event.text, 'it')}"
            case "lapse":
                return f"The request to {_MATTERS.get(event.text, 'it')} lapsed, as the table changed"
            case "agreed":
                return f"{who} {_AGREED.get(event.text, 'went ahead')}"

    def ask(self, proposal: Proposal, name: str) -> str:
        """A proposal in words, with all that agreeing would do. With no name, it is the viewer's own."""
        asks = f"{name} asks" if name else "You ask"
        match proposal.what:
            case "undo" if proposal.later:
                lines = [f"“{self.tell(line)}”" for line in proposal.lines]
                if rest := proposal.later - len(lines):
                    lines.append(f"{rest} {'other ' if lines else ''}move{'s' if rest > 1 else ''}")
                return f"{asks} to take back {self._quote(proposal.move)}, and with it {listed(lines)}."
            case "undo":
                return f"{asks} to take back {self._quote(proposal.move)}. What was seen stays known."
            case "redo":
                return f"{asks} to redo {self._quote(proposal.move)}, with the same result."
            case "draw":
                return f"{name} offers a draw." if name else "You offer a draw."
            case "rematch":
                return f"{asks} for a rematch, with the seats moved on by one."
            case "swap":
                return f"{asks} to swap seats with {self._seats([proposal.seat])}. A new game would begin."
            case "free":
                return f"{asks} to drop the rules, and go on with the pieces as they lie."
            case "hints":
                return f"{asks} to allow hints. The game would not be rated."
            case "rules":
                return f"{asks} to change the rules."
            case "enforce":
                return f"{asks} to turn the rules on. A new game would begin."
            case "save":
                return f"{asks} to save the table. The file holds every hand and the order of every deck."
            case "open":
                return f"{asks} to open the replay so far: all would see every hand, as it is now too."
            case "end":
                return f"{asks} to end the game: all would see every hand in the replay, and may save."

    def _quote(self, event: Event | None) -> str:
        return f"“{self.tell(event)}”" if event else "a move"

    def place(self, name: str, actor: int = 0) -> str:
        game = self._game
        if name in game.areas:
            seat = game.areas[name].seat
            owner = "your" if seat == self._me else "their" if seat == actor else f"{self._names([seat])}'s"
            return f"{owner} hand" if seat else "the table"
        if name.startswith(GONE):
            return name.removeprefix(GONE)
        return game.containers[name].label if name in game.containers else "a pile"

    def _receiver(self, place: str) -> str:
        seat = self._game.private.get(place)
        return self._seats([seat]) if seat and place in self._game.areas else self.place(place)

    def _who(self, seat: int) -> str:
        return "You" if seat == self._me else self._names([seat])

    def _names(self, seats: Sequence[int]) -> str:
        if len(seats) == len(self._game.seats) > 2:
            return "everyone"
        return listed([self._game.seats[seat - 1].name for seat in seats if seat])

    def _seats(self, seats: Sequence[int]) -> str:
        if len(seats) == len(self._game.seats) > 1:
            return "everyone"
        return listed(["you" if seat == self._me else self._names([seat]) for seat in seats])

    def _what(self, event: Event) -> str:
        if not (named := self._named(event)):
            noun = self._hidden_noun if event.count <= 20 and event.verb != "roll" else self._noun
            return f"a {noun}" if event.count == 1 else f"{event.count} {noun}s"
        names = Counter(named)
        return listed([name if count == 1 else f"{count} × {name}" for name, count in names.items()])

    def _named(self, event: Event) -> Sequence[str]:
        return event.names or [self._game.name_in_log(face, event.verb == "roll") for face in event.faces]
