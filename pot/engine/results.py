"""How a table's games with rules ended, and what happened in each that keeps it from being rated."""

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from pot.engine.consent import is_new_game
from pot.engine.players import Player
from pot.model.notes import RULES, STANDING, Ruleset, Standing
from pot.model.state import Refusal

if TYPE_CHECKING:
    from pot.engine.journal import Entry
    from pot.engine.sitting import Sitting

_KEPT = 10
"""Results. A club reads each within a second, or when it next starts."""
_FLAWS = {"hint": "a hint", "stand in": "a stand-in"}


class Result(Struct, frozen=True):
    index: int
    """Of the entry that ended the game."""
    time: float
    players: tuple[Player, ...]
    sides: tuple[tuple[int, ...], ...]
    scores: tuple[float, ...]
    flaws: tuple[str, ...]


class Book(Struct, frozen=True):
    began: int = 0
    """The step at which the present game was set up."""
    flaws: tuple[str, ...] = ()
    over: bool = False
    """Its result is written. That stands, though the last move be taken back."""
    results: tuple[Result, ...] = ()
    dealt_to: tuple[int, ...] = ()
    """Those who asked for its deal, and so could have picked it, unless a newcomer will bring another."""

    def counts(self, sitting: "Sitting") -> bool:
        """Whether the game in play could yet be rated, so that no player alone may spoil that."""
        return sitting.rated and not (self.over or self.flaws or _flaws_of_seating(sitting))

    def under_way(self, sitting: "Sitting") -> bool:
        """Whether a game that counts has had a move."""
        return RULES in sitting.table.notes and sitting.steps > self.began and self.counts(sitting)

    def objection(self, sitting: "Sitting", entry: "Entry") -> Refusal | None:
        """To a change of the players by which one who is losing a rated game could be rid of it."""
        if not (entry.players and self.under_way(sitting)):
            return None
        here = [each for each in sitting.present if sitting.players.by_number[each].seats]
        for old, new in entry.players:
            if old and old.seats and not (new and new.seats == old.seats):
                return Refusal(f"This game is rated, so {old.name} keeps that seat until it is over.")
            if new and new.host and not new.seats:
                return Refusal("This game is rated, so only one of its players can be the host.")
            if new and new.stand_in and len(here) < 2:
                return Refusal("This game is rated, so no bot stands in while you are its only player here.")
        return None

    def after(self, sitting: "Sitting", entry: "Entry") -> "Book":
        """The entry is applied, but for its players. A move that leaves the votes alone need not be told."""
        notes, events = sitting.table.notes, entry.changes.events
        ruleset, standing = notes.get(RULES), notes.get(STANDING)
        if not (isinstance(ruleset, Ruleset) and isinstance(standing, Standing)):
            return self
        if not entry.back and any(map(is_new_game, events)):
            standing_in = any(each.stand_in for each in sitting.players.automatic)
            seated = tuple(each.number for each in sitting.players.by_number.values() if each.seats)
            dealt_to = seated if entry.draw and entry.seat else ()
            return Book(sitting.steps, (_FLAWS["stand in"],) * standing_in, False, self.results, dealt_to)
        if self.over:
            return self
        flaws = [*self.flaws, *(_FLAWS[each.verb] for each in events if each.verb in _FLAWS)]
        if any((each.verb, each.text) == ("agreed", "hints") for each in events):
            flaws.append(_FLAWS["hint"])
        if entry.back:
            flaws.append("a take-back")
        moved = any(old and old.seats and not (new and new.seats == old.seats) for old, new in entry.players)
        sitters = {new.number for _, new in entry.players if new and new.seats}
        if (moved and sitting.steps > self.began) or (self.dealt_to and sitters.difference(self.dealt_to)):
            flaws.append("a change of seats")
        if not standing.scores:
            return replace(self, flaws=tuple(dict.fromkeys(flaws)))
        players = tuple(each for each in sitting.players.by_number.values() if each.seats)
        flaws += _flaws_of_seating(sitting)
        unique = tuple(dict.fromkeys(flaws))
        result = Result(sitting.index, entry.time, players, ruleset.sides, standing.scores, unique)
        return Book(self.began, unique, True, (*self.results, result)[-_KEPT:])


def _flaws_of_seating(sitting: "Sitting") -> list[str]:
    players = [each for each in sitting.players.by_number.values() if each.seats]
    ruleset = sitting.table.notes.get(RULES)
    flaws = {
        "a bot": any(each.bot for each in players),
        "one person in two seats": any(len(each.seats) > 1 for each in players),
        "changed rules": bool(sitting.editions),
        "an empty seat": len(sitting.players.taken) < len(sitting.table.game.seats),
        "no opponent": isinstance(ruleset, Ruleset) and len(ruleset.sides) < 2,
    }
    return [flaw for flaw, found in flaws.items() if found]
