"""A line of play that a search has found, as a file that holds its game too, and in words."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import DecodeError, Meta, Raw, Struct, json

from pot.engine.announcing import text
from pot.errors import PotError
from pot.package import from_zip, printable
from pot.rules import Gesture, Seat
from pot.rules.coding import decoders, encode
from pot.rules.records import Record
from pot.runner.loading import Variant, variant
from pot.runner.luck import Luck
from pot.runner.searching import Play
from pot.whole import write_whole

SUFFIX = ".potline"
MAX_PLAYS = 20_000


class _File(Struct, frozen=True):
    format: Literal["pot line 1"]
    about: str
    seats: int
    options: dict[str, str]
    version: int
    start: Raw
    plays: Annotated[list[tuple[Seat, Raw, tuple[int, ...]]], Meta(max_length=MAX_PLAYS)]
    package: bytes


def is_line(source: str | Path) -> bool:
    return str(source).lower().endswith(SUFFIX)


def write_line(path: Path, loaded: Variant, about: str, start: Any, line: Sequence[Play]) -> None:
    """Raises PotError."""
    package, _, rules = loaded
    if len(line) > MAX_PLAYS:
        raise PotError(f"A replay has at most {MAX_PLAYS:,} actions. Give a --depth, for a shorter line.")
    plays = [(seat, Raw(encode(action)), luck) for seat, action, luck in line]
    chosen, state = dict(rules.chosen), Raw(encode(start))
    write_whole(
        path,
        encode(
            _File("pot line 1", about, rules.seats, chosen, rules.version, state, plays, package.zipped())
        ),
    )


def read_line(path: Path, data: bytes) -> tuple[Variant, Record]:
    """Raises PotError, unless the rules allow each of its actions and all of its luck."""
    try:
        file = json.decode(data, type=_File)
        loaded = variant(from_zip(file.package), file.seats, file.options)
        rules, decode = loaded.rules, decoders(type(loaded.rules))
        if file.version != rules.version:
            raise PotError(f"it needs version {file.version} of the rules, not {rules.version}")
        start = state = decode.state.decode(file.start)
        rules.vet(start)
        plays = [Play(seat, decode.action.decode(action), luck) for seat, action, luck in file.plays]
        for number, (seat, action, script) in enumerate(plays, 1):
            if not (1 <= seat <= rules.seats and action in rules.actions(state, seat)):
                raise PotError(f"action {number} is not legal")
            state = rules.apply(state, seat, action, luck := Luck(script))
            if tuple(luck.fell) != script:
                raise PotError(f"action {number} has luck that the rules do not ask for")
        scores = rules.outcome(state)
    except Exception as error:  # The state is a stranger's, so the rules may fail on it in any way.
        cause = str(error) if isinstance(error, PotError | DecodeError) else repr(error)
        raise PotError(printable(f"{path} is not a sound line from `pot explore`: {cause[:500]}")) from error
    made, fell = [play[:2] for play in plays], [number for play in plays for number in play.luck]
    players = [""] * rules.seats
    return loaded, Record(
        {"Event": file.about}, players, file.options, made, "", scores, start=start, luck=fell
    )


def gestured(gesture: Gesture, pieces: str) -> str:
    """For an action that has no notation. `pieces` names its kinds."""
    target = gesture.target and f"to {gesture.target}"
    return " ".join(filter(None, (gesture.word, pieces or gesture.source, target)))


def told(loaded: Variant, start: Any, line: Sequence[Play]) -> Iterator[str]:
    """What follows its seat's name for each action, keeping no secret."""
    (_, game, rules), state = loaded, start
    names = {kind.key: kind.name for kind in game.kinds}
    for seat, action, luck in line:
        after, gesture = rules.apply(state, seat, action, Luck(luck)), rules.gesture(state, seat, action)
        notation, pieces = rules.notation(state, seat, action), ", ".join(names[key] for key in gesture.kinds)
        words = rules.tell(state, seat, action, after) or (notation and f"played {notation}")
        if not words:
            words = f"chose {gestured(gesture, pieces)}"
        elif pieces and not notation and pieces not in words:
            words += f" ({pieces})"
        said = (step.says for step in rules.steps(state, seat, action, after))
        sentences = (text(game, each).rstrip(".") for each in (words, *said) if each)
        yield ". ".join(sentences)
        state = after
