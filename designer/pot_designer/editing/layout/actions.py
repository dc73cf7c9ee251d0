"""What can be done to the layers on the bench. Each is one step to undo."""

from collections.abc import Mapping
from pathlib import Path

from pot.errors import PotError
from pot.model.face import Frame
from pot_designer.editing.arranging.entries import is_template, tidy
from pot_designer.editing.forms.art import read_picture
from pot_designer.editing.layout.bench import Bench
from pot_designer.editing.layout.snapping import LEAST
from pot_designer.editing.layout.written import Spec
from pot_designer.editing.values import as_list


def add_text(bench: Bench, text: str = "Text", key: str = "text") -> None:
    size = max(round(min(_size(bench)) / 12), 3)
    _add(bench, "Add text", {key: text, "frame": _central(bench, 0.8, 0.2), "size": size})


def add_shape(bench: Bench, outline: str) -> None:
    """The first layer of a side is its ground, and covers it."""
    width, height = _size(bench)
    frame = _central(bench, 0.4 * min(height / width, 1), 0.4 * min(width / height, 1))
    _add(
        bench, "Add a shape", {"shape": outline, **({"frame": frame} if bench.slots else {}), "fill": "blue"}
    )


def add_image(bench: Bench, image: str, data: bytes | None = None) -> None:
    """With `data`, the image is a new file."""
    frame = {"frame": _central(bench, 0.8, 0.4)} if bench.slots else {}
    _add(bench, "Add an image", {"image": image, **frame, "fit": "contain" if frame else "cover"}, data)


def add_file(bench: Bench, file: Path) -> None:
    try:
        picture = read_picture(file)
    except PotError as error:
        bench.document.failed.emit(str(error))
    else:
        add_image(bench, f"art/{picture.name}", picture.data)


def duplicate(bench: Bench) -> None:
    if chosen := bench.chosen:
        specs, at = _specs(bench), chosen[-1] + 1
        copies = [specs[index] for index in chosen]
        bench.rewrite(
            "Duplicate a layer", lambda _: specs[:at] + copies + specs[at:], range(at, at + len(copies))
        )


def delete(bench: Bench) -> None:
    if chosen := bench.chosen:
        rest = [spec for index, spec in enumerate(_specs(bench)) if index not in chosen]
        bench.rewrite("Delete a layer", lambda _: rest, [max(chosen[0] - 1, 0)])


def restack(bench: Bench, way: int) -> None:
    """One place up (1) or down (-1)."""
    if bench.chosen:
        move_before(bench, bench.chosen[-1] + 2 if way > 0 else max(bench.chosen[0] - 1, 0))


def move_before(bench: Bench, place: int) -> None:
    """Put the chosen layers just beneath the one that is at that place now."""
    specs, chosen = _specs(bench), bench.chosen
    rest = [index for index in range(len(specs)) if index not in chosen]
    at = sum(index < place for index in rest)
    order = [specs[index] for index in (*rest[:at], *chosen, *rest[at:])]
    bench.rewrite("Reorder layers", lambda _: order, range(at, at + len(chosen)))


def nudge(bench: Bench, across: float, down: float, resize: bool) -> None:
    frames = {}
    for index in bench.chosen:
        left, top, width, height = bench.slots[index].frame
        grown = left, top, max(width + across, LEAST), max(height + down, LEAST)
        frames[index] = grown if resize else (left + across, top + down, width, height)
    run = "nudge", bench.written and bench.written.home, bench.side, tuple(frames), resize
    reframe(bench, frames, resize, run)


def reframe(bench: Bench, frames: Mapping[int, Frame], resize: bool, merge: object = None) -> None:
    """A length that did not change stays as it was written, and so does one that comes from a column."""
    changes: dict[int, Spec] = {}
    for index, frame in frames.items():
        slot = bench.slots[index]
        if len(old := as_list(slot.spec.get("frame"))) != 4:
            old = [tidy(length) for length in slot.frame]
        moved = [abs(new - was) > 0.005 for new, was in zip(frame, slot.frame, strict=True)]
        if any(map(is_template, (each for each, moves in zip(old, moved, strict=True) if moves))):
            bench.document.failed.emit("Part of that frame comes from a column, and was left as it is.")
        if any(moved):
            parts = zip(frame, old, moved, strict=True)
            changes[index] = {
                "frame": [tidy(new) if moves and not is_template(was) else was for new, was, moves in parts]
            }
    bench.change("Resize a layer" if resize else "Move a layer", changes, merge)


def _add(bench: Bench, title: str, spec: Spec, data: bytes | None = None) -> None:
    specs = _specs(bench)
    bench.rewrite(
        title,
        lambda edit: [*specs, spec if data is None else spec | {"image": edit.add_file(spec["image"], data)}],
        [len(specs)],
    )


def _specs(bench: Bench) -> list[Spec]:
    return bench.written.layers(bench.document.get) if bench.written else []


def _size(bench: Bench) -> tuple[float, float]:
    return (bench.card.body.width, bench.card.body.height) if bench.card else (1, 1)


def _central(bench: Bench, across: float, down: float) -> list[float]:
    """A frame in the middle, with these shares of the face."""
    width, height = _size(bench)
    frame = width * (1 - across) / 2, height * (1 - down) / 2, width * across, height * down
    return [tidy(length, 1) for length in frame]
