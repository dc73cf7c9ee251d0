"""The one referee of all games. It turns a gesture into a legal action, and that into ordinary changes."""

import logging
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace as changed
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from pot.engine.players import MAX_CHAT
from pot.model.chance import Chance
from pot.model.decide import set_up
from pot.model.draft import Draft, Refuse
from pot.model.game import Game
from pot.model.notes import POSITION, RULES, STANDING, Clocks, Note, Ply, Position, Ruleset, Standing, turn_in
from pot.model.noting import hand_over
from pot.model.state import SPECTATOR, Changes, Event
from pot.model.table import Table
from pot.rules import Gesture, Rules, Scores, Step
from pot.rules.arranging import Arranged, Stage, arrange
from pot.rules.choosing import clock_in
from pot.rules.coding import decoders, encode

Module = type[Rules[Any, Any]]

_NO_GESTURE = Gesture()
_WAIT = "Wait a moment, until the last move has been shown."
_MAX_GESTURE = 2000
"""Bytes of one that is not among the legal ones as it stands. The journal keeps it for good."""
_log = logging.getLogger(__name__)
_steps = json.Decoder(list[Step]).decode
stage_of = lru_cache(32)(Stage)


class Unplayable(Exception):
    """The table has rules that this server cannot apply. Its text is for the players."""


class Choices(NamedTuple):
    """What a seat may do, with the gesture of each."""

    actions: Sequence[Any]
    gestures: list[Gesture]


class _Known(NamedTuple):
    position: Position
    state: Any
    arranged: Arranged
    choices: dict[int, Choices]


