"""The names, functions and properties that every game has."""

from collections.abc import Callable, Sequence
from typing import Any

from pot.rules.written.kinds import DOWN, KIND, OWNER_AT, Kinds
from pot.rules.written.places import DIRECTIONS, rotated
from pot.rules.written.terms import pieces_in, seat_numbered
from pot.rules.written.vocabulary import function, word
from pot.rules.written.world import (
    FUEL,
    FULL,
    HEIGHT,
    HEIGHT_BITS,
    ME,
    OUT,
    OWNED,
    PHASE,
    RESULT,
    SETTING,
    SHEET,
    TURN,
    World,
    bounded,
    contents,
    luck,
    members,
    spend,
    token_of,
    top,
)


def playing(w: World) -> list[int]:
    return [seat for seat in w[SETTING].seats if not w[OUT] >> seat & 1]


# Seats and the game.

word("me -> seat", "The seat that is acting.", lambda w: w[ME])
word("player -> seat", "The seat whose turn it is.", lambda w: w[TURN])
for _name in "next", "opponent":
    word(f"{_name} -> seat", "The seat that plays after me.", lambda w: w[SETTING].following(w, w[ME]))
word("previous -> seat", "The seat that plays before me.", lambda w: w[SETTING].following(w, w[ME], -1))
word("seats -> seats", "Every seat, from the first.", lambda w: w[SETTING].seats)
word("playing -> seats", "The seats that have not been knocked out.", playing)
word("others -> seats", "Those but me.", lambda w: [seat for seat in playing(w) if seat != w[ME]])
word("players -> number", "How many seats there are.", lambda w: w[SETTING].players)
word("seat(number) -> seat", "The seat with that number.", seat_numbered)
word("number(seat) -> number", "A seat's number, from 1.", lambda w, seat: seat)
word("turns -> number", "How many turns I have begun.", lambda w: w[w[SETTING].turns + w[ME]])
word("phase -> text", "The title of the present phase.", lambda w: w[SETTING].phases[w[PHASE]])
word("over -> yes/no", "Whether the game has ended.", lambda w: w[RESULT])
word("can(text) -> yes/no", "Whether I have a way to make the move with that title, which stands further up.")
for _name, _type in {"nobody": "seat", "nowhere": "place", "nothing": "piece"}.items():
    word(f"{_name} -> {_type}", f"No {_type}.", lambda w: 0)
word("yes -> yes/no", "Also `true`.", lambda w: 1)
word("no -> yes/no", "Also `false`.", lambda w: 0)


