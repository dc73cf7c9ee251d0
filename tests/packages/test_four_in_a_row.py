"""Four in a row, whose rules are written."""

from random import Random

from pot.rules import Gesture
from pot.runner.conformance import check
from pot.runner.exploring import count
from pot.runner.loading import variant
from tests.bench._written import agreeing

PACKAGE, _, RULES = variant("four-in-a-row")


def test_it_conforms():
    assert check(PACKAGE, games=2) >= 14


def test_its_rules_take_under_25_lines():
    assert len(PACKAGE.written_text.splitlines()) < 25


def test_there_are_2401_ways_to_make_four_moves():
    assert count(RULES, 4) == 2401


def test_random_games_agree_with_open_spiel():
    assert agreeing.four_in_a_row(games=100) > 1500


def test_a_disc_cannot_hang_in_the_air():
    why = RULES.why_not(RULES.start(Random()), 1, Gesture("red-discs", "slots/d4"))
    assert why == "A disc falls to the lowest free slot."
