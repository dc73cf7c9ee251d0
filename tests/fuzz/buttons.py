"""Random and damaged buttons and house rules, at a free table where anything else may be done too."""

from pot.engine import saving
from pot.errors import PotError
from pot.model.state import Refusal
from pot.package import load
from tests.fuzz.authors import Author
from tests.fuzz.packaging import told
from tests.fuzz.written import LAB, OPTIONS
from tests.homely import Home, homely
from tests.randomplay import random_request

FEW = 4
GAMES = [homely(), load("cards")]


def case(random):
    author = Author(random)
    if random.random() < 0.3:
        game = random.choice(GAMES)
        text = author.spoilt(game.written_text)
    else:
        game, text = LAB, OPTIONS + author.house()
        text = author.spoilt(text) if random.random() < 0.2 else text
    with told():
        home = Home(package=game.rewritten(text))
    if not (house := home.sitting.referee.house):
        return
    for _ in range(20):
        seat, request = random_request(home.table, random)
        request = random.choice([*house.buttons]) if house.buttons and random.random() < 0.5 else request
        if not isinstance(entry := home.ask(request, seat), Refusal):
            home.sitting.apply(entry)
    house.shown(home.table.notes)
    try:
        saving.check(home.game, saving.saved(home.sitting, "", {}, 0))
    except PotError as error:
        raise AssertionError("the buttons have left a table that cannot be saved") from error
