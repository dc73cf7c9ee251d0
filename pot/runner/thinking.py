"""Puts a bot's question to it as a table sends it, in a server's worker or in a client."""

from functools import cache
from statistics import fmean
from typing import Any, get_type_hints

from msgspec import json

from pot.bots.contract import Bot, Budget, Turn
from pot.protocol.messages import Known
from pot.rules import Gesture, Rules, Seen
from pot.rules.coding import decoders

_LEAD = 0.05
"""Of a win. A bot that expects to be further ahead than this plays on."""


def move(bot: Bot, known: Known, budget: Budget) -> Gesture | None:
    """None where a seat that is not waited for does nothing. Raises ValueError for an illegal action."""
    rules, turn = bot.rules, _turn(bot.rules, known, budget)
    listed = list(turn.actions)  # A user's bot may shuffle the turn's own.
    action = bot.choose(turn) if known.waited else bot.volunteer(turn)
    if action in listed:
        return known.gestures[listed.index(action)]
    if action is None and not known.waited:
        return None
    if any(each.most for each in known.gestures):
        sized = rules.gesture(rules.sample(turn.knowledge, bot.dice), known.seat, action)
        if any(each.most and each.amount <= sized.amount <= each.most for each in known.gestures):
            return sized
    raise ValueError(f"it chose {action!r}, which is not one of its actions")


def takes_draw(bot: Bot, known: Known, budget: Budget) -> bool:
    """Only where it is not ahead, and has no secret that its answer would tell of."""
    if not bot.rules.open:
        return False
    state, advice = _turn(bot.rules, known, budget).knowledge, bot.advice
    guess = advice.evaluate(state)
    ends = [guess] if guess else [advice.play_out(state, bot.dice) for _ in budget.rounds()]
    scores = [fmean(each) for each in zip(*ends, strict=True)]
    return scores[known.seat - 1] - fmean(scores) <= _LEAD


def _turn(rules: Rules[Any, Any], known: Known, budget: Budget) -> Turn:
    module = type(rules)
    types: list[Any] = [each.type for each in decoders(module)]
    knowledge, actions = _decoders(*types, module.observe, module.open)
    return Turn(known.seat, knowledge.decode(known.knowledge), actions.decode(known.actions), budget)


@cache
def _decoders(
    state: Any, action: Any, observe: Any, is_open: bool
) -> "tuple[json.Decoder[Any], json.Decoder[Any]]":
    """Knowledge is a Seen of the state, unless `observe` names a plain class of its own.

    It is not kept by the rules' class, which for written rules would keep a whole package alive.
    """
    told = get_type_hints(observe).get("return")
    if not isinstance(told, type) or told in (Any, Seen):
        told = state if is_open else Seen[state]
    return json.Decoder(told), json.Decoder(list[action])
