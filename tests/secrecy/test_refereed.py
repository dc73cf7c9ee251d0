"""No game with rules tells a viewer what it cannot know. See refereed.py for how that is tried."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from pot.engine import meaning, refereeing
from pot.errors import PotError
from pot.package import bundled, load
from pot.package.modules import rules_of
from pot.rules import Laid, Picture, Step
from pot.runner.loading import variant
from pot_packages.hearts.rules import QUEEN, Play
from pot_server.bots import Bots
from pot_server.room import Room
from tests.runner.conftest import high_card  # noqa: F401  It installs the trial games.
from tests.secrecy.refereed import Leak, forks, shadows

SECRETIVE = [name for name in bundled() if (module := rules_of(name)) and not module.open]
SECRETIVE += ["crazy-eights", "duel"]  # Their rules are written.


def variants(package, rng, count):
    """The usual game, and then others at random."""
    yield variant(package)
    for _ in range(count - 1):
        options = {
            name: rng.choice(each.choices) for name, each in package.module.options.items() if each.choices
        }
        with suppress(PotError):  # Not all options go together.
            yield variant(package, rng.choice(package.seats), options)


@pytest.mark.parametrize("name", SECRETIVE)
def test_a_bundled_game_keeps_its_secrets(name):
    package, rng, done = load(name), Random(name), Counter()
    for each in variants(package, rng, 3):
        done += forks(each, 12, rng)
        done["observed"] += shadows(each, rng)

    assert min(done["unlike"], done["played"]) > done["forks"] / 2, done
    assert done["observed"] and done["by bots"], done


def _held(state):
    """A secret: who holds the highest card."""
    return state.hands.index(max(state.hands)) + 1


def _noticed(ask):
    def leaky(room, client, request):
        ask(room, client, request)
        room.tell_people()

    return leaky


def _unpaused(later):
    return lambda bots, key, seconds, work: later(bots, key, 0, work)


def _claim_noticed(ask):
    return lambda bots, *rest: ask(bots, *rest) and not bots._room.tell_people()


def _hurried(due):
    return lambda sitting: (
        due(sitting) and due(sitting) - len(sitting.table.notes["position"].claims or ()) / 9
    )


def _unable_are_skipped(true):
    def leaky(self, state, seat, action, rng):
        after = true(self, state, seat, action, rng)
        able = tuple(each for each in after.asked if len(self.actions(after, each)) > 1)
        return replace(after, asked=able or after.asked)

    return leaky


def _seat_2_sees_1(true):
    def leaky(self, state):
        layout = true(self, state)
        return layout | {"hand:1": tuple(Laid(key, shown=(2,)) for key in layout["hand:1"])}

    return leaky


def _hurrying(true):
    return lambda self, state, *rest: [
        replace(each, seconds=_held(state)) for each in true(self, state, *rest)
    ]


# A game, where the leak goes (by default, in its rules), and what makes it from the true function.
LEAKS = {
    "the log": ("snap", None, "tell", lambda _: lambda self, state, *rest: f"fears {_held(state)}"),
    "a prompt": ("snap", None, "prompt", lambda _: lambda self, state, seat: f"Mind {_held(state)}"),
    "a badge": ("snap", None, "picture", lambda _: lambda self, state: Picture((f"{_held(state)}",))),
    "a layout": ("snap", None, "layout", _seat_2_sees_1),
    "a step": (
        "snap",
        None,
        "steps",
        lambda _: lambda self, s, *_: [Step(self.layout(s), says=f"{_held(s)}")],
    ),
    "a range": (
        "snap",
        None,
        "gesture",
        lambda true: lambda self, s, *rest: replace(true(self, s, *rest), most=9 + _held(s)),
    ),
    "a refusal": (
        "snap",
        meaning,
        "_why_not",
        lambda _: lambda draft, rules, state, _: f"Mind {_held(state)}.",
    ),
    "a window's length": ("snap", None, "window", lambda _: lambda self, s: _held(s) * bool(s.asked)),
    "who is asked to claim": ("snap", None, "apply", _unable_are_skipped),
    "an answer shortens the wait": ("snap", refereeing, "due", _hurried),
    "a bot moves once it has thought": ("hearts", Bots, "_later", _unpaused),
    "a bot's claim is noticed": ("snap", Bots, "_ask", _claim_noticed),
    "an answer is noticed": ("snap", Room, "ask", _noticed),
    "a trick's time": ("hearts", Play, "steps", _hurrying),
    "observe tells of the queen": (
        "hearts",
        Play,
        "observe",
        lambda true: (
            lambda self, s, seat: replace(
                seen := true(self, s, seat), barred=(*seen.barred, *(hand & QUEEN for hand in s.hands))
            )
        ),
    ),
    "observe holds all": ("snap", None, "observe", lambda _: lambda self, state, seat: state),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_planted_leak_is_found(leak, monkeypatch, high_card):  # noqa: F811
    game, where, name, spoil = LEAKS[leak]
    chosen, rng = variant(game), Random(0)
    where = where or type(chosen.rules)
    monkeypatch.setattr(where, name, spoil(getattr(where, name)))

    with pytest.raises(Leak):
        for _ in range(20):
            shadows(chosen, rng) if name == "observe" else forks(chosen, 12, rng)


def test_a_pause_for_claims_is_the_same_whoever_can_claim_or_has(high_card):  # noqa: F811
    chosen, rng = variant("snap"), Random(0)

    assert sum(forks(chosen, 12, rng)["windows"] for _ in range(8)) == 24
    assert sum(shadows(chosen, rng) for _ in range(3))
