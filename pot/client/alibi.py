"""Finds what a player was shown in a journal, as that is played again."""

from typing import TypeVar

from msgspec import Struct, json

from pot.client import witness
from pot.client.proofs import Came, Heard, Item
from pot.engine.sitting import Sitting
from pot.model.sight import whole_view

T = TypeVar("T", bound=Struct)


class Alibi:
    """No message has an entry's number, so all are tried."""

    def __init__(self, record: list[Item]) -> None:
        self._record = record
        self._places = {0}
        """How far into the record each reading that still holds has got."""

    @property
    def all_found(self) -> bool:
        return len(self._record) in self._places

    def hear(self, digest: str) -> bool:
        """A message that the player got, unless they were away. Returns whether they did get it."""
        heard = {at + 1 for at in self._places if self._at(at) == Heard(digest)}
        self._places = heard | {at for at in self._places if not isinstance(self._at(at), Heard)}
        return bool(heard)

    def come(self, sitting: Sitting, viewer: int) -> None:
        """The player may have been sent the whole view now."""
        found = ""
        for at in sorted(self._places):
            while isinstance(item := self._at(at), Came) and item.step == sitting.steps:
                found = found or witness.digest(as_read(whole_view(sitting.table, viewer, sitting.log)))
                if item.digest != found:
                    break
                self._places.add(at := at + 1)
        passed = (
            at for at in self._places if isinstance(item := self._at(at), Came) and item.step < sitting.steps
        )
        self._places -= set(passed)

    def _at(self, place: int) -> Item | None:
        return self._record[place] if place < len(self._record) else None


def as_read(value: T) -> T:
    return json.decode(json.encode(value), type=type(value))
