"""A stranger's JSON, in which any key may be absent or of the wrong type."""

import json
import math

from msgspec import Struct

from pot.errors import PotError

MAX_JSON = 100_000_000


class Loose(Struct, frozen=True, gc=False):
    """Gives the default wherever the value is not what was asked for."""

    raw: object = None

    def __bool__(self) -> bool:
        return bool(self.raw)

    def __len__(self) -> int:
        return len(self.raw) if isinstance(self.raw, dict | list) else 0

    def __getitem__(self, key: str) -> "Loose":
        return Loose(self.raw.get(key) if isinstance(self.raw, dict) else None)

    def __contains__(self, key: str) -> bool:
        return self[key].raw is not None

    def __or__(self, over: "Loose") -> "Loose":
        return Loose(self._mapping | over._mapping)

    def items(self) -> list[tuple[str, "Loose"]]:
        return [(key, Loose(value)) for key, value in self._mapping.items()]

    def entries(self) -> list["Loose"]:
        return [Loose(each) for each in self.raw] if isinstance(self.raw, list) else []

    def listed(self) -> list["Loose"]:
        """A value that may stand for a list of one."""
        return self.entries() if isinstance(self.raw, list) or self.raw is None else [self]

    def text(self, default: str = "") -> str:
        return (str(self.raw) if type(self.raw) in (str, int, float) else "") or default

    def number(self, default: float = 0) -> float:
        if self.raw is None:
            return default
        try:
            number = float(self.text())
        except ValueError:
            return default
        return clamp(number, -1e9, 1e9) if math.isfinite(number) else default

    def integer(self, default: int = 0) -> int:
        return int(self.number(default))

    @property
    def _mapping(self) -> dict[str, object]:
        return self.raw if isinstance(self.raw, dict) else {}


def clamp(number: float, low: float, high: float) -> float:
    return max(low, min(number, high))


def parse(data: bytes, label: object) -> Loose:
    if len(data) > MAX_JSON:
        raise PotError(f"Cannot import {label}: it is larger than {MAX_JSON:,} bytes.")
    try:
        return Loose(json.loads(data.decode(json.detect_encoding(data), "replace"), strict=False))
    except RecursionError:
        raise PotError(f"Cannot import {label}: its JSON is nested too deeply.") from None
    except ValueError as error:
        raise PotError(f"Cannot import {label}: it is not JSON, or is damaged ({error}).") from None
