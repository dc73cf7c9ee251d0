"""What in a revised game is what in the earlier one. It goes by the two games alone, so it is no secret."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Set

from pot.model.game import Game, Kind, Start
from pot.model.state import MAX_NAMED, Event, Verb

# Copies that start alike are paired first. Else one more card in each seat's deck would shift all the rest.
_LIKENESSES: tuple[Callable[[Start], Hashable], ...] = (
    lambda start: (start.place, start.x, start.y),
    lambda start: start.place,
    lambda start: None,
)


class Matching:
    """Each mapping leads from the old game to the new, and lacks what is gone."""

    def __init__(self, old: Game, new: Game, files: Set[str] = frozenset()) -> None:
        """`files` are the pictures whose content changed."""
        self.old, self.new = old, new
        numbers = {kind.key: number for number, kind in enumerate(new.kinds)}
        self.kinds = {was: numbers[kind.key] for was, kind in enumerate(old.kinds) if kind.key in numbers}
        self.numbers = self._pair_copies()
        """Of the pieces that the set-up has."""
        self.places = {name: name for name in new.areas} | self._pair_containers()
        self.supplied = _supplied(new)
        self.events = self._tell(files)

    def side(self, kind: int, side: int) -> int:
        """The side that stands for one of an old kind: its back, its namesake, or else the same by number."""
        was, now = self.old.kinds[kind], self.new.kinds[self.kinds[kind]]
        if side == was.back:
            return now.back or 0
        fronts = [each for each in range(len(now.faces)) if each != now.back]
        name = self.old.faces[was.faces[side]].name
        namesakes = [each for each in fronts if self.new.faces[now.faces[each]].name == name]
        choices = namesakes or fronts or [0]
        return side if side in choices else choices[0]

    def _pair_copies(self) -> dict[int, int]:
        pairs: dict[int, int] = {}
        for likeness in _LIKENESSES:
            taken = set(pairs.values())
            free: defaultdict[Hashable, deque[int]] = defaultdict(deque)
            for number, start in enumerate(self.new.starts):
                if number not in taken:
                    free[start.kind, likeness(start)].append(number)
            for number, start in enumerate(self.old.starts if free else ()):
                if number not in pairs and (alike := free.get((self.kinds.get(start.kind), likeness(start)))):
                    pairs[number] = alike.popleft()
        return pairs

    def _pair_containers(self) -> dict[str, str]:
        """A new container is an old one under another key if it has its spot, or all that started in it."""
        old, new = self.old, self.new
        holding = {name: each for name, each in new.containers.items() if each.supply is None}
        pairs = {name: name for name in old.containers if name in holding}
        fresh = [each for name, each in holding.items() if name not in old.containers]
        heirs = defaultdict(set)
        for was, now in self.numbers.items() if fresh else ():
            heirs[old.starts[was].place].add(new.starts[now].place)
        for name, gone in old.containers.items():
            for each in fresh if name not in new.containers else ():
                if each.area == gone.area and (
                    (each.x, each.y) == (gone.x, gone.y) or heirs[name] == {each.name}
                ):
                    pairs[name] = each.name
                    fresh.remove(each)
                    break
        return pairs

    def _tell(self, files: Set[str]) -> list[Event]:
        old, new, kept = self.old, self.new, set(self.numbers.values())

        def differs(was: Kind, now: Kind) -> bool:
            faces = [new.faces[face] for face in now.faces]
            return (
                (was.name, was.fields) != (now.name, now.fields)
                or faces != [old.faces[face] for face in was.faces]
                or any(files and not files.isdisjoint(face.files) for face in faces)
            )

        changed = [
            new.kinds[now].name for was, now in self.kinds.items() if differs(old.kinds[was], new.kinds[now])
        ]
        added = [new.kinds[each.kind].name for number, each in enumerate(new.starts) if number not in kept]
        removed = [
            old.kinds[each.kind].name for number, each in enumerate(old.starts) if number not in self.numbers
        ]
        # With no count, since how many were drawn from a supply may be a secret.
        ended = [
            old.kinds[kind].name
            for kind in sorted(_supplied(old))
            if self.kinds.get(kind) not in self.supplied
        ]
        emptied = [
            each.label
            for name, each in old.containers.items()
            if name not in self.places and each.supply is None
        ]
        rest = _line("add", added), _line("remove", removed), _line("unstock", ended), _line("clear", emptied)
        return [_line("revise", dict.fromkeys(changed)), *(line for line in rest if line.count)]


def _supplied(game: Game) -> set[int]:
    return {each.supply for each in game.containers.values() if each.supply is not None}


def _line(verb: Verb, names: Iterable[str]) -> Event:
    every = tuple(names)
    return Event(verb, 0, len(every), names=every if len(every) <= MAX_NAMED else ())
