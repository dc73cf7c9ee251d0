"""House rules. They judge the pieces that a request would move, whatever the request is called."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pot.model.draft import Refuse
from pot.model.requests import Request
from pot.model.sight import stock
from pot.model.state import Changes, Piece
from pot.rules.written.expressions import blank
from pot.rules.written.handling import lay
from pot.rules.written.kinds import DOWN, KIND
from pot.rules.written.limits import MAX_TEXT
from pot.rules.written.names import anywhere
from pot.rules.written.outline import typed
from pot.rules.written.parsing import Sentence
from pot.rules.written.scope import Scope
from pot.rules.written.survey import Survey
from pot.rules.written.vocabulary import statement
from pot.rules.written.world import HEIGHT, HEIGHT_BITS, ME, Stopped, World, acting, spend, token_of

_WHEN = "[if {condition:yes/no}] [unless {exception:yes/no}] [, saying {text:message}]"


class HouseRule(NamedTuple):
    sentence: Sentence
    covers: Callable[[World, int, int], bool]
    """Whether it is about pieces that go from the one place to the other."""
    objection: Callable[[World, int, int], str]
    """To this piece's going to that place. Empty if it has none."""


class _Trip(NamedTuple):
    piece: Piece
    source: int
    target: int
    down: bool


@statement(
    f"forbid moving [a] {{name:name}} [from {{sources:places}}] [to {{targets:places}}] {_WHEN}",
    "A house rule for a free table. The piece is going from `origin` to `target`.",
    "rule",
)
@statement(
    f"forbid drawing [a {{name:name}}] [from {{sources:places}}] {_WHEN}",
    "A house rule on whatever comes into a hand. It is judged as the seat whose hand that is.",
    "rule",
)
def forbid(scope: Scope, sentence: Sentence) -> HouseRule:
    book, blanks, drawing = scope.book, sentence.blanks, "drawing" in sentence.words
    setting, weight, places = book.setting, book.weight, book.setting.places
    scope = scope.inner(audience="me", lucky=False)
    sources, targets = (
        blank(scope, sentence, end).run if end in blanks else None for end in ("sources", "targets")
    )
    token = blanks["name"].token if "name" in blanks else sentence.token._replace(word="card")
    family = setting.groups.get(f"{token.word}s") or setting.groups.get(token.word)
    kinds = frozenset(family) if family and "name" in blanks else None
    it = scope.declare(token, token.word, "piece", anywhere(setting))
    origin, goal = (scope.declare(token, name, "place", anywhere(setting)) for name in ("origin", "target"))
    condition, exception, text = (
        blank(scope, sentence, name).run if name in blanks else None
        for name in ("condition", "exception", "text")
    )
    weight, plain = book.weight - weight, f"A house rule forbids {typed(sentence.tokens[1:])}."[:MAX_TEXT]

    def judge(w: World, target: int) -> int:
        return places.keepers[target] if drawing else w[ME]

    def covers(w: World, source: int, target: int) -> bool:
        if drawing and places.keepers.get(target) in (None, places.keepers.get(source)):
            return False
        ends = (sources, source), (targets, target)
        return all(not among or place in acting(w, judge(w, target), among) for among, place in ends)

    def complaint(w: World) -> str:
        if (condition and not condition(w)) or (exception and exception(w)):
            return ""
        return (text and text(w)) or plain

    def objection(w: World, piece: int, target: int) -> str:
        spend(w, weight)
        if kinds and token_of(w, piece) & KIND not in kinds:
            return ""
        w[it], w[origin], w[goal] = piece, piece >> HEIGHT_BITS, target
        return str(acting(w, judge(w, target), complaint))

    return HouseRule(sentence, covers, objection)


