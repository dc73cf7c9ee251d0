"""A planted leak for each of the auditor's checks."""

from typing import get_args

import pytest
from msgspec.structs import replace

from pot.engine import holds, meaning, referee, replay, saving, voting
from pot.engine.consent import Propose
from pot.engine.players import Player
from pot.model import draft, sight
from pot.model.game import hand
from pot.model.state import EVERYONE
from pot.protocol.messages import Grab, Seek, ToClient, Wonder
from pot.protocol.thinking import known
from pot_server import briefing, replays
from tests.secrecy.test_two_tables import _after, _grab_fronts, _locked_if_hidden
from tests.simulation.asking import Asker
from tests.simulation.auditor import CHECKS
from tests.simulation.checks import Fault
from tests.simulation.evening import Evening


def test_every_message_has_its_check():
    assert set(CHECKS) == {*get_args(ToClient), bytes}


def _changing(change):
    """Makes a leak of a function of what the true one gave, and of its arguments."""
    return lambda true: _after(true, change)


def _instead(function):
    return lambda _: function


def _card(table, seat=2):
    return table.game.kinds[table.contents(hand(seat))[0].kind]


def _telling(choices, sitting):
    return {seat: each._replace(prompt=_card(sitting.table).name) for seat, each in choices.items()}


def _offering(choices, sitting):
    gesture = meaning.Gesture(kinds=(_card(sitting.table).key,))
    return {seat: each._replace(gestures=[gesture]) for seat, each in choices.items()}


def _whispering(_, __, plan, *rest):
    plan.events[:] = [replace(each, text=_card(plan.table).name) for each in plan.events]


def _fronts(summary, table, place):
    held = table.contents(place) if summary.backs else ()
    return replace(summary, backs=tuple((table.game.kinds[each.kind].faces[0], 1) for each in held))


def _over(entry, *_):
    return replace(entry, votes=replace(entry.votes, over=True, opened=entry.votes.asked))


_FREE, _RULED = ("homely", False), ("hearts", True)
# What must be found to have leaked, at which table, where it is planted, and what makes it.
LEAKS = {
    "a face": (_RULED, briefing, "whole_view", lambda true: lambda t, _, log: true(t, EVERYONE, log)),
    "a face among backs": (_RULED, sight, "summary", _changing(_fronts)),
    "a hidden mark": (_FREE, sight, "_marks", _instead(lambda *_: {"rank": 1})),
    "a place in another's area": (_FREE, sight, "_summarised", _instead(lambda *_: True)),
    "the rules' state": (_RULED, sight, "POSITION", _instead("")),
    "a line": (_FREE, sight, "_told", _instead(lambda event, viewer: event)),
    "a name in the log": (_RULED, referee.Referee, "_advance", _changing(_whispering)),
    "a name in a refusal": (_RULED, meaning, "_why_not", _instead(lambda plan, *_: _card(plan.table).name)),
    "a refusal rests on": (_FREE, draft.Draft, "find", _locked_if_hidden),
    "a name in a prompt": (_RULED, briefing.refereeing, "choices", _changing(_telling)),
    "a name in a move": (_RULED, briefing.refereeing, "choices", _changing(_offering)),
    "another seat's moves": (_RULED, briefing, "own_moves", lambda true: lambda of, _: true(of, EVERYONE)),
    "a bot's memory": (_RULED, briefing, "knowledge", _instead(lambda r, _, seat: known(r.sitting, seat))),
    "a held face": (_FREE, holds.Holds, "grab", _changing(_grab_fronts)),
    "a held piece": (_RULED, holds.Holds, "grab", _changing(lambda held, _, t, seat, wanted, s: wanted)),
    "a hand in the replay": (_FREE, replays, "scene", _changing(lambda s, *_: s._replace(seats=(1, 2)))),
    "a face reached": (_RULED, replay, "viewer_of", _instead(lambda *_: EVERYONE)),
    "a save without consent": (_FREE, voting, "_count", _changing(lambda e, *_: replace(e, saver=e.player))),
    "a save with handles": (_FREE, saving, "replace", _instead(lambda value, **_: value)),
    "the host's invites": (_FREE, briefing, "invites_for", _instead(lambda room, _: room.invites(0))),
    "a key or a token": (_FREE, Player, "public", _instead(lambda player: replace(player, bot=player.token))),
    "the offer of a journal": (_FREE, voting, "_count", _changing(_over)),
}
# What players do more often, where a leak would otherwise take long to come upon.
MENTIONS = {
    "a bot's memory": lambda a: Wonder(a.seat),
    "a held face": lambda a: Grab(a.seat, 0, 0, tuple(a.own())),
    "a held piece": lambda a: Grab(a.seat, 0, 0, tuple(a.own())),
    "a hand in the replay": lambda a: Seek(1),
    "a face reached": lambda a: Seek(1),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_planted_leak_is_found(leak, monkeypatch):
    table, owner, name, spoil = LEAKS[leak]
    monkeypatch.setattr(owner, name, spoil(getattr(owner, name)))
    if leak in MENTIONS:
        monkeypatch.setattr(Asker, "mention", MENTIONS[leak])
    if owner is voting:
        monkeypatch.setattr(Asker, "request", lambda _: Propose("open"))
    if owner is saving:
        monkeypatch.setattr(
            Asker, "request", lambda a: a.mirror.vote(True) if a.mirror.may_agree else Propose("save")
        )
    with pytest.raises(Fault, match=f"^secret: {leak}"):
        for seed in range(30):
            Evening(seed, *table).play(150)
