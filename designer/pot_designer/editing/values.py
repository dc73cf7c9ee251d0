"""Reads the values of a package.yaml as they are written, whether or not they are sound."""

from collections.abc import Callable, Iterator
from typing import Any

from pot.package.tree import KeyPath
from pot.package.values import NUMBER

_FLAGS = {"true": True, "yes": True, "false": False, "no": False, "none": False, "": False}


def as_list(value: Any) -> list[Any]:
    """A list of one needs no brackets, and `none` takes away what a family or the top level gives."""
    return value if isinstance(value, list) else [] if value in (None, "none") else [value]


def as_mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def is_on(value: Any) -> bool | None:
    """None for a template, which may be either."""
    return False if value is None else _FLAGS.get(str(value).lower())


def is_picture(path: str) -> bool:
    return path.lower().endswith((".svg", ".png", ".jpg", ".jpeg"))


def unseated(word: str) -> str:
    """Without the seat: `tricks:2` is a copy of `tricks`."""
    return word.partition(":")[0]


def mapped(value: Any, change: Callable[[str], str], deep: bool = True) -> Any:
    if isinstance(value, list):
        return [mapped(each, change, deep) for each in value]
    if isinstance(value, dict) and deep:
        return {key: mapped(each, change, deep) for key, each in value.items()}
    return change(value) if isinstance(value, str) else value


def point(value: Any) -> tuple[float, float]:
    """The centre, unless it is given as two numbers."""
    numbers = [float(each) for each in as_list(value) if isinstance(each, str) and NUMBER.fullmatch(each)]
    return (numbers[0], numbers[1]) if len(numbers) == 2 else (0, 0)


def piece_entries(
    get: Callable[[KeyPath], Any], root: KeyPath = ()
) -> Iterator[tuple[KeyPath, dict[str, Any]]]:
    """Every entry under `pieces`: families before their kinds, and those before their copies."""
    for key, entry in as_mapping(get((*root, "pieces"))).items():
        yield from walk((*root, "pieces", key), entry)


def walk(path: KeyPath, entry: Any) -> Iterator[tuple[KeyPath, dict[str, Any]]]:
    yield path, (entry := as_mapping(entry))
    for key, each in as_mapping(entry.get("kinds")).items():
        yield from walk((*path, "kinds", key), each)
    for index, each in enumerate(as_list(entry.get("copies"))):
        yield (*path, "copies", index), as_mapping(each)
