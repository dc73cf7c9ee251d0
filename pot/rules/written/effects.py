"""The statements that handle pieces. Each tells `sight` where it may take them, and which way up."""

from collections.abc import Callable, Sequence
from functools import partial

from pot.rules.written import handling
from pot.rules.written.expressions import blank, spoken, term
from pot.rules.written.flaws import Mistake
from pot.rules.written.kinds import BACKED, DOWN, KIND, MARKS_AT, SHOWN, SHOWN_AT, SIDE_AT
from pot.rules.written.operators import fitted
from pot.rules.written.parsing import Sentence
from pot.rules.written.phrases import Node
from pot.rules.written.scope import Scope
from pot.rules.written.sight import mask_of, spread
from pot.rules.written.terms import ONE, Term, metered
from pot.rules.written.vocabulary import statement
from pot.rules.written.world import HEIGHT_BITS, Run, Stopped, World, luck, spend, token_of

How = Callable[[World, int], int]
"""Makes a piece's new token."""


def package_setup(scope: Scope) -> Run:
    """The shuffles and deals of the package's own `setup`, for a world that holds the starting pieces."""
    setting = scope.book.setting
    places, sight = setting.places, setting.sight
    for place, container in places.containers.items():
        if container.refill:
            sight.flows.add((1 << places.numbers[container.refill], 1 << place))
            sight.named |= 1 << place
            sight.down |= 1 << place
            sight.shuffled |= 1 << place
    steps: list[Run] = []
    for step in setting.game.setup:
        source, down = places.numbers[step.source], step.facing == "down"
        if step.action == "shuffle":
            sight.shuffled |= 1 << source
            steps.append(partial(handling.shuffle, place=source, held=()))
            continue
        spots = [f"{step.grid.name}/{point}" for point in step.grid.points] if step.grid else step.places
        targets = [places.numbers[spot] for spot in spots]
        count = step.count if step.grid else step.count * len(targets)
        sight.flows.add((1 << source, mask_of(targets)))
        sight.named |= mask_of(targets)
        sight.down |= mask_of(targets) * down
        steps.append(partial(_deal_round, count=count, source=source, targets=targets, held=(), down=down))
    return (lambda w: [step(w) for step in steps]) if steps else lambda w: None


def changing(scope: Scope, sentence: Sentence, verb: str, pieces: Term, how: How) -> Run:
    held = scope.held
    if pieces.type == "piece":
        one = pieces.run
        return lambda w: handling.alter(w, verb, one(w), held, how)
    many = metered(fitted(pieces, "pieces", sentence.token))
    return lambda w: handling.change(w, verb, many(w), held, partial(how, w))


@statement(
    "move {pieces:pieces} to [the bottom of] {place:place} [face down]",
    "Puts them there, face up unless the place has its own rule. Several places share them out.",
)
@statement("gather {pieces:pieces} into {place:place} [face down]", "The same as `move`.")
def _carry(scope: Scope, sentence: Sentence) -> Run:
    pieces, target = _pieces(scope, sentence), _places(scope, sentence, "place")
    down, under, held = "down" in sentence.words, "bottom" in sentence.words, scope.held
    _record(scope, pieces, target, down)
    if (pieces.type, target.type, down, under) == ("piece", "place", False, False):
        if pieces.beneath and not held:
            return handling.placing(scope.book.setting, pieces.beneath, target)
        piece, place, shift = pieces.run, target.run, handling.shift
        return lambda w: shift(w, piece(w), place(w), held)
    moving, targets = metered(fitted(pieces, "pieces", sentence.token)), _listed(target)
    return lambda w: handling.carry(w, moving(w), targets(w), held, down, under)


@statement(
    "draw {count:number} from {source:place} [to {place:place}] [face down]",
    "Takes so many from the top into my hand, or as many as there are. A hand or a bag gives them at random.",
)
def _draw(scope: Scope, sentence: Sentence) -> Run:
    count, source = blank(scope, sentence, "count").run, blank(scope, sentence, "source")
    if "place" in sentence.blanks:
        target = _places(scope, sentence, "place")
    else:
        target = term(scope.inner(names={}), Node("name", sentence.token._replace(word="hand", text="hand")))
    down, held, start, targets = "down" in sentence.words, scope.held, source.run, _listed(target)
    _record(scope, source, target, down)
    return lambda w: handling.draw(w, count(w), start(w), targets(w), held, down)


@statement(
    "deal {count:number} from {source:place} to {places:places} [face down]",
    "Gives so many to each place, one at a time, as in `deal 5 from deck to each hand`.",
)
@statement("deal all from {source:place} to {places:places} [face down]", "Deals until none is left.")
def _deal(scope: Scope, sentence: Sentence) -> Run:
    each = blank(scope, sentence, "count").run if "count" in sentence.blanks else None
    source, target = blank(scope, sentence, "source"), _places(scope, sentence, "places")
    down, held, start, listing = "down" in sentence.words, scope.held, source.run, _listed(target)
    _record(scope, source, target, down)

    def run(w: World) -> None:
        place, targets = start(w), listing(w)
        _deal_round(w, each(w) * len(targets) if each else len(w[place]), place, targets, held, down)

    return run


@statement("shuffle {place:place}", "Mixes the pieces there, or in each of several places.")
def _shuffle(scope: Scope, sentence: Sentence) -> Run:
    target, held = _places(scope, sentence, "place"), scope.held
    scope.book.setting.sight.shuffled |= spread(target.lies)
    targets = _listed(target)

    def run(w: World) -> None:
        for place in targets(w):
            handling.shuffle(w, place, held)

    return run


