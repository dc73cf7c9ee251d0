"""The one referee of all games. It turns a gesture into a legal action, and that into ordinary changes."""

import logging
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from dataclasses import replace as changed
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from pot.engine.announcing import finish, named, picture_in, stand, tally, text
from pot.engine.meaning import Choices, choices_in, meant
from pot.model.chance import Chance
from pot.model.decide import set_up
from pot.model.draft import Draft, Refuse
from pot.model.game import Game
from pot.model.notes import POSITION, RULES, STANDING, Clocks, Note, Ply, Position, Ruleset, Standing, turn_in
from pot.model.noting import hand_over
from pot.model.state import SPECTATOR, Changes, Event
from pot.model.table import Table
from pot.rules import Gesture, Rules, Step
from pot.rules.arranging import Arranged, Stage, arrange
from pot.rules.choosing import clock_in
from pot.rules.coding import decoders, encode
from pot.rules.contract import RuleError

if TYPE_CHECKING:
    from pot.rules.written.free import House

Module = type[Rules[Any, Any]]

_NO_GESTURE = Gesture()
_WAIT = "Wait a moment, until the last move has been shown."
_log = logging.getLogger(__name__)
_steps = json.Decoder(list[Step]).decode
stage_of = lru_cache(32)(Stage)


class Unplayable(Exception):
    """The table has rules that this server cannot apply. Its text is for the players."""


@dataclass(slots=True)
class _Move:
    """Where one or more actions have led, and what is to be shown on the way."""

    state: Any
    plies: int
    steps: list[Step]


class _Known(NamedTuple):
    position: Position
    state: Any
    arranged: Arranged
    choices: dict[int, Choices]