@function("total -> number", "The sum of my points on the score sheet.")
def _total(w: World) -> int:
    width = w[SETTING].players + 1
    spend(w, len(w[SHEET]) // 16)
    return bounded(sum(w[SHEET][w[ME] :: width])) if w[ME] else 0


@function("winners -> seats", "Once the game is over, the seats with the best score, unless all have tied.")
def _winners(w: World) -> list[int]:
    scores = w[RESULT][1:]
    best = [seat for seat, score in enumerate(scores, 1) if score == max(scores)]
    return best if len(best) < len(scores) or scores == (1,) else []


# Numbers and lists.

word(
    "count(points) -> number",
    "How many there are. Of a place, how many pieces.",
    lambda w, points: points.bit_count(),
)
word("count(place) -> number", "", lambda w, place: len(w[place]) if place else 0)
word("count(list) -> number", "", lambda w, items: len(items))
word("sum(numbers) -> number", "All added up.", lambda w, numbers: bounded(sum(numbers)))
word("min(numbers) -> number", "The least, or 0 of none.", lambda w, numbers: min(numbers, default=0))
word("max(numbers) -> number", "The greatest, or 0 of none.", lambda w, numbers: max(numbers, default=0))
word("abs(number) -> number", "Without its minus sign.", lambda w, number: abs(number))
word("any(list) -> yes/no", "Whether some answer is yes.", lambda w, items: any(items))
word("all(list) -> yes/no", "Whether every answer is yes.", lambda w, items: all(items))
word(
    "highest(numbers) -> item", "As in `highest(card.cost for card in hand)`: the first card that costs most."
)
word("lowest(numbers) -> item", "Likewise, the first with the least.")
word("first(list) -> item", "The first of a list.", lambda w, items: items[0] if items else 0)
word("last(list) -> item", "The last of a list.", lambda w, items: items[-1] if items else 0)
word(
    "random(list) -> item",
    "One at random.",
    lambda w, items: items[luck(w, len(items))] if items else 0,
    "luck",
)
word("distinct(list) -> list", "The list without repeats.", lambda w, items: [*dict.fromkeys(items)])


@function("position(item, list) -> number", "Where it comes in the list, from 1; or 0.")
def _position(w: World, item: Any, items: Sequence[Any]) -> int:
    return items.index(item) + 1 if item in items else 0


@function("after(item, list) -> item", "The next in the list, and after the last the first again.")
def _after(w: World, item: Any, items: Sequence[Any]) -> Any:
    return items[_position(w, item, items) % len(items)] if items else 0


# Pieces.


def _owner(w: World, piece: int) -> int:
    owner: int = w[piece >> HEIGHT_BITS][piece & HEIGHT] >> OWNER_AT & 15
    return owner


def _is_mine(w: World, piece: int) -> bool:
    return 0 != _owner(w, piece) == w[ME]


def _is_theirs(w: World, piece: int) -> bool:
    return 0 != _owner(w, piece) != w[ME]


def _those(test: Callable[[World, int], object]) -> Callable[[World, Sequence[int]], list[int]]:
    return lambda w, items: [each for each in items if test(w, each)]


def _of_token(read: Callable[[Any, int], Any]) -> Callable[[World, int], Any]:
    return lambda w, piece: read(w[SETTING].kinds, w[piece >> HEIGHT_BITS][piece & HEIGHT])


word("everything -> pieces", "Every piece, but for boards and supplies.", lambda w: in_play(w), "anywhere")
word(
    "pieces(pieces) -> pieces",
    "The pieces in a place, or in several, from the bottom up.",
    lambda w, pieces: pieces,
)
word("top(place) -> piece", "The top piece there, or nothing.", top, "top")
word("piece(place) -> piece", "The top piece there, or nothing.", top, "top")
word("bottom(place) -> piece", "The bottom piece there.", lambda w, place: (contents(w, place) or [0])[0])
word("place(place) -> place", "Where a piece lies.", lambda w, place: place)
word(
    "name(piece) -> text",
    "What it is called.",
    _of_token(lambda kinds, token: kinds.all[token & KIND].name),
    "reads",
)
word("name(seat) -> text", "", lambda w, seat: w[SETTING].spoken(w, "seat", seat, 0))
word("name(place) -> text", "", lambda w, place: w[SETTING].places.label(place))
word(
    "key(piece) -> text",
    "Its kind's key.",
    _of_token(lambda kinds, token: kinds.all[token & KIND].key),
    "reads",
)
word(
    "face(piece) -> text",
    "The name of the face that it is turned to.",
    _of_token(Kinds.face),
    "reads",
)
_HONOURS = {"j jack under": 11, "q queen over": 12, "k king": 13, "a ace": 14}
_HEIGHTS = {str(rank): rank for rank in range(1, 15)} | {
    name: height for names, height in _HONOURS.items() for name in names.split()
}
word(
    "height(text) -> number",
    "A rank as a number, as in `height(card.rank)`: a jack is 11, an ace 14, and a joker 0.",
    lambda w, rank: _HEIGHTS.get(rank.lower(), 0),
)
word("height(number) -> number", "", lambda w, rank: rank)
word("pips(piece) -> number", "The number that a die shows.", _of_token(Kinds.pips), "reads")
word(
    "face_up(piece) -> yes/no",
    "Whether it does not lie face down.",
    lambda w, p: p and not token_of(w, p) & DOWN,
)
word("owner(piece) -> seat", "Whose it is.", _owner, "owners")
word("is mine(piece) -> yes/no", "As in `square is mine`.", _is_mine, "owners")
word("is theirs(piece) -> yes/no", "Whether it is another seat's.", _is_theirs, "owners")
word(
    "is empty(place) -> yes/no",
    "Whether it holds nothing. Nowhere is not empty.",
    lambda w, place: not w[place],
)
word("is empty(points) -> yes/no", "", lambda w, points: not points & w[FULL])
word("is empty(places) -> yes/no", "", lambda w, places: not any(w[place] for place in places))
word("is empty(list) -> yes/no", "", lambda w, items: not items)
word("is empty(text) -> yes/no", "", lambda w, text: not text)
word(
    "mine(pieces) -> pieces",
    "The pieces that are mine, or the places whose top piece is.",
    _those(_is_mine),
    "owners",
)
word("mine(points) -> points", "", lambda w, points: points & w[OWNED + w[ME]])
word("mine(places) -> places", "", _those(lambda w, place: _is_mine(w, top(w, place))), "owners")
word("theirs(pieces) -> pieces", "Likewise, those of the other seats.", _those(_is_theirs), "owners")
word("theirs(points) -> points", "", lambda w, points: points & w[FULL] & ~(w[OWNED] | w[OWNED + w[ME]]))
word("theirs(places) -> places", "", _those(lambda w, place: _is_theirs(w, top(w, place))), "owners")
word(
    "empty(places) -> places",
    "The places that hold nothing.",
    lambda w, places: [place for place in places if not w[place]],
)
word("empty(points) -> points", "", lambda w, points: points & ~w[FULL])
word(
    "seen(pieces) -> pieces",
    "Those that I can see.",
    _those(lambda w, p: w[SETTING].sight.sees(w, p, w[ME])),
    "seen",
)


def in_play(w: World) -> list[int]:
    places = w[SETTING].places
    spend(w, len(places.all) // 2)
    return pieces_in(w, [place for place in places.all if place not in places.supplies])


# Grids.


def _step(w: World, place: int, direction: int) -> Any:
    return w[SETTING].places.steps[direction].get(place, 0)


def _steps(w: World, place: int, direction: int, times: int) -> int:
    steps = w[SETTING].places.steps[direction]
    while place and times > 0:
        place = steps.get(place, 0)
        times -= 1
        spend(w, 1)
    return place


def _ray(w: World, place: int, direction: int, within: int = -1) -> list[int]:
    steps, found = w[SETTING].places.steps[direction], []
    while (place := steps.get(place, 0)) and within >> place & 1:
        found.append(place)
    spend(w, 2 * len(found))
    return found


def _direction(name: str, direction: int, relative: bool) -> None:
    """It is a name, and also the property of a point that gives the next one that way."""

    def meant(w: World) -> int:
        return rotated(direction, w[SETTING].game.seats[w[ME] - 1].angle) if relative else direction

    def beyond(w: World, place: int) -> Any:
        return w[SETTING].places.steps[meant(w) if relative else direction].get(place, 0)

    word(
        f"{name} -> direction", f"A direction, as {'I see' if relative else 'seat 1 sees'} the table.", meant
    )
    word(f"{name}(place) -> place", "The next point that way, or nowhere.", beyond, "near")


_RELATIVE = "forward forward_right rightward backward_right backward backward_left leftward forward_left"
for _names, _relative in (DIRECTIONS[1:], False), (_RELATIVE.split(), True):
    for _number, _name in enumerate(_names, 1):
        _direction(_name, _number, _relative)
word("directions -> directions", "All eight.", lambda w: range(1, 9))
word("orthogonals -> directions", "Up, right, down and left.", lambda w: (1, 3, 5, 7))
word("diagonals -> directions", "The other four.", lambda w: (2, 4, 6, 8))
word(
    "step(place, direction) -> place",
    "The point that is one step away, or so many; or nowhere.",
    _step,
    "near",
)
word("step(place, direction, number) -> place", "", _steps, "near")
word(
    "ray(place, direction) -> places",
    "The points beyond, in order, for as long as they are among any given.",
    _ray,
    "near",
)
word("ray(place, direction, points) -> places", "", _ray, "near")
word(
    "column(place) -> number",
    "From 1, at the left.",
    lambda w, at: w[SETTING].places.cells.get(at, (0, 0))[0],
)
word(
    "row(place) -> number",
    "From 1, at the near edge.",
    lambda w, at: w[SETTING].places.cells.get(at, (0, 0))[1],
)


@function("between(place, place) -> places", "The points between two that are in a straight line.", "near")
def _between(w: World, start: int, end: int) -> list[int]:
    rays = (_ray(w, start, direction) for direction in range(1, 9))
    return next((ray[: ray.index(end)] for ray in rays if end in ray), [])


@function("neighbours(points) -> points", "The points that share an edge with any of these.", "near")
def _neighbours(w: World, points: int) -> int:
    sides, found = w[SETTING].places.sides, 0
    for point in members(w, points):
        found |= sides[point]
    return found


@function("around(points) -> points", "Those that share an edge or a corner.", "near")
def _around(w: World, points: int) -> int:
    axes, found = w[SETTING].places.axes, 0
    spend(w, len(axes) * (1 + (points.bit_length() >> 10)))
    for grid, shifts in axes:
        if within := points & grid:
            spend(w, 8 + within.bit_count())
            for shift in shifts:
                found |= (within << shift | within >> shift) & grid
    return found


@function(
    "connected(points, points) -> points", "The first, and all of the second that join them by edges.", "near"
)
def _connected(w: World, found: int, within: int) -> int:
    edge = found
    while edge := _neighbours(w, edge) & within & ~found:
        found |= edge
    return found


@function(
    "line(points, number) -> yes/no", "Whether so many of them are next to each other in a straight line."
)
def _line(w: World, points: int, length: int) -> bool:
    if points.bit_count() < length:
        return False
    if length < 2:
        return True
    leap = 2 if length > 3 else length - 2
    for grid, shifts in w[SETTING].places.axes:
        w[FUEL] -= length
        if w[FUEL] < 0:  # Searches save the call.
            spend(w, 0)
        within = points & grid
        for shift in shifts:
            pairs = within & within >> shift
            if pairs and (ends := pairs & pairs >> shift * leap):  # Those that begin a line of up to four.
                for _ in range(length - 4):
                    ends &= ends >> shift
                if ends:
                    return True
    return False