def judge(
    rules: Sequence[HouseRule], survey: Survey, request: Request, changes: Changes, lucky: bool
) -> None:
    """As if the pieces went one by one. Raises Refuse, or Stopped."""
    w, trips = survey.world, [*_trips(survey, request, changes)]
    if lucky:
        # To refuse one piece and not another would foretell the next stroke of luck.
        survey.blind |= {trip.source for trip in trips}
        trips.sort(key=lambda trip: trip[1:3])
    rule = rules[0]
    try:
        about: dict[tuple[int, int], list[HouseRule]] = {trip[1:3]: [] for trip in trips}
        for rule in rules:
            for way, found in about.items():
                found += [rule] * rule.covers(w, *way)
        rows: dict[int, list[int]] = {}
        for left, trip in enumerate(trips if any(about.values()) else (), 1 - len(trips)):
            height = _height(survey, trip, rows, len(trips) == 1)
            for rule in about[trip[1:3]]:
                if why := rule.objection(w, (trip.source << HEIGHT_BITS) + height, trip.target):
                    raise Refuse(why)
            if left:
                _shift(survey, trip, height)
    except Stopped as fault:
        raise fault.within(rule.sentence) from None


def _trips(survey: Survey, request: Request, changes: Changes) -> Iterator[_Trip]:
    """In the order in which they land. A refill is the table's own doing, and is not among them."""
    table, game, numbers = survey.table, survey.table.game, survey.setting.places.numbers
    moved = {after.number: after for _, after in changes.pieces if after}
    piles = {pile.name: pile for _, pile in changes.piles if pile}
    riding = (each for name in piles for each in table.stacks.get(name, ()) if game.grids)
    pairs = [*changes.pieces, *((each, each) for each in riding if each.number not in moved)]
    drawn_from = game.containers.get(getattr(request, "source", ""))
    put_in = getattr(request, "into", None) or getattr(request, "to", None)

    def landing(pair: tuple[Piece | None, Piece | None]) -> tuple[float, ...]:
        after = pair[1]
        return (numbers.get(after.place, 0), after.z) if after else (0, pair[0].handle if pair[0] else 0)

    for before, after in sorted(pairs, key=landing):
        if drawn_from and not before and drawn_from.supply is not None:
            before = stock(game, drawn_from)
        if not before or game.kinds[before.kind].board:
            continue
        source = survey.place_of(before)
        target = survey.place_of(after, moved, piles) if after else numbers[str(put_in)]
        if drawn_from and before.place == drawn_from.refill:
            if target == numbers[drawn_from.name]:
                continue
            source = numbers[drawn_from.name]
            if source not in survey.blind:
                survey.blind.add(source)
                survey[source] = [*survey[source]]
            survey[source].append(survey.token(before, source, False))
            if len(survey[source]) > HEIGHT:
                raise Stopped(f"looks at a place with more than {HEIGHT:,} pieces")
        if source != target:
            yield _Trip(before, source, target, bool(after and after.side == game.kinds[after.kind].back))


def _height(survey: Survey, trip: _Trip, rows: dict[int, list[int]], alone: bool) -> int:
    """`rows` has the numbers of the pieces that are still in the places which some have left."""
    if trip.source in survey.setting.places.supplies or trip.source in survey.blind:
        return len(survey[trip.source]) - 1
    if alone and trip.source == survey.setting.places.table:
        survey.single_out(trip.piece)
        return 0
    if trip.source not in rows:
        row = survey.row(trip.source)
        if alone and row[-1].number == trip.piece.number:
            return len(row) - 1
        rows[trip.source] = [piece.number for piece in row]
    del rows[trip.source][height := rows[trip.source].index(trip.piece.number)]
    return height


def _shift(survey: Survey, trip: _Trip, height: int) -> None:
    """What was hidden stays so, as the request may yet be refused."""
    w, places = survey.world, survey.setting.places
    if trip.source in places.cells or trip.target in places.cells:
        survey.count_points()
    stack = [*w[trip.source]]
    spend(w, 2 + (len(stack) + len(w[trip.target])) // 64)
    token = stack.pop(height)
    if trip.source not in places.supplies:
        lay(w, places, trip.source, tuple(stack))
    if trip.target not in places.supplies:
        down = trip.down and trip.target not in places.containers
        lay(w, places, trip.target, (*w[trip.target], places.landed(token & ~DOWN, 0, trip.target, down)))
