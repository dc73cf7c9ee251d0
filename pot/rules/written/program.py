"""Written rules, compiled for one number of players and one choice of options."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pot.rules.contract import Rng, Seat
from pot.rules.written import effects
from pot.rules.written.expressions import term
from pot.rules.written.flaws import Flaws, Mistake, Source, Token, TooMuch, Unsound
from pot.rules.written.free import House
from pot.rules.written.handling import lay
from pot.rules.written.kinds import DOWN
from pot.rules.written.limits import MAX_LINE, MAX_MARKED, MAX_PIECES, MAX_PLACES, MAX_WORDS
from pot.rules.written.margin import FREE, Course, compile_all, own_marks, slots
from pot.rules.written.moves import PASS, Verdict, verdicts
from pot.rules.written.operators import fitted
from pot.rules.written.parsing import Parser, Sentence, Tree
from pot.rules.written.phrases import phrase, tokens_of
from pot.rules.written.scope import Book, Scope
from pot.rules.written.setting import Parts, Setting
from pot.rules.written.sight import mask_of
from pot.rules.written.terms import UNKNOWN, exact
from pot.rules.written.turns import Turns
from pot.rules.written.values import settable
from pot.rules.written.world import (
    GOING,
    HEADER,
    PHASE,
    TURN,
    Run,
    State,
    Stopped,
    World,
    scratch,
)

Question = Callable[[State, Seat], Any]


class Program:
    """Whatever the tree, it is made. With any flaws, it must not be run."""

    def __init__(self, tree: Tree, parts: Parts) -> None:
        self.setting = setting = Setting(parts, own_marks(tree.sentences))
        flaws, places = Flaws(), setting.places
        found, size = slots(tree.sentences, len(places.spots) + setting.players + 1, setting.players)
        self.book = book = Book(setting, tree, flaws, Parser(tree.own, flaws), size, settable(tree))
        book.slots = found
        book.doubted |= _doubted(tree.sentences)
        self.course = Course()
        first = tree.sentences[0].token if tree.sentences else Token("", "", "", Source("rules.txt"), 1, 1)
        with suppress(TooMuch):
            self._compile(first)
        self.house = House(book) if any(each.key in FREE for each in tree.sentences) else None
        """Its buttons and house rules, if it has any."""
        flaws.work += self.house.flaws.work if self.house else 0
        every = (*tree.flaws, *flaws.all, *(self.house.flaws.all if self.house else ()))
        self.flaws = sorted({flaw[:4]: flaw for flaw in every}.values(), key=lambda flaw: flaw[:3])
        self._turns = turns = Turns(book, self.course)
        self.world, self.actions, self.apply = turns.world, turns.actions, turns.apply
        self._laid = self._lay_out()
        self.estimate = self._question(run, book.names) if (run := self.course.estimate) else None

    def start(self, rng: Rng) -> State:
        return self._turns.start(self._laid, self._package_setup, rng)

    def stuck(self, state: State) -> bool:
        """Whether the game goes on, but the seat whose turn it is can only pass."""
        seat: Any = state[TURN]
        return bool(seat) and self.actions(state, seat) == [PASS]

    def verdicts(self, state: State, seat: Seat) -> list[Verdict]:
        """On every way to begin a move, as if it were that seat's turn. Raises Stopped."""
        w, found = self.world(state, seat), list[Verdict]()
        for move in self.book.moves:
            try:
                if move.phase in (None, w[PHASE]):
                    found += verdicts(w, move, (move.number,))
                else:
                    why = f"That belongs to another phase: {self.setting.phases[move.phase or 0]}."
                    found.append(Verdict(move, (move.number,), move.sentence, why))
            except Stopped as fault:
                raise fault.within(move.sentence) from None
        legal = self.actions((*state[:TURN], seat, *state[TURN + 1 :]), seat)
        if legal == [PASS]:
            return found
        allowed, must = set(legal), next(each.move for each in found if each.action == legal[0])
        line = next((each for each in must.sentence.body if each.key == "forced"), must.sentence)
        title = must.title[:1].lower() + must.title[1:]
        why = f"You must {title} again with the same piece." if state[GOING] else f"You must {title}."
        return [
            each if each.refused or each.action in allowed else each._replace(refused=line, why=why)
            for each in found
        ]

    def ask(self, text: str, sort: str) -> Question:
        """The sort is `yes/no` or `number`. It may look at any piece. Raises Unsound."""
        book = replace(self.book, flaws=Flaws(), readings=[], used=set(), depth=0)
        scope, source, made = Scope(book, lucky=False), Source("the question"), UNKNOWN
        tokens, counted = tokens_of(text[:MAX_LINE].replace("\n", " "), source, 1), self.setting.turns
        with suppress(TooMuch), scope.reading(first := Token("", "", "", source, 1, 1)):
            if len(text) > MAX_LINE or not 0 < len(tokens) <= MAX_WORDS:
                raise Mistake(first, f"it must have from 1 to {MAX_WORDS} words and signs")
            made = exact(fitted(term(scope, phrase(tokens)), sort, tokens[0]))
            if self.setting.turns != counted:
                raise Mistake(first, "these rules never use 'turns', so turns are not counted")
        self.setting.turns = counted
        if book.flaws.all:
            raise Unsound(book.flaws.all)
        return self._question(made.run, book.names)

    def _question(self, run: Run, names: int) -> Question:
        after = [scratch(names, seat, self.setting) for seat in (0, *self.setting.seats)]
        return lambda state, seat: run([*state, *after[seat]])

    def _lay_out(self) -> State:
        places = self.setting.places
        w: World = [*HEADER, *[0] * (self.setting.players + 1), *[()] * (len(places.spots) - places.first)]
        stacks: dict[int, list[int]] = {}
        for place, token in self.setting.starts:
            stacks.setdefault(place, []).append(token)
        for place, stack in stacks.items():
            lay(w, places, place, tuple(sorted(stack) if place in places.unordered else stack))
        return (*w, *[0] * (self.book.size - len(w)))

    def _compile(self, first: Token) -> None:
        book, setting, sight = self.book, self.setting, self.setting.sight
        self._package_setup: Run = lambda w: None
        if len(setting.places.spots) > MAX_PLACES or len(setting.starts) > MAX_PIECES:
            cause = f"written rules can have at most {MAX_PLACES:,} places and {MAX_PIECES:,} pieces"
            book.flaws.note(Mistake(first, cause))
            return
        pieces = len(setting.starts) + MAX_PIECES // 2 * bool(setting.places.supplies)
        if book.tree.has_moves and pieces * (marks := len(setting.kinds.mark_names)) > MAX_MARKED:
            cause = f"{pieces:,} pieces, counting supplies, times {marks} marks is over {MAX_MARKED:,}"
            book.flaws.note(Mistake(first, cause))
        sight.stocked |= mask_of(place for place, _ in setting.starts)
        sight.down |= mask_of(place for place, token in setting.starts if token & DOWN)
        with (scope := Scope(book)).reading(first):
            self._package_setup = effects.package_setup(scope)
        compile_all(book, self.course)
        sight.conclude(lambda work: book.flaws.spend(work, first))
        for token, used, lies, mine in dict.fromkeys(book.readings):
            if hidden := next(filter(None, (sight.hiding(origin, mine) for origin in lies)), 0):
                where = setting.places.label((hidden & -hidden).bit_length() - 1)
                who = "the player" if mine else "everybody"
                cause = f"'{token.text}' would give away a piece that {who} may not see (such as in {where})"
                book.flaws.note(Mistake(token, cause), used)


def _doubted(sentences: list[Sentence]) -> set[str]:
    """What a line that cannot be read may have been meant to name."""
    unread = ([token.word for token in each.tokens] for each in sentences if not each.form)
    return {word for words in unread for word in words[1 : 3 if words[1:2] == ["variable"] else 2]}