class Referee:
    """All that it knows can be read again from the table, so a decision that is not applied harms nothing.

    Its methods let a module's errors through.
    """

    def __init__(self, module: Module | None) -> None:
        self.module = module
        self._table: Table | None = None
        self._ruleset: Note | None = None
        self._rules: Rules[Any, Any]
        self._known: list[_Known] = []
        """The table as it stands, and as the last decision would leave it."""

    def begin(self, table: Table, chosen: Mapping[str, str], chance: Chance) -> Changes:
        """Set a game up, in place of all that is on the table."""
        if not self.module:
            raise Unplayable("this server does not have the game's rules")
        game, rules = table.game, self.module(len(table.game.seats), chosen)
        fresh = _unshuffled(game, chance)
        draft, stage = Draft(fresh, 0, chance), stage_of(game)
        draft.notes[RULES] = Ruleset(rules.version, dict(chosen))
        if clock := clock_in(chosen):
            fresh.notes["clocks"] = Clocks((float(clock[0]),) * rules.seats, clock[1], None)
        state = rules.start(chance)
        self._show(draft, rules, stage.survey(fresh), state, (), 0)
        if clock:
            draft.notes["clocks"] = replace(fresh.notes["clocks"], since=None)
        fresh.apply(draft.changes())
        return Changes(
            [(table.pieces.get(n), fresh.pieces.get(n)) for n in sorted({*table.pieces, *fresh.pieces})],
            [(pile, None) for pile in table.piles.values()],
            [],
            SPECTATOR,
            [(table.notes.get(key), fresh.notes.get(key)) for key in sorted({*table.notes, *fresh.notes})],
        )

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
        self.play(draft, *self._match(draft, known, gesture), handles)

    def play(self, draft: Draft, action: Any, gesture: Gesture, handles: Collection[int] = ()) -> None:
        """The action is legal, and no steps are being shown."""
        known, seat, rules = self._recall(draft.table), draft.seat, self._rules
        state, plies = known.state, known.position.plies
        after = rules.apply(state, seat, action, draft.chance)
        if draft.chance.lucky and not rules.open:
            draft.mixed = SPECTATOR
        if notation := _text(rules.notation(state, seat, action)):
            ply = Ply(plies := plies + 1, seat, notation, encode(action).decode() if rules.open else "")
            draft.notes[ply.key] = ply
        words = _text(rules.tell(state, seat, action, after)) or (
            f"played {notation}" if notation else "moved"
        )
        # From a hand, so that the server must swear to what the others did not see.
        draft.events.append(Event("play", seat, source="" if rules.open else f"hand:{seat}", text=words))
        steps = rules.steps(state, seat, action, after)
        self._remember(known, self._show(draft, rules, known.arranged, after, steps, plies, gesture, handles))

    def step(self, draft: Draft) -> None:
        """Go on from the picture that is being shown to the next."""
        known = self._recall(draft.table)
        steps, plies = steps_of(known.position)[1:], known.position.plies
        draft.mixed = SPECTATOR if known.position.mixed else 0
        self._remember(known, self._show(draft, self._rules, known.arranged, known.state, steps, plies))

    def forfeit(self, draft: Draft, on_time: bool) -> None:
        state = self.state(draft.table)
        if position_in(draft.table).steps:
            raise Refuse(_WAIT)  # The move may have decided the game already.
        scores = self._rules.forfeit(state, draft.seat, on_time)
        finish(draft, scores, "on time" if on_time else "by resignation")

    def blame(self, error: Exception) -> str:
        """Log an error of the module, and give what the players may be told of it."""
        _log.error("A rule module failed", exc_info=error)
        if isinstance(error, Unplayable):
            return str(error)
        # The error's own words may name a hidden card.
        words = f": {error}" if self.module and self.module.open else ""
        return f"its rules failed ({type(error).__name__}{words[:200]})"

    def _match(self, draft: Draft, known: _Known, wanted: Gesture) -> tuple[Any, Gesture]:
        """A gesture needs its word only where that tells it from another."""
        actions, gestures = known.choices.get(draft.seat) or ((), [])
        with suppress(ValueError):
            return actions[gestures.index(wanted)], wanted
        if len(encode(wanted)) > _MAX_GESTURE:
            raise Refuse("The rules do not allow that.")
        if alike := [at for at, each in enumerate(gestures) if each.means(wanted)]:
            if len(alike) > 1:
                raise Refuse(f"Say which: {', '.join(gestures[at].word for at in alike[:8])}.")
            return actions[alike[0]], gestures[alike[0]]
        waiting, seats = standing_in(draft.table).waiting, draft.game.seats
        if draft.seat not in waiting:
            names = " and ".join(seats[seat - 1].name for seat in waiting)
            raise Refuse(f"It is {names}'s turn." if len(waiting) == 1 else f"Wait for {names}.")
        try:
            reason = self._rules.why_not(self._rules.observe(known.state, draft.seat), draft.seat, wanted)
        except Exception:
            # To pause the table for this would let any odd gesture stop the clocks.
            _log.info("A rule module could not explain a refusal", exc_info=True)
            reason = ""
        raise Refuse(_text(reason) or "The rules do not allow that.")

    def _show(
        self,
        draft: Draft,
        rules: Rules[Any, Any],
        was: Arranged,
        state: Any,
        steps: Sequence[Step],
        plies: int,
        gesture: Gesture = _NO_GESTURE,
        handles: Collection[int] = (),
    ) -> _Known:
        """Lay out the first of the steps, or else the state itself."""
        layout = steps[0].layout if steps else rules.layout(state)
        arranged = arrange(draft, stage_of(draft.game), was, layout, gesture, handles)
        position, choices = Position(encode(state), plies), {}
        notes = draft.table.notes
        own_move = 0 < draft.seat == turn_in(notes) and plies > position_in(draft.table).plies
        if steps:
            due, says = draft.now + steps[0].seconds, _text(steps[0].says)
            position = Position(position.state, plies, encode(steps), due, draft.seat, bool(draft.mixed))
            hand_over(draft, 0, own_move)
            _stand(draft, Standing((), says))
            draft.events += [Event("note", 0, text=says)] if says else []
        elif waiting := tuple(rules.actors(state)):
            choices = _choices(rules, state)
            if not all(seat in choices for seat in waiting):
                raise ValueError("a seat that is waited for has no actions")
            hand_over(draft, waiting[0] if len(waiting) == 1 else 0, own_move)
            _stand(draft, Standing(waiting, _text(rules.status(state))))
        else:
            finish(draft, rules.outcome(state) or (), _text(rules.status(state)))
        draft.notes[POSITION] = position
        return _Known(position, state, arranged, choices)

    def _recall(self, table: Table) -> _Known:
        rules, position = self.rules(table), table.notes[POSITION]
        for known in self._known:
            if known.position is position:
                return known
        assert isinstance(position, Position)
        state = decoders(type(rules)).state.decode(position.state)
        choices = {} if position.steps or not rules.actors(state) else _choices(rules, state)
        self._known = [_Known(position, state, stage_of(table.game).survey(table), choices)]
        return self._known[0]

    def _remember(self, now: _Known, then: _Known) -> None:
        self._known = [then, now]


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


def finish(draft: Draft, scores: Scores, how: str) -> None:
    seats, best = draft.game.seats, max(scores)
    winners = [seat.name for seat, score in zip(seats, scores, strict=True) if score == best]
    won = f"{' and '.join(winners)} win{'s' * (len(winners) == 1)}"
    result = f"{'Draw' if len(winners) == len(seats) > 1 else won} {how}".strip()
    hand_over(draft, 0)
    _stand(draft, Standing((), result, tuple(map(float, scores))))
    draft.events.append(Event("note", 0, text=result))


def _unshuffled(game: Game, chance: Chance) -> Table:
    table = set_up(changed(game, setup=()), chance)
    table.game = game
    return table


def _text(words: str) -> str:
    """A module's words, fit for the journal and for a save, which would not read back otherwise."""
    return str(words or "")[: MAX_CHAT // 2]


def _stand(draft: Draft, standing: Standing) -> None:
    if standing != draft.table.notes.get(STANDING):
        draft.notes[STANDING] = standing


def _choices(rules: Rules[Any, Any], state: Any) -> dict[int, Choices]:
    gesture = rules.gesture
    return {
        seat: Choices(actions, [gesture(state, seat, action) for action in actions])
        for seat in range(1, rules.seats + 1)
        if (actions := rules.actions(state, seat))
    }
