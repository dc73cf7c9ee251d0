"""The table round the deck: tableaus, action cards and chips."""

from math import pi, tan
from typing import Any

from pot_designer.importing.cards.deck import piles
from pot_designer.importing.cards.layout import Layout, back

HAND = 6
_MOST_PLAYERS = (4, 5, 6, 6, 5, 5)
_PRESTIGE = 3
_ACTIONS = {
    "explore-far": ("Explore +5", "See 5 more cards."),
    "explore-deep": ("Explore +1 +1", "See 1 more card, and keep 1 more."),
    "develop": ("Develop", "Your development costs 1 less."),
    "settle": ("Settle", "Draw a card after you place a world."),
    "trade": ("Consume: trade", "First sell a good for cards:\nnovelty 2, rare 3, gene 4, alien 5."),
    "double": ("Consume: 2× VP", "Your goods earn twice the points."),
    "produce": ("Produce", "Also put a good on one windfall world."),
}


def table(cards: dict[str, Any], expansion: int, most: int) -> dict[str, Any]:
    """The cards are enough for `most` players."""
    players = range(2, min(_MOST_PLAYERS[expansion], most) + 1)
    pieces: dict[str, Any] = {
        "actions": {
            "in": "hand",
            "fields": {"ink": "#4a5260"},
            "face": Layout(subtitle=("Action",), text="{bonus}").face(),
            "back": back("Action", "{seat-colour}"),
            "kinds": {
                f"action-{key}": {"name": name, "fields": {"bonus": bonus}}
                for key, (name, bonus) in _ACTIONS.items()
            },
        },
        "point": _chip("victory point", "1", "#a87800") | {"per-seat": True, "count": 12, "in": "points"},
        "spare-point": _chip("spare victory point", "1", "#6b5a2e"),
    }
    containers: dict[str, Any] = piles() | {
        "start-worlds": {"at": [-120, 0], "facing": "down", "accepts": "cards"},
        "points": {"at": [120, -22], "size": 38, "accepts": "point"},
        "spare-points": {"at": [120, 26], "size": 38, "supply": "spare-point"},
        "action": {
            "per-seat": True,
            "accepts": "actions",
            "facing": "down",
            "draw": "owner",
            "look": "owner",
        },
    }
    if expansion == _PRESTIGE:
        pieces["further-point"] = _chip("victory point", "1", "#a87800") | {"count": 5, "in": "points"}
        containers["points"]["accepts"] = ["point", "further-point"]
        pieces["prestige"] = _chip("prestige", "★", "#6b4796")
        containers["prestige"] = {"at": [0, -75], "size": 38, "supply": "prestige"}
    starting = [
        {"shuffle": "start-worlds"},
        {"deal": 1, "from": "start-worlds", "to": "tableau", "facing": "up"},
        {"deal": "all", "from": "start-worlds", "to": "deck"},
    ]
    return {
        "name": "Race for the Galaxy",
        "players": list(players),
        "upright": True,
        "grids": {"tableau": {"per-seat": True, "columns": 6, "rows": "1..2", "step": [70, 95], "reach": 25}},
        "containers": containers,
        "setup": [*starting, {"shuffle": "deck"}, {"deal": HAND, "from": "deck", "to": "hand"}],
        "variants": [_seating(count) for count in players],
        "pieces": pieces | {"cards": cards},
    }


def _seating(players: int) -> dict[str, Any]:
    """The tableaus lie as near the centre as they can without touching."""
    inner = max(round(215 / tan(pi / players)), 170)
    across = 2 * (inner + 210)
    return {
        "when": {"players": players},
        "table": {"size": across} if players in (2, 4) else {"size": across + 110, "outline": "round"},
        "grids": {"tableau": {"at": [0, inner + 95]}},
        "containers": {"action": {"at": [0, inner - 55]}},
    }


def _chip(name: str, sign: str, colour: str) -> dict[str, Any]:
    face = [
        {"shape": "hex", "fill": colour, "stroke": "#ffffff90", "line": 0.8},
        {"text": sign, "size": 12, "colour": "white", "bold": True},
    ]
    return {"name": name, "size": [26, 22.5], "outline": "hex", "face": face}
