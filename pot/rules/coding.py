"""Writes a module's states and actions as JSON, which holds integers of any size, and reads them back."""

from typing import Any, NamedTuple, TypeVar, get_args, get_origin
from weakref import WeakKeyDictionary

from msgspec import json

from pot.rules.contract import Rules

encode = json.Encoder().encode


class Decoders(NamedTuple):
    state: "json.Decoder[Any]"
    action: "json.Decoder[Any]"


_known: WeakKeyDictionary[type, Decoders] = WeakKeyDictionary()
"""Written rules make a class for each package, which must go when the package does."""


def decoders(module: type[Rules[Any, Any]]) -> Decoders:
    """By the types that the class gave to `Rules[State, Action]`."""
    if (found := _known.get(module)) is None:
        found = _known[module] = Decoders(*map(json.Decoder, _types(module)))
    return found


def _types(module: Any) -> tuple[Any, ...]:
    if module is Rules:
        return get_args(vars(module)["__orig_bases__"][-1])
    bases = vars(module).get("__orig_bases__", module.__bases__)
    base = next(each for each in bases if issubclass(get_origin(each) or each, Rules))
    parent = get_origin(base) or base
    given = dict(zip(parent.__parameters__, get_args(base), strict=False))
    return tuple(_filled(each, given) for each in _types(parent))


def _filled(kind: Any, given: dict[Any, Any]) -> Any:
    if isinstance(kind, TypeVar):
        return given.get(kind, kind)
    blanks = getattr(kind, "__parameters__", ()) if get_origin(kind) else ()
    return kind[tuple(given.get(each, each) for each in blanks)] if blanks else kind
