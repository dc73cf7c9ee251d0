"""PlayingCards.io's rooms: one of ours with every sort of widget, or a few widgets of a real one."""

import json
from zipfile import ZipFile

from tests.fuzz.importing import PICTURES, SAMPLES, damaged_json, damaged_zip, imports

TEXT = {"type": "text", "valueType": "dynamic", "value": "label", "x": 5, "w": 90, "h": 20, "fontSize": 12}
IMAGE = {"type": "image", "valueType": "dynamic", "value": "image", "color": "rgba(0, 9, 200, 0.5)"}
DECK = {
    **{"id": "d", "type": "cardDeck", "parent": "p", "cardWidth": 100},
    "cardTypes": {name: {"label": name, "image": f"package://userassets/{name}"} for name in PICTURES},
    "faceTemplate": {"objects": [IMAGE, TEXT]},
    "backTemplate": {"objects": [{"type": "image", "value": "/img/cardback-red.svg"}]},
}
WIDGETS = [
    {"id": "p", "type": "holder", "label": "Deck", "layoutType": "spread"},
    {"id": "q", "type": "cardPile", "label": "Row", "layoutType": "spread"},
    {"id": "h", "type": "hand"},
    {"type": "seat", "seatLabel": "North", "seatColor": "red", "seatedUser": "u", "seatIndex": 1},
    {"type": "card", "deck": "d", "cardType": "a.png", "parent": "p", "faceup": True},
    {"type": "card", "deck": "d", "cardType": "b.svg", "parent": "h", "owner": "u"},
    {"type": "piece", "deck": "d", "cardType": "c.gif"},
    {"type": "dice", "deck": "d", "diceValue": "b.svg"},
    {"type": "counter", "label": "Life", "counterValue": 3},
    {"type": "labelText", "labelContent": "Play\nhere", "textSize": 20, "textAlign": "left"},
    {"type": "separator", "separatorType": "horizontal", "mainThickness": 2},
    {"type": "gamePiece", "pieceType": "checkers", "color": "hsl(9, 50%, 50%)", "kinged": True},
    {"type": "board", "boardImage": "/img/cards-suits/clubs.svg"},
    {"type": "spinner", "options": [1, "two"], "value": 1},
]
OURS = [DECK, *(each | {"x": 10, "y": 20, "z": 1, "r": 45, "width": 80, "height": 90} for each in WIDGETS)]
REAL = [json.loads(ZipFile(path).read("widgets.json")) for path in sorted(SAMPLES.glob("pcio/*.pcio"))]


def case(random):
    widgets = random.choice(REAL) if REAL and random.random() < 0.15 else OURS
    decks = [each for each in widgets if each.get("type") == "cardDeck"]
    members = {"widgets.json": damaged_json(random, [random.choice(decks), *random.sample(widgets, 6)])}
    members |= {f"userassets/{name}": data for name, data in PICTURES.items()}
    imports("room.pcio", damaged_zip(random, members))
