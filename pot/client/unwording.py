"""Takes the rules' words out of what a journal holds, since another version may put the same otherwise."""

from msgspec.structs import replace

from pot.engine.journal import Entry
from pot.engine.referee import steps_of
from pot.model.notes import Note, Picture, Ply, Position, Ruleset, Standing, Tally
from pot.rules.coding import encode

_IN_THE_RULES_WORDS = "play", "note", "press"


def unworded(entry: Entry) -> Entry:
    changes = entry.changes
    events = [replace(each, text="") if each.verb in _IN_THE_RULES_WORDS else each for each in changes.events]
    notes = [(before, after and unworded_note(after)) for before, after in changes.notes]
    return replace(entry, changes=replace(changes, events=events, notes=notes))


def unworded_note(note: Note) -> Note:
    match note:
        case Ply():
            return replace(note, text="")
        case Tally():
            return replace(note, title="", why="", record="")
        case Ruleset():
            return replace(note, calls=())
        case Standing():
            return replace(note, status="", fault="?" * bool(note.fault), picture=_picture(note.picture))
        case Position() if note.steps:
            steps = [
                replace(each, says="", picture=each.picture and _picture(each.picture))
                for each in steps_of(note)
            ]
            return replace(note, steps=encode(steps))
    return note


def _picture(picture: Picture) -> Picture:
    return Picture(last=picture.last)
