"""Each planted fault fails the check, with words that say what to mend."""

import random

import pytest

from pot.errors import PotError
from pot.rules import Gesture, Laid, Rules
from pot.runner.conformance import Nonconforming, check
from pot_packages.tic_tac_toe.rules import TicTacToe

REAL = TicTacToe(2, {})


def test_sound_rules_pass(high_card):
    assert 5 * 5 <= check("tic-tac-toe", games=5) <= 5 * 9
    assert check(high_card, options={"clock": "1+0"}, games=5) == 5 * 8


def _counting(self, state, seat, action):
    self.counted = getattr(self, "counted", 0) + 1
    return f"move {self.counted}"


@pytest.mark.parametrize(
    ("method", "faulty", "words"),
    [
        ("apply", lambda self, state, *_: state, "has not ended"),
        ("apply", lambda self, *given: list(REAL.apply(*given)), "comes back from JSON"),
        ("apply", lambda self, *given: 1 / 0, r"raised ZeroDivisionError.* at .*test_conformance.py:\d+"),
        (
            "apply",
            lambda self, s, seat, _, rng: REAL.apply(s, seat, random.choice(REAL.actions(s, seat)), rng),
            "only from `rng`",
        ),
        ("actions", lambda self, state, seat: (), "has no actions"),
        ("actions", lambda self, *given: [float(each) for each in REAL.actions(*given)], "raised TypeError"),
        ("actors", lambda self, state: (0,), "seats count from 1"),
        ("outcome", lambda self, state: None, "just when nobody acts"),
        ("outcome", lambda self, state: REAL.outcome(state) and (1,), "one score for each"),
        ("gesture", lambda self, *_: Gesture("crosses", "squares/a1"), "its own word"),
        ("gesture", lambda self, state, seat, at: Gesture("crosses", f"squares/{at}"), "no spot"),
        ("gesture", lambda self, state, seat, at: Gesture("squares/a1", "crosses", str(at)), "has nothing"),
        ("gesture", lambda self, state, seat, at: Gesture(word=at + 1), "gesture .* comes back from JSON"),
        ("layout", lambda self, state: {"squares/a1": "queen"}, "no kind 'queen'"),
        ("layout", lambda self, state: {"squares": ("x",) * 6}, "too few of 'x'"),
        ("layout", lambda self, state: {"squares/a1": Laid("x", "back")}, "no side 'back'"),
        ("why_not", lambda self, state, seat, made: made.target.split("/")[1], "must answer any gesture"),
        ("notation", _counting, "loaded afresh"),
    ],
)
def test_a_planted_fault_is_named(method, faulty, words):
    module = type("Faulty", (TicTacToe,), {method: faulty})
    assert issubclass(module, Rules)
    with pytest.raises(Nonconforming, match=f"Tic-tac-toe, game 1 of seed 0, after .*{words}"):
        check("tic-tac-toe", module=module, longest=20)


@pytest.mark.parametrize(
    ("notation", "shown"),
    [(TicTacToe.notation, "[abc][123]"), (Rules.notation, r"crosses to squares/\w+"), (None, r"\d")],
)
def test_the_actions_before_a_fault_are_told_as_a_player_would(notation, shown):
    module = type("Faulty", (TicTacToe,), {"apply": lambda *_: 1 / 0, "notation": notation})
    with pytest.raises(Nonconforming, match=f"The last actions: {shown} by X$"):
        check("tic-tac-toe", module=module)


def test_a_sample_must_agree_with_what_was_seen(high_card):
    class Careless(high_card.module):
        def sample(self, knowledge, rng):
            return self.start(rng)

    with pytest.raises(Nonconforming, match=r"not as seat \d observed it"):
        check(high_card, module=Careless)


@pytest.mark.parametrize(("lose", "words"), [(True, "has lost a 'c"), (False, "but the table has")])
def test_a_table_that_is_not_as_the_layout_says_fails(high_card, monkeypatch, lose, words):
    def send_home(self):
        for _, piece in (each for pieces in self._free.values() for each in pieces if lose):
            self._draft.pieces[piece.number] = None

    monkeypatch.setattr("pot.rules.arranging._Arranging.send_home", send_home)
    with pytest.raises(Nonconforming, match=words):
        check(high_card)


def test_a_game_with_no_rules_is_told_so():
    with pytest.raises(PotError, match="has no rules"):
        check("dice")
