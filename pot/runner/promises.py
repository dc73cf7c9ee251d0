"""What a rule module promises of any one state. Each check raises Broken, which says what to mend."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any

from msgspec import MsgspecError, json

from pot.engine.meaning import Choices
from pot.model.table import Table
from pot.rules import Gesture, Layout, Rules
from pot.rules.arranging import Stage, listed
from pot.rules.coding import decoders, encode

AnyRules = Rules[Any, Any]
_gesture = json.Decoder(Gesture).decode


class Broken(Exception):
    pass


def check_state(rules: AnyRules, state: Any) -> None:
    _check_json("state", state, decoders(type(rules)).state.decode)
    rules.vet(state)
    actors, scores = rules.actors(state), rules.outcome(state)
    if bool(actors) == (scores is not None):
        raise Broken(f"`actors` gives {actors} and `outcome` {scores}: give scores just when nobody acts")
    if scores is not None and len(scores) != rules.seats:
        raise Broken(f"`outcome` gives {scores}: give one score for each of the {rules.seats} seats")
    for seat in actors:
        if not 1 <= seat <= rules.seats:
            raise Broken(f"`actors` names seat {seat}: seats count from 1 to {rules.seats}")
        if not rules.actions(state, seat):
            raise Broken(f"seat {seat} is waited for, but has no actions: let it pass, or skip it")
        if len(rules.forfeit(state, seat, True)) != rules.seats:
            raise Broken(f"`forfeit` must give one score for each of the {rules.seats} seats")


def check_choices(
    rules: AnyRules, stage: Stage, lying: Mapping[str, list[str]], choices: Mapping[int, Choices]
) -> None:
    """`lying` has the keys of the pieces on each spot."""
    game, decode = stage.game, decoders(type(rules)).action.decode
    for seat, (actions, gestures, _) in choices.items():
        meant: dict[Gesture, Any] = {}
        for action, gesture in zip(actions, gestures, strict=True):
            _check_json("action", action, decode)
            _check_json("gesture", gesture, _gesture)
            if gesture in meant:
                raise Broken(f"{meant[gesture]!r} and {action!r} are both {gesture}: give each its own word")
            meant[gesture] = action
            source, target = gesture.source, gesture.target
            if not (source or target or gesture.word):
                raise Broken(f"the gesture of {action!r} is empty: give it spots to drag between, or a word")
            for spot in source, target, gesture.aim:
                if spot and not (spot in stage.points or spot in game.containers or spot in game.private):
                    raise Broken(f"the gesture of {action!r} names '{spot}', which is no spot of the package")
            if game.private.get(source, seat) != seat:
                raise Broken(f"the gesture of {action!r} starts in '{source}', which seat {seat} cannot see")
            if source and target and source not in lying and source not in game.containers:
                raise Broken(f"the gesture of {action!r} starts on '{source}', where the layout has nothing")
            if gesture.kinds:
                _check_kinds(action, gesture, lying)
            if gesture.picture and gesture.picture not in stage.kinds:
                raise Broken(f"the picture of {action!r} is '{gesture.picture}', which is no kind's key")


def check_knowledge(rules: AnyRules, stage: Stage, state: Any, seat: int, rng: Random) -> None:
    knowledge = rules.observe(state, seat)
    world = rules.sample(knowledge, rng)
    if rules.observe(world, seat) != knowledge:
        raise Broken(f"`sample` gave {world!r}, which is not as seat {seat} observed it: {knowledge!r}")
    if tuple(rules.actors(world)) != tuple(rules.actors(state)):
        raise Broken(f"seat {seat} cannot tell who is waited for: `observe` lacks it, or `actors` is secret")
    if rules.prompt(world, seat) != rules.prompt(state, seat):
        raise Broken(f"the `prompt` of seat {seat} tells of something that it has not seen")
    if Counter(map(encode, rules.actions(world, seat))) != Counter(map(encode, rules.actions(state, seat))):
        raise Broken(f"seat {seat} has other actions in a `sample`: `observe` lacks what they depend on")
    if seat in rules.actors(state):
        for gesture in _odd_gestures(stage, rng):
            try:
                reason = rules.why_not(knowledge, seat, gesture)
            except Exception as error:
                raise Broken(f"`why_not` must answer any gesture, but {gesture} raised {error!r}") from error
            if not isinstance(reason, str):
                raise Broken(f"`why_not` must give text, but gave {reason!r} for {gesture}")


def check_table(stage: Stage, table: Table, layout: Layout) -> dict[str, list[str]]:
    """Gives the keys of the pieces on each spot."""
    game = table.game
    for counted, word in ((table.pieces.values(), "gained"), (game.starts, "lost")):
        other = game.starts if word == "gained" else table.pieces.values()
        for kind in Counter(each.kind for each in counted) - Counter(each.kind for each in other):
            if kind not in stage.supplies:
                raise Broken(f"the table has {word} a '{game.kinds[kind].key}'")
    found: dict[str, list[tuple[str, int]]] = {}
    for place in (*game.areas, *table.stacks):
        for piece in table.contents(place):
            if not (kind_of := game.kinds[piece.kind]).board:
                found.setdefault(stage.at(place, piece.x, piece.y), []).append((kind_of.key, piece.side))
    flat = stage.flat(layout)
    for spot in {*flat, *found.keys() - game.containers.keys()} - {""}:
        facing = game.containers[spot].facing if spot in game.containers else None
        looks = [(game.kinds[look.kind], look.side) for look in map(stage.look, listed(flat.get(spot, ())))]
        wanted, there = (
            [(each.key, each.side_facing(facing, side)) for each, side in looks],
            found.get(spot, []),
        )
        if sorted(wanted) != sorted(there) if spot in game.areas else wanted != there:
            raise Broken(f"the layout puts {wanted} on '{spot}', but the table has {there} (kinds and sides)")
    return {spot: [key for key, _ in pieces] for spot, pieces in found.items()}


def _check_kinds(action: Any, gesture: Gesture, lying: Mapping[str, list[str]]) -> None:
    if gesture.kinds != tuple(sorted(gesture.kinds)):
        raise Broken(f"the kinds in the gesture of {action!r} must be a sorted tuple: {gesture.kinds}")
    if gesture.source and (lacking := Counter(gesture.kinds) - Counter(lying.get(gesture.source, ()))):
        raise Broken(f"the gesture of {action!r} takes {[*lacking]}, which '{gesture.source}' lacks")


def _check_json(what: str, value: Any, decode: Callable[[bytes], Any]) -> None:
    try:
        back = decode(encode(value))
    except (MsgspecError, TypeError) as error:
        back = error
    if back != value:
        raise Broken(
            f"the {what} {value!r} comes back from JSON as {back!r}: "
            "name its exact type in `Rules[State, Action]`, and use tuples, not lists"
        )


def _odd_gestures(stage: Stage, rng: Random) -> Iterator[Gesture]:
    game = stage.game
    sorts = [*stage.rows.values(), [*game.containers], [*game.private], ["", "table", "?", "a/b", "hand:99"]]
    for _ in range(4):
        source, target = (rng.choice(rng.choice(sorts)) for _ in range(2))
        kinds = sorted(rng.choice([*stage.kinds, "?"]) for _ in range(rng.choice((0, 0, 1, 3))))
        yield Gesture(source, target, rng.choice(("", "", "?")), tuple(kinds))
