"""Buttons and house rules at the real server."""

import pytest

from pot.client import RefusedError, host, join
from pot.engine.consent import Propose
from pot.model.view import View
from tests.homely import RULES, files, homely


def test_a_game_with_buttons_is_played_undone_revised_replayed_and_proven(server, tmp_path):
    for name, data in files(RULES).items():
        (tmp_path / name).write_bytes(data)
    with host(tmp_path, name="Ann", server=server.invite) as ann, join(ann.invite, "Bob") as bob:
        assert bob.buttons == ["Deal", "Turn one up", "Boast", "Collect", "New round"]
        ann.press("Deal")
        with pytest.raises(RefusedError, match="Three in hand is the limit"):
            bob.draw("deck", 2)
        bob.press("New round")
        assert bob.variables == {"round": "2", "wins": "South 0, West 0, North 0"} and not bob.hand
        bob.undo()
        ann.vote()
        bob.wait_until(lambda: bob.hand)
        assert "You rewound the table to before “You pressed “New round””" in bob.log
        assert [bob.name_of(card) for card in bob.hand] == ["b3", "g4"] and bob.variables["round"] == "1"
        ann.press("New round")
        past = bob.replay(1)
        assert len(View(past.game, past.view).contents("hand:2")) == 2
        ann.ask(Propose("end"))
        bob.vote()
        verdict = bob.verify()
        assert verdict.fair and verdict.lucky == 2

    with host(tmp_path, server=server.invite, playtest=True) as ann:
        ann.press("New round")
        ann.revise(homely("variable round = 1\nbutton Next: raise round by 10"))
        ann.press("Next")
        assert (ann.buttons, ann.variables, len(ann.draw("deck", 5))) == (["Next"], {"round": "12"}, 5)
