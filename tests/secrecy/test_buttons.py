"""The two-table test, for buttons and house rules."""

from collections import Counter
from random import Random

import pytest

from pot.engine import sitting
from pot.engine.pressing import Press
from pot.engine.referee import Referee
from pot.model import requests as r
from pot.model.game import COMMON
from pot.model.state import EVERYONE
from pot.model.table import Table
from pot.rules.written import survey
from tests.games import KEY
from tests.homely import RULES, homely
from tests.randomplay import Chooser, random_request
from tests.secrecy.rooms import Scene
from tests.secrecy.test_two_tables import Leak, Streams, _difference, run
from tests.secrecy.twins import twin

PRYING = """
button Pry
    require sum(card.rank for card in cards) % 2, or say "{cards} make {sum(card.rank for card in cards)}."
    for each card in cards where card.rank > 2
        raise wins by card.rank
    log "saw {cards}, and {wins}"
forbid moving a card to table if sum(other.rank for other in cards) % 4 = 0, saying "{card}: {cards}"
"""
TITLES = "Deal", "Turn one up", "Boast", "Collect", "New round", "Pry", "Pry"


def two_tables(steps, patch):
    package, rng, sent = homely(RULES + PRYING), Random(3), Counter()
    game, house = package.game(), package.house()
    patch.setattr(sitting, "Referee", lambda module: Referee(module, house=house))
    scene = Scene(game, KEY, sitting.first_snapshot(game, KEY))
    for seat in range(4):
        scene.connect(seat)
    for step in range(steps):
        patch.setattr(sitting, "Chance", lambda key, _, step=step: Streams(key, step + 1))
        snapshot, table = scene.sitting.snapshot(), scene.table
        before = Table(game, table.pieces.values(), table.piles.values(), table.notes.values())
        actor, message = random_request(before, rng)
        if (roll := rng.random()) < 0.35:
            message = Press(rng.choice(TITLES))
        elif roll < 0.7:
            own = Chooser(before, actor, rng).own()
            message = rng.choice(
                [r.Put(own, "discards"), r.Move([(own[0], 0, 99)], COMMON, "down"), r.Draw("deck")]
            )
        seat = rng.choice([actor, actor, 0, 1, 2, 3])
        first, accepted, data = run(game, snapshot, seat, actor, message)
        other = twin(snapshot, before, first.table, seat, actor, message, rng)
        _, accepted_too, data_too = run(game, other, seat, actor, message)
        # The actor may see more than the viewer, and be refused on the one table for that.
        if (accepted == accepted_too or seat == actor) and data != data_too:
            raise Leak(step, seat, actor, message, *_difference(data, data_too))
        sent[getattr(message, "button", "")] += accepted
        sent.update(
            word for word in ("does not match", "the limit", "no four", " make ") if word.encode() in data
        )
        if accepted:
            scene.send(actor, message)
    return sent


def test_no_button_and_no_house_rule_tells_a_secret(monkeypatch):
    sent = two_tables(200, monkeypatch)

    assert all(sent[each] for each in (*TITLES, "does not match", "the limit", "no four", " make "))


def test_rules_that_see_every_piece_are_found_out(monkeypatch):
    monkeypatch.setattr(survey, "knowers", lambda *_: EVERYONE)

    with pytest.raises(Leak):
        two_tables(200, monkeypatch)
