"""The statements that steer a game: the log, whose turn it is, the phase, the scores and the end."""

from collections.abc import Callable, Iterable, Sequence
from typing import NoReturn

from pot.rules.written.expressions import blank
from pot.rules.written.flaws import Mistake
from pot.rules.written.functions import playing
from pot.rules.written.limits import MAX_SHEET, MAX_TEXT
from pot.rules.written.outline import typed
from pot.rules.written.parsing import Sentence
from pot.rules.written.scope import Scope
from pot.rules.written.sight import mask_of
from pot.rules.written.terms import metered
from pot.rules.written.vocabulary import statement
from pot.rules.written.world import (
    ENTERED,
    GOING,
    KEEP,
    ME,
    NEXT,
    OUT,
    PHASE,
    RESULT,
    SETTING,
    SHEET,
    SKIPPED,
    STRIDE,
    TURN,
    WATCH,
    Over,
    Run,
    Stopped,
    World,
    acting,
    spend,
)


def finish(w: World, how: str, scores: Iterable[float]) -> NoReturn:
    w[RESULT], w[TURN], w[GOING] = (how, *scores), 0, ()
    raise Over


def share(w: World, how: str, seats: Sequence[int], score: float) -> NoReturn:
    """Ends the game with that score for these seats, and none for the rest."""
    finish(w, how, [score if seat in seats else 0 for seat in w[SETTING].seats])


@statement("say {text:message}", "Adds a line to the log, for all to read.")
@statement("log {text:message}", "What the log says of this move, after the player's name.")
@statement("pause", "Shows the table as it is for a moment, before the rest is done.")
def _speak(scope: Scope, sentence: Sentence) -> Run:
    [verb], text = sentence.words, _message(scope, sentence)

    def run(w: World) -> None:
        said = text(w)  # Also with nobody watching, so that a playtest finds a fault in it.
        if watch := w[WATCH]:
            watch.hear(w, verb, said)

    return run


@statement("keep the turn", "The same seat moves again. Without this, a move ends the turn.")
def _keep_turn(scope: Scope, sentence: Sentence) -> Run:
    def run(w: World) -> None:
        w[NEXT] = KEEP

    return run


@statement("end the turn", "Ends the turn after all, once the rest of the move is done.")
def _end_turn(scope: Scope, sentence: Sentence) -> Run:
    def run(w: World) -> None:
        w[NEXT], w[GOING] = max(w[NEXT], 0), ()

    return run


@statement("give the turn to {seat:seat}", "Ends the turn, and that seat has the next.")
def _give_turn(scope: Scope, sentence: Sentence) -> Run:
    seat = blank(scope, sentence, "seat").run

    def run(w: World) -> None:
        w[NEXT], w[GOING] = seat(w), ()

    return run


@statement("go on with {piece:place}", "This move must be made again with that piece, if it can be.")
def _go_on(scope: Scope, sentence: Sentence) -> Run:
    place, move = blank(scope, sentence, "piece").run, scope.move
    if move < 0:
        raise Mistake(sentence.token, "only a move can go on")
    scope.book.going.add(move)

    def run(w: World) -> None:
        w[GOING] = move, place(w)

    return run


@statement("skip {seat:seats}", "That seat misses its next turn.")
def _skip(scope: Scope, sentence: Sentence) -> Run:
    seats = metered(blank(scope, sentence, "seat"))

    def run(w: World) -> None:
        w[SKIPPED] |= mask_of(filter(None, seats(w)))

    return run


@statement("reverse", "Play goes round the other way.")
def _reverse(scope: Scope, sentence: Sentence) -> Run:
    def run(w: World) -> None:
        w[STRIDE] = -w[STRIDE]

    return run


@statement("knock out {seat:seats}", "That seat has no more turns. The last one left wins.")
def _knock_out(scope: Scope, sentence: Sentence) -> Run:
    seats = metered(blank(scope, sentence, "seat"))

    def run(w: World) -> None:
        before = playing(w)
        w[OUT] |= mask_of(filter(None, seats(w)))
        if not (left := playing(w)):
            share(w, "", before if before[1:] else (), 0.5)
        if len(left) == 1 < len(before):
            share(w, "as the last one left", left, 1)

    return run


@statement("begin phase {name:title}", "From now on, the moves and reactions of that phase hold.")
def _begin_phase(scope: Scope, sentence: Sentence) -> Run:
    given, phases = sentence.blanks["name"], scope.book.setting.phases
    title = (
        given.text
        if given.token.sort == "text"
        else typed(sentence.tokens[sentence.tokens.index(given.token) :])
    )
    numbers = {each.casefold().removeprefix("the "): number for number, each in enumerate(phases) if each}
    if (number := numbers.get(title.casefold().removeprefix("the "))) is None:
        raise Mistake(given.token, f"there is no phase '{title}'", [*filter(None, phases)], title)

    def run(w: World) -> None:
        w[PHASE], w[ENTERED], w[GOING] = number, True, ()

    return run


@statement("win [{text:message}]", 'I win, and the game ends. The text says how: `win "with four in a row"`.')
@statement("lose [{text:message}]", "The game ends, and the others win.")
@statement("tie [{text:message}]", "The game ends in a draw.")
def _decide(scope: Scope, sentence: Sentence) -> Run:
    [verb], text = sentence.words, _message(scope, sentence)

    wins = [
        [int(each == seat) for each in scope.book.setting.seats] for seat in (0, *scope.book.setting.seats)
    ]
    if verb == "win":
        return lambda w: finish(w, text(w), wins[w[ME]])

    def run(w: World) -> None:
        if verb == "tie":
            share(w, text(w), playing(w), 0.5)
        share(w, text(w), [each for each in playing(w) if each != w[ME]], 1)

    return run


@statement(
    "end with scores {points:number} [, saying {text:message}]",
    "Ends the game. The number is worked out as each seat, and the highest wins.",
)
def _end_with_scores(scope: Scope, sentence: Sentence) -> Run:
    points, text = _points(scope, sentence), _message(scope, sentence)
    return lambda w: finish(w, text(w), points(w))


@statement(
    "score {points:number} for {text:message}",
    "Adds a line to the score sheet. The number is worked out as each seat.",
)
def _score(scope: Scope, sentence: Sentence) -> Run:
    points, text = _points(scope, sentence), _message(scope, sentence)
    full = MAX_SHEET * (scope.book.setting.players + 1)

    def run(w: World) -> None:
        if len(w[SHEET]) >= full:
            raise Stopped(f"makes a score sheet of more than {MAX_SHEET} lines")
        w[SHEET] += (text(w), *points(w))

    return run


def _message(scope: Scope, sentence: Sentence) -> Callable[[World], str]:
    if "text" not in sentence.blanks:
        return lambda w: ""
    text = blank(scope, sentence, "text").run
    return lambda w: text(w)[:MAX_TEXT]


def _points(scope: Scope, sentence: Sentence) -> Callable[[World], list[int]]:
    before, seats = scope.book.weight, scope.book.setting.seats
    each = blank(scope.inner(mine=False), sentence, "points").run
    weight = (scope.book.weight - before) * len(seats)

    def run(w: World) -> list[int]:
        spend(w, weight)
        return [acting(w, seat, each) for seat in seats]

    return run
