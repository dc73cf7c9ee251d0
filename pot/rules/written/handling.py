"""The few ways in which a world's pieces change.

A piece is known by where it lies, so names must follow theirs: `held` is the slots of the names that do.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from operator import itemgetter

from pot.rules.written.kinds import BACKED, BOUND, KIND, OWNER_AT, SHOWN, rank
from pot.rules.written.limits import MAX_PIECES
from pot.rules.written.places import Places
from pot.rules.written.setting import Setting
from pot.rules.written.terms import Term
from pot.rules.written.world import (
    FULL,
    HEIGHT,
    HEIGHT_BITS,
    MADE,
    ME,
    OWNED,
    SERIAL,
    SETTING,
    WATCH,
    Run,
    Stopped,
    World,
    contents,
    luck,
    spend,
    token_of,
    top,
)

Held = tuple[int, ...]
_Stacks = dict[int, list[tuple[int, int]]]
"""For each place that changes, its tokens, each after the piece that it was."""
_CHANGING = BOUND | BACKED | SHOWN
"""A piece that has only the first lands as it left."""
_SHORT = 64
"""A stack that is copied in no time."""


def lay(w: World, places: Places, place: int, stack: tuple[int, ...]) -> None:
    """Writes a stack, and keeps the sets of points true."""
    old, w[place] = w[place], stack
    if place in places.cells:
        bit = 1 << place
        if old:
            w[OWNED + (old[-1] >> OWNER_AT & 15)] ^= bit
            w[FULL] ^= bit
        if stack:
            w[OWNED + (stack[-1] >> OWNER_AT & 15)] ^= bit
            w[FULL] ^= bit


def shift(w: World, piece: int, place: int, held: Held = ()) -> None:
    """As `carry`, for one piece, and quicker. It is most of what many games do."""
    places, source, height = w[SETTING].places, piece >> HEIGHT_BITS, piece & HEIGHT
    stack = w[source]
    if (
        w[WATCH]
        or source == place
        or source not in places.plain
        or place not in places.plain
        or len(stack) + len(w[place]) > _SHORT
    ):
        carry(w, [piece], [place], held)
    else:
        if held:
            moved = {above: above - 1 for above in range(piece + 1, piece - height + len(stack))}
            _follow(w, held, moved | {piece: (place << HEIGHT_BITS) + len(w[place])})
        if (token := stack[height]) & _CHANGING != BOUND:
            token = places.landed(token, source, place)
        lay(w, places, source, stack[:height] + stack[height + 1 :])
        lay(w, places, place, w[place] + (token,))


def placing(setting: Setting, source: Term, target: Term) -> Run:
    """As `shift`, for a top piece. It is quickest from a tray to a free point."""
    cells, trays, owned = setting.places.cells, setting.places.trays, setting.owned
    starts, find, slot, aim = source.by_seat, source.run, target.slot, target.run

    def run(w: World) -> None:
        start = starts[w[ME]] if starts else find(w)
        end = w[slot] if slot else aim(w)
        if start in trays and end in cells and not (w[end] or w[WATCH]):
            stack = w[start]
            if 0 < len(stack) <= _SHORT and (token := stack[-1]) in owned:
                w[start], w[end], bit = stack[:-1], (token,), 1 << end
                w[FULL] |= bit
                w[owned[token]] |= bit
                return
        shift(w, top(w, start), end)

    return run


def alter(w: World, verb: str, piece: int, held: Held, how: Callable[[World, int], int]) -> None:
    """As `change`, for one piece, and quicker."""
    places, place, height = w[SETTING].places, piece >> HEIGHT_BITS, piece & HEIGHT
    stack = w[place]
    if w[WATCH] or place not in places.plain or len(stack) > _SHORT:
        change(w, verb, [piece], held, partial(how, w))
    else:
        lay(w, places, place, (*stack[:height], how(w, stack[height]), *stack[height + 1 :]))


def carry(
    w: World,
    pieces: Iterable[int],
    targets: Sequence[int],
    held: Held,
    down: bool = False,
    under: bool = False,
) -> None:
    """Each piece goes to the first of the targets that then holds least."""
    setting: Setting = w[SETTING]
    places, moving = setting.places, dict.fromkeys(filter(None, pieces))
    if not moving:
        return
    if not (targets and all(targets)):
        raise Stopped("moves a piece to nowhere")
    _check_shown(w, targets)
    spend(w, 12 + len(moving) * (3 + len(targets)))
    if watch := w[WATCH]:
        watch.before(w, "move", [*moving], targets[0])
    stacks = _opened(w, {*targets, *(piece >> HEIGHT_BITS for piece in moving)} - places.supplies)
    stacks = {place: [each for each in stack if each[0] not in moving] for place, stack in stacks.items()}
    tokens, gone = [], {}
    for piece in moving:
        source, place = piece >> HEIGHT_BITS, min(targets, key=lambda place: len(stacks.get(place, ())))
        token = _made(w, token_of(w, piece)) if source in places.supplies else token_of(w, piece)
        tokens.append(token := places.landed(token, source, place, down))
        if place not in places.supplies:
            stacks[place].insert(0 if under or place in places.queues else len(stacks[place]), (piece, token))
        elif (token ^ w[place][0]) & KIND:
            raise Stopped("puts a piece in a supply of another kind")
        else:
            w[MADE] -= 1
            gone[piece] = place << HEIGHT_BITS
    moved = _restack(w, stacks, held, gone)
    if watch:
        watch.after(w, "move", [moved[piece] for piece in moving], tokens)


def change(w: World, verb: str, pieces: Iterable[int], held: Held, how: Callable[[int], int]) -> None:
    """`how` makes each one's new token. A supply's stock never changes."""
    supplies = w[SETTING].places.supplies
    chosen = dict.fromkeys(piece for piece in pieces if piece and piece >> HEIGHT_BITS not in supplies)
    if not chosen:
        return
    spend(w, 12 + 3 * len(chosen))
    stacks = _opened(w, {piece >> HEIGHT_BITS for piece in chosen})
    _check_shown(w, stacks)
    if watch := w[WATCH]:
        watch.before(w, verb, [*chosen], 0)
    tokens = [how(token_of(w, piece)) for piece in chosen]
    for piece, token in zip(chosen, tokens, strict=True):
        stacks[piece >> HEIGHT_BITS][piece & HEIGHT] = piece, token
    moved = _restack(w, stacks, held, {})
    if watch:
        watch.after(w, verb, [moved[piece] for piece in chosen], tokens)


def shuffle(w: World, place: int, held: Held) -> None:
    """From a sorted stack, so that one who foresaw the luck could still not stack the deck."""
    places = w[SETTING].places
    if not place or place in places.unordered or place in places.supplies or not w[place]:
        return
    if watch := w[WATCH]:
        watch.before(w, "shuffle", contents(w, place), place)
    stack = sorted(
        ((piece, token & ~SHOWN) for piece, token in _opened(w, [place])[place]), key=itemgetter(1)
    )
    for last in range(len(stack) - 1, 0, -1):
        other = luck(w, last + 1)
        stack[last], stack[other] = stack[other], stack[last]
    _restack(w, {place: stack}, held, {})
    if watch:
        watch.after(w, "shuffle", contents(w, place), list(w[place]))


def draw(w: World, count: int, source: int, targets: Sequence[int], held: Held, down: bool = False) -> bool:
    """Whether there were enough, after any refill. A hand and a bag give theirs at random."""
    places: Places = w[SETTING].places
    container = places.containers.get(source)
    while count > 0 and source:
        spend(w, 1)
        if not w[source] and container and container.refill:
            carry(w, contents(w, places.numbers[container.refill]), [source], held, down=True)
            shuffle(w, source, held)
        if not (size := len(w[source])):
            break
        heights = [luck(w, size)] if source in places.unordered else range(size - 1, -1, -1)[:count]
        carry(w, [(source << HEIGHT_BITS) + height for height in heights], targets, held, down)
        count -= len(heights)
    return count <= 0


def _check_shown(w: World, touched: Iterable[int]) -> None:
    if not w[SERIAL] and w[SETTING].places.table in touched:
        raise Stopped(
            "needs a piece to lie on a grid, in a container or in a hand, and not loose on the table"
        )


def _made(w: World, stock: int) -> int:
    w[MADE] += 1
    if w[MADE] > MAX_PIECES // 2:
        raise Stopped(f"takes more than {MAX_PIECES // 2:,} pieces from supplies")
    if tag := w[SERIAL]:
        w[SERIAL] += 1
        stock |= tag << w[SETTING].kinds.tag_at
    return stock


def _opened(w: World, touched: Iterable[int]) -> _Stacks:
    stacks = {place: list(enumerate(w[place], place << HEIGHT_BITS)) for place in touched}
    spend(w, 3 * len(stacks) + sum(map(len, stacks.values())) // 2)
    return stacks


def _restack(w: World, stacks: _Stacks, held: Held, moved: dict[int, int]) -> dict[int, int]:
    """Gives what each piece of these stacks has become."""
    places = w[SETTING].places
    for place, stack in stacks.items():
        if place in places.unordered:
            stack.sort(key=lambda each: rank(each[1]))
        lay(w, places, place, tuple([token for _, token in stack]))
        moved |= {was: now for now, (was, _) in enumerate(stack, place << HEIGHT_BITS)}
    _follow(w, held, moved)
    return moved


def _follow(w: World, held: Held, moved: dict[int, int]) -> None:
    spend(w, len(held) // 4)
    for slot in held:
        if isinstance(value := w[slot], int):
            w[slot] = moved.get(value, value)
        else:
            spend(w, 1 + len(value) // 4)
            w[slot] = list(map(moved.get, value, value))
