"""Requests about the turn marker, the clocks, the score sheet and labels."""

from pot.model import requests
from pot.model.draft import Draft, Refuse
from pot.model.notes import Clocks, Label, Score, Turn, clocks_in, turn_in
from pot.model.state import Event

MAX_LABELS = 200


def pass_turn(draft: Draft, request: requests.PassTurn) -> None:
    to = _next_seat(draft, turn_in(draft.table.notes) or draft.seat) if request.to is None else request.to
    draft.check_seats([to])
    hand_over(draft, to)
    draft.events.append(Event("pass", draft.seat, seats=(to,) if to else ()))


def hand_over(draft: Draft, to: int, moved: bool = False) -> None:
    """Give the turn marker to a seat and start its clock, or with 0 put it away.

    A seat that has `moved` earns its increment even if the turn does not go on to another.
    """
    notes = draft.table.notes
    turn = turn_in(notes)
    draft.notes["turn"] = Turn(to) if to else None
    if clocks := clocks_in(notes):
        bonus = 0 if clocks.since is None or (to in (0, turn) and not moved) else clocks.increment
        left = (
            each + bonus if seat == turn and each > 0 else each
            for seat, each in enumerate(clocks.at(draft.now, turn), 1)
        )
        draft.notes["clocks"] = Clocks(tuple(left), clocks.increment, draft.now if to else None)


def set_clocks(draft: Draft, request: requests.SetClocks) -> None:
    left = (float(request.seconds),) * len(draft.game.seats)
    draft.notes["clocks"] = Clocks(left, request.increment, None) if request.seconds else None
    minutes, seconds = divmod(request.seconds, 60)
    setting = f"{minutes}:{seconds:02}" + (f" + {request.increment} s" if request.increment else "")
    draft.events.append(Event("clocks", draft.seat, text=setting if request.seconds else ""))


def run_clocks(draft: Draft, request: requests.RunClocks) -> None:
    if not (clocks := clocks_in(draft.table.notes)):
        raise Refuse("Set the clocks first.")
    turn = turn_in(draft.table.notes)
    if request.running and not turn:
        draft.notes["turn"] = Turn(draft.seat)
    draft.notes["clocks"] = Clocks(
        clocks.at(draft.now, turn), clocks.increment, draft.now if request.running else None
    )
    draft.events.append(Event("start" if request.running else "stop", draft.seat))


def write_score(draft: Draft, request: requests.WriteScore) -> None:
    draft.check_seats([request.seat])
    score = Score(request.row, request.seat, request.points or 0)
    draft.notes[score.key] = None if request.points is None else score
    points = "" if request.points is None else str(request.points)
    draft.events.append(Event("score", draft.seat, request.row + 1, text=points, seats=(request.seat,)))


def write_label(draft: Draft, request: requests.WriteLabel) -> None:
    notes = draft.table.notes
    old = notes.get(request.label)
    if request.label and not isinstance(old, Label):
        raise Refuse("That label is gone.")
    text = request.text.strip()
    if not old and not text:
        raise Refuse("A label needs some words.")
    if not old and sum(isinstance(note, Label) for note in notes.values()) >= MAX_LABELS:
        raise Refuse(f"A table holds at most {MAX_LABELS} labels.")
    key = request.label
    while not key or (not old and key in notes):
        key = f"label:{draft.new_handle()}"
    draft.notes[key] = Label(key, text, request.x, request.y) if text else None
    moved = isinstance(old, Label) and old.text == text
    draft.events.append(Event("label", draft.seat, text=text, source=key if moved else ""))


def _next_seat(draft: Draft, seat: int) -> int:
    """Free seats are passed over, unless one player is alone at the table."""
    seats = draft.players if len(draft.players) > 1 else range(1, len(draft.game.seats) + 1)
    return min(seats, key=lambda each: (each <= seat, each))
