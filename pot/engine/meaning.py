"""Finds the legal action that a player's gesture means, or says why there is none."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pot.engine.announcing import text
from pot.model.draft import Draft, Refuse
from pot.model.game import Game
from pot.rules import Gesture, Rules
from pot.rules.coding import encode

_MAX_GESTURE = 2000
"""Bytes of one that is not among the legal ones as it stands. The journal keeps it for good."""
_MAX_AMOUNT = 2**63 - 1
"""The journal cannot hold a larger one."""
_log = logging.getLogger(__name__)


class Choices(NamedTuple):
    """What a seat may do, with the gesture of each."""

    actions: Sequence[Any]
    gestures: list[Gesture]
    prompt: str = ""


def choices_in(game: Game, rules: Rules[Any, Any], state: Any) -> dict[int, Choices]:
    """Of each seat that has anything to do, or to be told."""
    found, gesture = {}, rules.gesture
    for seat in range(1, rules.seats + 1):
        actions, prompt = rules.actions(state, seat), rules.prompt(state, seat)
        if actions or prompt:
            gestures = [gesture(state, seat, action) for action in actions]
            found[seat] = Choices(actions, gestures, text(game, prompt))
    return found


def meant(
    draft: Draft, rules: Rules[Any, Any], state: Any, choices: Choices | None, wanted: Gesture
) -> tuple[Any, Gesture]:
    """A gesture needs its word only where that tells it from another. Raises Refuse."""
    actions, gestures, _ = choices or Choices((), [])
    with suppress(ValueError):
        return actions[gestures.index(wanted)], wanted
    if len(encode(wanted)) > _MAX_GESTURE or max(abs(wanted.amount), abs(wanted.most)) > _MAX_AMOUNT:
        raise Refuse("The rules do not allow that.")
    alike = [at for at, each in enumerate(gestures) if each.means(wanted)]
    if wanted.amount:
        ranges = [at for at in alike if gestures[at].most]
        alike = [at for at in alike if gestures[at].amount == wanted.amount][:1]
        if ranges and not alike:
            gesture = gestures[ranges[0]]
            if not gesture.amount <= wanted.amount <= gesture.most:
                raise Refuse(f"Choose from {gesture.amount:,} to {gesture.most:,}.")
            return rules.sized(state, draft.seat, actions[ranges[0]], wanted.amount), gesture
    if len(alike) > 1:
        raise Refuse(f"Say which: {', '.join(gestures[at].word for at in alike[:8])}.")
    if not alike:
        raise Refuse(_why_not(draft, rules, state, wanted))
    return actions[alike[0]], gestures[alike[0]]


def _why_not(draft: Draft, rules: Rules[Any, Any], state: Any, wanted: Gesture) -> str:
    if draft.seat not in (waiting := rules.actors(state)):
        names = " and ".join(draft.game.seats[seat - 1].name for seat in waiting)
        return f"It is {names}'s turn." if len(waiting) == 1 else f"Wait for {names}."
    try:
        reason = rules.why_not(rules.observe(state, draft.seat), draft.seat, wanted)
    except Exception:
        # To pause the table for this would let any odd gesture stop the clocks.
        _log.info("A rule module could not explain a refusal", exc_info=True)
        reason = ""
    return text(draft.game, reason) or "The rules do not allow that."
