"""A saved table with its rules on, as a server opens it."""

from types import SimpleNamespace

from msgspec import json
from msgspec.structs import replace

from pot.engine import saving
from pot.model.notes import Ruleset
from pot.package import load
from pot_server.resuming import decoded, encoded_set_up
from tests.runner.test_refereeing import Refereed


def test_the_rules_are_given_only_options_that_the_game_offers():
    package = load("tichu")
    options = package.chosen({})
    table = saving.saved(Refereed(package).sitting, package.hash, options, 0)
    odd = {"pause": "1e9 seconds"}
    notes = [replace(note, options=odd) if isinstance(note, Ruleset) else note for note in table.notes]
    header = SimpleNamespace(package=package.hash, seats=4, options=options, key=b"key")

    opened = decoded(encoded_set_up(package, header, json.encode(replace(table, notes=notes))))

    assert [note.options for note in opened.notes if isinstance(note, Ruleset)] == [options]
