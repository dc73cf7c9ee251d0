"""How the games without Python are laid out."""

from pathlib import Path

import pytest

import pot_packages
from pot.package import load
from pot.table import cover

GAMES = Path(pot_packages.__file__).parent


@pytest.mark.parametrize("players", range(2, 7))
def test_no_piggy_bank_is_turned_with_its_seat(players):
    game = load(str(GAMES / "pig")).game(players)
    banks = [start for start in game.starts if "score" in game.kinds[start.kind].marks]

    assert len({(bank.x, bank.y) for bank in banks}) == players
    assert {bank.angle for bank in banks} == {0}


def test_no_disc_floats_in_the_gallery():
    game = load(str(GAMES / "four_in_a_row")).game()
    slots = {point: name for name, point in game.grids[0].points.items()}
    _, (_, *discs) = cover._board(game)
    filled = {slots[disc.x, disc.y] for disc in discs}

    assert len(filled) == len(discs) > 4
    assert all(row == "1" or f"{column}{int(row) - 1}" in filled for column, row in filled)
