"""Finds which line of the rules stands in the way of a gesture."""

from pot.rules.contract import Gesture, Seat
from pot.rules.written.gestures import SPATIAL, Gesturing
from pot.rules.written.kinds import OWNER_AT
from pot.rules.written.moves import Verdict
from pot.rules.written.program import Program
from pot.rules.written.world import State, top


def why_not(program: Program, state: State, seat: Seat, made: Gesture) -> str:
    """Of each move, the try that is most like the gesture; of those, the likest that has a reason."""
    gesturing = Gesturing(program, state, seat)
    nearest: dict[int, tuple[tuple[int, bool, int], Verdict]] = {}
    for verdict in program.verdicts(state, seat):
        if likeness := _likeness(verdict, gesturing.plain(verdict.action), made):
            rank = likeness, bool(verdict.why), verdict.refused.line if verdict.refused else 0
            if verdict.move.number not in nearest or rank > nearest[verdict.move.number][0]:
                nearest[verdict.move.number] = rank, verdict
    ranked = sorted(nearest.values(), key=lambda each: each[0][:2], reverse=True)
    return next(filter(None, (reason(verdict) for _, verdict in ranked)), "")


def amiss(program: Program, state: State, seat: Seat, made: Gesture) -> str:
    """For a gesture that no line speaks of: whose piece it takes, if the seat can see that."""
    setting, w = program.setting, program.world(state, seat)
    place = setting.places.numbers.get(made.source, 0)
    owner = setting.places.owners.get(place, 0)
    if place in setting.places.cells and w[place] and setting.sight.sees(w, top(w, place), seat):
        owner = w[place][-1] >> OWNER_AT & 15
    if owner in (0, seat):
        return "That is not a move now."
    return f"That is {setting.game.seats[owner - 1].name}'s."


def reason(verdict: Verdict) -> str:
    """A `require` that has no message is quoted."""
    if verdict.why or not verdict.refused or verdict.refused.key != "require":
        return verdict.why
    return f"The rules require: {verdict.refused.blanks['condition'].text}."


def _likeness(verdict: Verdict, own: Gesture, made: Gesture) -> int:
    """0 if the gesture is no try at it. One that stops short of some choices stands for any of them."""
    if made.word and made.word.partition(":")[0] == verdict.move.title and not made.source:
        return 4
    if not verdict.move.asks and own.source and own.source == made.source:
        return 3  # Its die is clicked, or its card drawn.
    if not (own.source and verdict.move.asks):
        pointed = any(ask.type in SPATIAL for ask in verdict.move.asks)
        return int(pointed or not (made.kinds or "/" in made.source))
    if (own.source, own.kinds) == (made.source, made.kinds):
        return 3 if not own.target else 4 if own.target == made.target else 2 * (not made.target)
    placing = "/" not in made.source and not (own.target or own.kinds)
    return 3 * (placing and own.source == made.target)
