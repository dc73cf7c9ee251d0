"""A table's randomness: unpredictable without its key, and the same again with it."""

from collections.abc import Iterator, MutableSequence, Sequence
from hashlib import blake2b
from itertools import count
from operator import attrgetter
from struct import unpack
from typing import Any, TypeVar

from pot.model.state import Piece

T = TypeVar("T")


class Chance:
    """The randomness of one journal entry. Handles have their own stream, so they tell nothing."""

    __slots__ = ("_entry", "_key", "_streams", "draw")

    def __init__(self, key: bytes, entry: int) -> None:
        self._key = key
        self._entry = entry
        self._streams: dict[str, Iterator[int]] = {}
        self.draw = ""
        """If set, it names the luck in place of the entry's number."""

    @property
    def lucky(self) -> bool:
        """Whether any luck has been taken."""
        return "luck" in self._streams

    def below(self, limit: int, purpose: str = "luck") -> int:
        """A number from 0 to `limit - 1`, each equally likely."""
        if purpose not in self._streams:
            self._streams[purpose] = self._words(purpose)
        words, fair = self._streams[purpose], 2**64 - 2**64 % limit
        while (word := next(words)) >= fair:
            pass
        return word % limit

    def shuffled(self, items: list[T]) -> list[T]:
        """Fisher and Yates's shuffle, from the last item down."""
        items = items.copy()
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
        return items

    def randrange(self, stop: int, /) -> int:
        return self.below(stop)

    def choice(self, items: Sequence[T], /) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[Any], /) -> None:
        items[:] = self.shuffled(list(items))

    def mixed(self, pieces: list[Piece]) -> list[Piece]:
        """Whatever order they were in, so that one who foresaw the shuffle could still not stack the deck."""
        return self.shuffled(sorted(pieces, key=attrgetter("number")))

    def handle(self) -> int:
        return 1 + self.below(2**31 - 1, "handles")

    def apart(self, name: str) -> "Chance":
        """Streams of their own, so that how much one place takes from them shows in no other."""
        return Chance(blake2b(name.encode(), key=self._key).digest(), self._entry)

    def _words(self, purpose: str) -> Iterator[int]:
        name = self.draw if self.draw and purpose == "luck" else self._entry
        for block in count():
            yield from unpack(">8Q", blake2b(f"{purpose} {name} {block}".encode(), key=self._key).digest())
