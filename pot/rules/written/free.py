"""What written rules give a free table: buttons, house rules, and the variables that those keep."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from pot.model import noting, piling
from pot.model.chance import Chance
from pot.model.decide import set_up
from pot.model.draft import Draft, Refuse
from pot.model.notes import VARIABLES, Note, Score, Variables
from pot.model.requests import MAX_SCORE_ROWS, PassTurn, Request
from pot.model.state import SPECTATOR, Changes, Event, viewer_of
from pot.model.table import Table
from pot.rules.written import control
from pot.rules.written.doing import Doing
from pot.rules.written.expressions import blank
from pot.rules.written.flaws import Flaws, Mistake, TooMuch
from pot.rules.written.forbidding import HouseRule, judge
from pot.rules.written.limits import MAX_BUTTONS, MAX_NAMES, MAX_TEXT, MAX_TITLE
from pot.rules.written.margin import FREE, NAMING, Course, compile_all
from pot.rules.written.parsing import Parser, Sentence, Tree, walk
from pot.rules.written.scope import Book, Scope, Variable
from pot.rules.written.survey import Survey
from pot.rules.written.unseen import Blanked
from pot.rules.written.vocabulary import statement
from pot.rules.written.world import KEEP, LUCK, NEXT, SHEET, Over, Run, Stopped, World, spend

_REFEREED = ("skip", "reverse", "knock_out", "decide", "end_with_scores")
"""Statements that mean nothing where players keep their own turns and end their own games."""


class Button(NamedTuple):
    title: str
    sentence: Sentence
    objection: Run
    """Why it cannot be pressed, or nothing."""
    run: Run


@statement(
    "button {title:title}", "A button for a free table: any `require`, and then its effects.", "rule", "term"
)
def _button(scope: Scope, sentence: Sentence) -> Button:
    body, title = sentence.body, sentence.blanks["title"]
    head = next((at for at, each in enumerate(body) if each.key != "require"), len(body))
    asking, demands = scope.inner(audience="me", lucky=False), list[tuple[Run, Run]]()
    for each in body[:head]:
        plain = f"{title.text} needs this first: {each.blanks['condition'].text}."
        why = blank(asking, each, "text").run if "text" in each.blanks else lambda w, plain=plain: plain
        demands.append((blank(asking, each, "condition").run, why))
    for each in body[head:]:
        if each.form and each.form.level == "term":
            cause = (
                "comes first in a button" if each.key == "require" else "belongs in a move, not in a button"
            )
            raise Mistake(each.token, f"'{each.token.text}' {cause}")
    if not body[head:]:
        raise Mistake(sentence.token, "this button does nothing: indent its effects beneath it")
    if not 0 < len(title.text.strip()) <= MAX_TITLE:
        raise Mistake(title.token, f"the title of a button has from 1 to {MAX_TITLE} characters")

    def objection(w: World) -> str:
        return next((why(w) or "That cannot be done now." for holds, why in demands if not holds(w)), "")

    return Button(title.text, sentence, objection, control.block(scope.inner(audience="all"), body[head:]))


class House:
    """It is compiled apart from the moves, so that neither makes the other warier of secrets."""

    def __init__(self, whole: Book) -> None:
        tree, plain, self.flaws = whole.tree, whole.setting, Flaws()
        self.tree = tree
        self.setting = Blanked(plain.parts, plain.kinds, plain.kinds.mark_names)
        self.buttons: dict[str, Button] = {}
        self.rules: list[HouseRule] = []
        naming = tree._replace(sentences=[each for each in tree.sentences if each.key in NAMING])
        self._book = Book(
            self.setting, naming, self.flaws, Parser(tree.own, self.flaws), whole.size, whole.settable
        )
        self._book.slots, self._book.doubted = whole.slots, set(whole.doubted)
        self._course = Course()
        with suppress(TooMuch):
            self._compile(tree)

    def press(self, draft: Draft, title: str) -> None:
        """Raises Refuse or Stopped."""
        if not (button := self.buttons.get(title)):
            raise Refuse(f"There is no button called {title!r}.")
        try:
            known = self._known(draft.table.notes)
            if why := button.objection(self._survey(draft.table, draft.seat, known).world):
                raise Refuse(why)
            doing = Doing(self.setting, draft, known)
            w, written = doing.world, len(doing.world[SHEET])
            with suppress(Over):
                button.run(w)
            self._write_scores(draft, w[SHEET], written)
        except Stopped as fault:
            raise fault.within(button.sentence) from None
        if any(w[slot] != value for slot, value in known.items()):
            draft.notes[VARIABLES] = self._note(w)
        if w[NEXT] != KEEP:
            noting.pass_turn(draft, PassTurn(w[NEXT] or None))
        piling.tidy(draft)
        draft.events.insert(0, Event("press", draft.seat, text=doing.line or f"pressed “{title}”"))

    def judge(self, table: Table, seat: int, request: Request, changes: Changes, lucky: bool) -> None:
        """Raises Refuse if a house rule forbids these changes, or Stopped."""
        judge(self.rules, self._survey(table, seat, self._known(table.notes)), request, changes, lucky)

    def shown(self, notes: Mapping[str, Note]) -> list[tuple[str, str]]:
        """The name and the value of each variable that is shown, in words."""
        try:
            known = self._known(notes)
        except Stopped:
            return []
        found = []
        for variable in (each for each in self._book.variables.values() if each.shown):
            values = [
                self.setting.spoken([], variable.type, known[slot], 0) for slot in self._slots(variable)
            ]
            named = (
                f"{seat.name} {value}" for seat, value in zip(self.setting.game.seats, values, strict=False)
            )
            found.append((variable.label, ", ".join(named if variable.each else values)))
        return found

    def _survey(self, table: Table, seat: int, known: Mapping[int, Any]) -> Survey:
        return Survey(self.setting, table, seat, viewer_of(seat), known)

    def _compile(self, whole: Tree) -> None:
        book, sentences = self._book, [each for each in whole.sentences if each.key in FREE]
        unused = {*book.tree.sentences, *book.tree.own.values()}
        book.used |= unused  # The program has looked for their flaws.
        compile_all(book, self._course)
        book.used -= unused
        for sentence in sentences:
            with (scope := Scope(book)).reading(sentence.token):
                assert sentence.form and sentence.form.build
                self._add(sentence.form.build(scope, sentence))
        for each in () if whole.has_moves else whole.sentences:
            if each.form and each.key not in (*NAMING, *FREE):
                cause = f"'{each.token.text}' would never happen, as these rules have no move; use a button"
                self.flaws.note(Mistake(each.token, cause))
        for each in walk([*sentences, *book.used]):
            if each.key in _REFEREED:
                self.flaws.note(
                    Mistake(each.token, f"a button cannot use '{each.token.text}', but a move can")
                )
        for token, used, lies, mine in dict.fromkeys(book.readings):
            if all(self.setting.sight.never_shows(origin, mine) for origin in lies):
                who = "the player" if mine else "everybody"
                cause = f"'{token.text}' looks at hidden pieces, but this knows only what {who} sees"
                self.flaws.note(Mistake(token, cause), used)

    def _add(self, made: Button | HouseRule) -> None:
        token = made.sentence.token
        if isinstance(made, HouseRule):
            if len(self.rules) == MAX_NAMES:
                raise Mistake(token, f"there may be at most {MAX_NAMES} house rules")
            self.rules.append(made)
        elif made.title.casefold() in map(str.casefold, self.buttons):
            raise Mistake(token, f"there is a button called '{made.title}' already")
        elif len(self.buttons) == MAX_BUTTONS:
            raise Mistake(token, f"there may be at most {MAX_BUTTONS} buttons")
        else:
            self.buttons[made.title] = made

    def _slots(self, variable: Variable) -> Iterator[int]:
        return (variable.slot + seat for seat in (self.setting.seats if variable.each else (0,)))

    @cached_property
    def _starting(self) -> dict[int, Any]:
        """The variables' first values, which are the same at every table of a game."""
        if not (rules := self._course.rules.get("variable")):
            return {}
        chance = Chance(b"", 0)
        w = Survey(self.setting, set_up(self.setting.plain_game, chance), 1, SPECTATOR, {}).world
        w[LUCK] = chance
        for rule in rules:
            spend(w, rule.weight)
            rule.body(w)
        variables = self._book.variables.values()
        return {slot: w[slot] for each in variables for slot in (each.slot, *self._slots(each))}

    def _known(self, notes: Mapping[str, Note]) -> dict[int, Any]:
        """A save or an earlier revision may hold anything, so a value that does not fit is passed over."""
        known, note = self._starting, notes.get(VARIABLES)
        if not isinstance(note, Variables):
            return known
        known, numbers = known.copy(), self.setting.places.numbers
        for name, variable in self._book.variables.items():
            for slot, value in zip(self._slots(variable), note.values.get(name, ()), strict=False):
                if variable.type == "place":
                    known[slot] = numbers.get(str(value), 0)
                elif variable.type == "text":
                    known[slot] = str(value)[:MAX_TEXT]
                elif self.setting.fits(variable.type, value):
                    known[slot] = value
        return known

    def _note(self, w: World) -> Variables:
        """A place goes by its name, which outlasts a revision."""
        spots = self.setting.places.spots
        return Variables(
            {
                name: tuple(spots[w[slot]] if each.type == "place" else w[slot] for slot in self._slots(each))
                for name, each in self._book.variables.items()
            }
        )

    def _write_scores(self, draft: Draft, sheet: tuple[Any, ...], written: int) -> None:
        width = self.setting.players + 1
        for at in range(written, len(sheet), width):
            if (row := at // width) >= MAX_SCORE_ROWS:
                raise Stopped(f"makes a score sheet of more than {MAX_SCORE_ROWS} lines")
            scores = [Score(row, seat, sheet[at + seat]) for seat in self.setting.seats]
            draft.notes |= {score.key: score for score in scores}
            points = ", ".join(
                f"{self.setting.game.seats[each.seat - 1].name} {each.points}" for each in scores
            )
            draft.events.append(Event("note", 0, text=f"{sheet[at]}: {points}"))