@statement("flip {pieces:pieces}", "Turns a card over, and any other piece to its next face.")
def _flip(scope: Scope, sentence: Sentence) -> Run:
    kinds = scope.book.setting.kinds

    def how(w: World, token: int) -> int:
        if token & BACKED:
            return token & ~SHOWN ^ DOWN
        return kinds.turned(token, ((token >> SIDE_AT & 255) + 1) % len(kinds.faces[token & KIND]))

    return _turning_over(scope, sentence, how, hides=True)


@statement("turn {pieces:pieces} face up", "Shows the front of a card.")
@statement("turn {pieces:pieces} face down", "Shows its back.")
def _turn_over(scope: Scope, sentence: Sentence) -> Run:
    wanted = DOWN * ("down" in sentence.words)

    def how(w: World, token: int) -> int:
        return token & ~SHOWN ^ DOWN if token & BACKED and token & DOWN != wanted else token

    return _turning_over(scope, sentence, how, hides=bool(wanted))


@statement("turn {pieces:pieces} to {face:text}", 'Shows the face of that name, as in `turn man to "king"`.')
def _turn_to(scope: Scope, sentence: Sentence) -> Run:
    kinds, pieces, held = scope.book.setting.kinds, metered(blank(scope, sentence, "pieces")), scope.held
    face, token = blank(scope, sentence, "face", "anything"), sentence.blanks["face"].token
    name = spoken(scope, face if face.type in ("seat", "number") else fitted(face, "text", token)).run
    scope.book.flaws.spend(len(kinds.all) // 16, token)
    known = {each.casefold() for faces in kinds.faces for each in faces}
    if face.fixed and face.type != "seat" and (written := str(face.value)).casefold() not in known:
        raise Mistake(token, f'no piece has a face called "{written}"', known, written)

    def how(w: World, wanted: str, old: int) -> int:
        faces = [each.casefold() for each in kinds.faces[old & KIND]]
        spend(w, len(faces) // 4)
        if wanted not in faces:
            raise Stopped("turns a piece to a face that it does not have")
        return kinds.turned(old, faces.index(wanted))

    return lambda w: handling.change(w, "turn", pieces(w), held, partial(how, w, name(w).casefold()))


@statement("roll {pieces:pieces}", "Turns each to one of its faces at random.")
def _roll(scope: Scope, sentence: Sentence) -> Run:
    kinds = scope.book.setting.kinds

    def how(w: World, token: int) -> int:
        return kinds.turned(token, luck(w, len(kinds.faces[token & KIND])))

    return changing(scope, sentence, "roll", _pieces(scope, sentence), how)


@statement("reset {pieces:pieces}", "Gives them back their first face, and the marks that they started with.")
def _reset(scope: Scope, sentence: Sentence) -> Run:
    kinds = scope.book.setting.kinds
    marks = (1 << kinds.tag_at) - (1 << MARKS_AT)
    return changing(
        scope, sentence, "mark", _pieces(scope, sentence), lambda w, token: kinds.turned(token & ~marks, 0)
    )


@statement("show {pieces:pieces} to {seats:seats}", "Lets those seats see them, until they next move.")
def _show(scope: Scope, sentence: Sentence) -> Run:
    pieces, seats = metered(blank(scope, sentence, "pieces")), metered(blank(scope, sentence, "seats"))
    held = scope.held

    def run(w: World) -> None:
        shown = mask_of(filter(None, seats(w))) << SHOWN_AT
        handling.change(w, "show", pieces(w), held, lambda token: token | shown)

    return run


@statement("hide {pieces:pieces}", "Undoes `show`.")
def _hide(scope: Scope, sentence: Sentence) -> Run:
    return changing(scope, sentence, "show", _pieces(scope, sentence), lambda w, token: token & ~SHOWN)


def _pieces(scope: Scope, sentence: Sentence) -> Term:
    """One piece is not made into a list, for speed."""
    found = blank(scope, sentence, "pieces", "anything")
    return found if found.type == "piece" else fitted(found, "pieces", sentence.blanks["pieces"].token)


def _places(scope: Scope, sentence: Sentence, name: str) -> Term:
    found = blank(scope, sentence, name, "anything")
    return fitted(found, "places" if found.type in ONE else "place", sentence.blanks[name].token)


def _listed(places: Term) -> Run:
    run = places.run
    return (lambda w: [run(w)]) if places.type == "place" else metered(places)


def _record(scope: Scope, source: Term, target: Term, down: bool) -> None:
    setting, targets = scope.book.setting, spread(target.lies)
    # A piece that is found by its kind may by now be on any point.
    roaming = setting.places.points * any(origin.roams for origin in source.lies)
    setting.sight.flows.add((spread(source.lies) | roaming, targets))
    setting.sight.down |= targets * down
    setting.sight.flipped |= spread(origin for origin in target.lies if origin.roams) * down


def _turning_over(scope: Scope, sentence: Sentence, how: How, hides: bool) -> Run:
    setting, pieces, held = scope.book.setting, blank(scope, sentence, "pieces"), scope.held
    setting.sight.flipped |= spread(pieces.lies) * hides
    find, facings = metered(pieces), setting.places.facings

    def run(w: World) -> None:
        chosen = find(w)
        for piece in chosen:
            if piece >> HEIGHT_BITS in facings and (how(w, old := token_of(w, piece)) ^ old) & DOWN:
                raise Stopped("turns a card over in a hand, or in a container that keeps cards one way up")
        handling.change(w, "turn", chosen, held, partial(how, w))

    return run


def _deal_round(
    w: World, count: int, source: int, targets: Sequence[int], held: handling.Held, down: bool
) -> None:
    """`count` is how many in all."""
    for dealt in range(count if targets else 0):
        if not handling.draw(w, 1, source, [targets[dealt % len(targets)]], held, down):
            return