class Referee:
    """All that it knows can be read again from the table, so a decision that is not applied harms nothing.

    Its methods let a module's errors through.
    """

    def __init__(
        self,
        module: Module | None,
        options: Mapping[str, str] = {},
        writable: bool = False,
        house: "House | None" = None,
    ) -> None:
        self.module = module
        self.options = options
        """For a game that begins where the rules were off, or were others."""
        self.writable = writable
        """Whether written rules may take the place of these."""
        self.house = house
        """The buttons and the house rules, which hold while the rules are off."""
        self._table: Table | None = None
        self._ruleset: Note | None = None
        self._rules: Rules[Any, Any]
        self._known: list[_Known] = []
        """The table as it stands, and as the last decision would leave it."""
        self._failed: tuple[Standing, Exception] | None = None
        """Several ask before the table is paused, and each would wait for a module that does not return."""

    def begin(self, table: Table, chosen: Mapping[str, str], chance: Chance) -> Changes:
        """Set a game up, in place of all that is on the table."""
        if not self.module:
            raise Unplayable("this server does not have the game's rules")
        game, rules = table.game, self.module(len(table.game.seats), chosen)
        fresh = _unshuffled(game, chance)
        draft, stage = Draft(fresh, 0, chance), stage_of(game)
        draft.notes[RULES] = Ruleset(rules.version, dict(chosen), rules.sides, tuple(map(tuple, rules.calls)))
        if clock := clock_in(chosen):
            fresh.notes["clocks"] = Clocks((float(clock[0]),) * rules.seats, clock[1], None)
        state = rules.start(chance)
        self._show(draft, rules, stage.survey(fresh), _Move(state, 0, []))
        if clock:
            draft.notes["clocks"] = replace(fresh.notes["clocks"], since=None)
        fresh.apply(draft.changes())
        return in_place_of(table, fresh)

    def lay_out_again(self, table: Table, chance: Chance) -> Table:
        """A new table with the same notes, whose pieces lie as the rules say and in no other way."""
        state, steps = self.state(table), steps_of(position_in(table))
        fresh, stage = _unshuffled(table.game, chance), stage_of(table.game)
        fresh.notes = table.notes.copy()
        draft = Draft(fresh, 0, chance)
        arrange(draft, stage, stage.survey(fresh), steps[0].layout if steps else self._rules.layout(state))
        fresh.apply(draft.changes())
        return fresh

    def rules(self, table: Table) -> Rules[Any, Any]:
        ruleset = table.notes[RULES]
        if ruleset is not self._ruleset or table is not self._table:
            assert isinstance(ruleset, Ruleset)
            if not self.module:
                raise Unplayable("this server does not have the game's rules")
            if ruleset.version != self.module.version:
                raise Unplayable(
                    f"it needs version {ruleset.version} of the rules, not {self.module.version}"
                )
            self._rules = self.module(len(table.game.seats), ruleset.options)
            self._table, self._ruleset, self._known = table, ruleset, []
        return self._rules

    def state(self, table: Table) -> Any:
        return self._recall(table).state

    def choices(self, table: Table) -> dict[int, Choices]:
        """By seat. There are none while steps are being shown, or once the game is over or paused."""
        standing = standing_in(table)
        return {} if standing.fault or standing.scores else self._recall(table).choices

    def act(self, draft: Draft, gesture: Gesture, handles: Collection[int]) -> None:
        """Raises Refuse."""
        known = self._recall(draft.table)
        if known.position.steps:
            raise Refuse(_WAIT)
        seat, position = draft.seat, known.position
        if position.claims is not None and seat in position.claims:
            raise Refuse("You have answered. The game goes on when the time for claims is up.")
        action, gesture = meant(draft, self._rules, known.state, known.choices.get(seat), gesture)
        if position.claims is None:
            self.play(draft, action, gesture, handles)
        else:
            position = draft.notes[POSITION] = replace(
                position, claims=position.claims | {seat: encode(action)}
            )
            self._remember(
                known, _Known(position, known.state, known.arranged, _unanswered(known.choices, position))
            )

    def play(self, draft: Draft, action: Any, gesture: Gesture, handles: Collection[int] = ()) -> None:
        """The action is legal, and no steps are being shown."""
        known = self._recall(draft.table)
        move = _Move(known.state, known.position.plies, [])
        self._advance(draft, move, draft.seat, action, "moved")
        self._remember(known, self._show(draft, self._rules, known.arranged, move, gesture, handles))

    def settle(self, draft: Draft) -> None:
        """The time for claims is up. Whoever did not answer claims nothing."""
        known, rules = self._recall(draft.table), self._rules
        move, claims = _Move(known.state, known.position.plies, []), known.position.claims or {}
        decode = decoders(type(rules)).action.decode
        for seat in rules.actors(known.state):
            action = decode(claims[seat]) if seat in claims else rules.actions(move.state, seat)[0]
            self._advance(draft, move, seat, action, "")
        self._remember(known, self._show(draft, rules, known.arranged, move))

    def _advance(self, draft: Draft, move: _Move, seat: int, action: Any, fallback: str) -> None:
        rules, game, state = self._rules, draft.game, move.state
        after = move.state = rules.apply(state, seat, action, draft.chance)
        if notation := text(game, rules.notation(state, seat, action)):
            move.plies += 1
            column = seat if rules.open else rules.column(state, seat, action)
            ply = Ply(move.plies, column, notation, encode(action).decode() if rules.open else "")
            draft.notes[ply.key] = ply
        if words := text(game, rules.tell(state, seat, action, after)) or (
            f"played {notation}" if notation else fallback
        ):
            # From a hand, so that the server must swear to what the others did not see.
            draft.events.append(Event("play", seat, source="" if rules.open else f"hand:{seat}", text=words))
        move.steps += rules.steps(state, seat, action, after)
        if draft.chance.lucky and not (rules.open or any(step.gathered for step in move.steps)):
            draft.mixed = SPECTATOR

    def step(self, draft: Draft) -> None:
        """Go on from the picture that is being shown to the next."""
        known = self._recall(draft.table)
        move = _Move(known.state, known.position.plies, steps_of(known.position)[1:])
        draft.mixed = SPECTATOR if known.position.mixed else 0
        self._remember(known, self._show(draft, self._rules, known.arranged, move))

    def forfeit(self, draft: Draft, on_time: bool) -> None:
        state = self.state(draft.table)
        if position_in(draft.table).steps:
            raise Refuse(_WAIT)  # The move may have decided the game already.
        if not (scores := self._rules.forfeit(state, draft.seat, on_time)):
            raise Refuse("You are out of the game already, and the others play on.")
        finish(draft, scores, "on time" if on_time else "by resignation")

    def blame(self, error: Exception) -> str:
        """Log an error of the module, and give what the players may be told of it."""
        _log.error("A rule module failed", exc_info=error)
        if isinstance(error, Unplayable):
            return str(error)
        if isinstance(error, RuleError):
            return f"its rules failed ({str(error)[:400].rstrip('.')})"
        # The error's own words may name a hidden card.
        words = f": {error}" if self.module and self.module.open else ""
        return f"its rules failed ({type(error).__name__}{words[:200]})"

    def _show(
        self,
        draft: Draft,
        rules: Rules[Any, Any],
        was: Arranged,
        move: _Move,
        gesture: Gesture = _NO_GESTURE,
        handles: Collection[int] = (),
    ) -> _Known:
        """Lay out the first of the steps, or else the state itself."""
        state, plies, steps, game = move.state, move.plies, move.steps, draft.game
        layout = steps[0].layout if steps else rules.layout(state)
        arranged = arrange(draft, stage_of(draft.game), was, layout, gesture, handles)
        position, choices = Position(encode(state), plies), {}
        notes = draft.table.notes
        own_move = 0 < draft.seat == turn_in(notes) and plies > position_in(draft.table).plies
        if steps:
            due, says = draft.now + steps[0].seconds, text(game, steps[0].says)
            position = Position(position.state, plies, encode(steps), due, draft.seat, bool(draft.mixed))
            hand_over(draft, 0, own_move)
            picture = named(game, steps[0].picture) if steps[0].picture else picture_in(draft)
            stand(draft, Standing((), says, picture=picture))
            draft.events += [Event("note", 0, text=says)] if says else []
        elif waiting := tuple(rules.actors(state)):
            choices = choices_in(game, rules, state)
            if not all(seat in choices and choices[seat].actions for seat in waiting):
                raise ValueError("a seat that is waited for has no actions")
            if window := rules.window(state):
                position = replace(position, due=draft.now + window, seat=draft.seat, claims={})
            hand_over(draft, waiting[0] if len(waiting) == 1 and not window else 0, own_move)
            status, picture = text(game, rules.status(state)), named(game, rules.picture(state))
            stand(draft, Standing(waiting, status, picture=picture, until=position.due))
        else:
            how, picture = text(game, rules.status(state)), named(game, rules.picture(state))
            finish(draft, rules.outcome(state) or (), how, picture)
        # The last step that says something tells the score. Any sooner, the sheet would spoil a showdown.
        if not steps or (steps[0].says and not any(step.says for step in steps[1:])):
            tally(draft, rules.sheet(state))
        draft.notes[POSITION] = position
        return _Known(position, state, arranged, choices)

    def _recall(self, table: Table) -> _Known:
        if self._failed and self._failed[0] is standing_in(table):
            raise self._failed[1]
        try:
            rules, position = self.rules(table), table.notes[POSITION]
            for known in self._known:
                if known.position is position:
                    return known
            return self._read(table, rules)
        except Exception as error:
            standing = standing_in(table)
            self._failed = None if standing.fault else (standing, error)
            raise

    def _read(self, table: Table, rules: Rules[Any, Any]) -> _Known:
        position = position_in(table)
        state = decoders(type(rules)).state.decode(position.state)
        rules.vet(state)
        choices = {} if position.steps or not rules.actors(state) else choices_in(table.game, rules, state)
        arranged = stage_of(table.game).survey(table)
        self._known = [_Known(position, state, arranged, _unanswered(choices, position))]
        return self._known[0]

    def _remember(self, now: _Known, then: _Known) -> None:
        self._known = [then, now]


def in_place_of(table: Table, fresh: Table) -> Changes:
    """What turns a table into one that has just been set up."""
    return Changes(
        [(table.pieces.get(n), fresh.pieces.get(n)) for n in sorted({*table.pieces, *fresh.pieces})],
        [(pile, None) for pile in table.piles.values()],
        [],
        SPECTATOR,
        [(table.notes.get(key), fresh.notes.get(key)) for key in sorted({*table.notes, *fresh.notes})],
    )


def standing_in(table: Table) -> Standing:
    standing = table.notes[STANDING]
    assert isinstance(standing, Standing)
    return standing


def position_in(table: Table) -> Position:
    position = table.notes[POSITION]
    assert isinstance(position, Position)
    return position


def steps_of(position: Position) -> list[Step]:
    return _steps(position.steps) if position.steps else []


def _unanswered(choices: dict[int, Choices], position: Position) -> dict[int, Choices]:
    if not position.claims:
        return choices
    return {seat: each for seat, each in choices.items() if seat not in position.claims}


def _unshuffled(game: Game, chance: Chance) -> Table:
    table = set_up(changed(game, setup=()), chance)
    table.game = game
    return table
