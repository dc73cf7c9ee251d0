"""VirtualTabletop.io's games: one of ours with every sort of widget, or a few widgets of a real one."""

import json
from zipfile import ZipFile

from tests.fuzz.importing import PICTURES, SAMPLES, damaged_json, damaged_zip, imports

BACK = {"type": "image", "value": "/assets/b.svg", "svgReplaces": {"ink": "color"}, "x": 2, "width": 90}
TEXT = {"type": "text", "dynamicProperties": {"value": "label"}, "fontSize": 12, "css": "color: #123"}
HTML = {"type": "html", "value": "<b>${PROPERTY label}</b>", "y": 30, "height": 20}
DECK = {
    "type": "deck",
    "cardDefaults": {"width": 90, "color": "red"},
    "cardTypes": {"a": {"label": "Ace"}, "b": {"label": "Two", "color": "rgb(1, 2, 3)"}},
    "faceTemplates": [{"objects": [BACK]}, {"objects": [TEXT, HTML], "properties": {"color": "blue"}}],
}
WIDGETS = {
    "holder": {
        "type": "holder",
        "onEnter": {"activeFace": 1},
        "dropTarget": {"type": "card"},
        "text": "Pile",
    },
    "square": {"type": "holder", "dropTarget": {}, "css": {"default": {"background": "url(/assets/a.png)"}}},
    "pile": {"type": "pile", "parent": "holder"},
    "seat": {"type": "seat", "index": 1, "player": "u"},
    "a": {"type": "card", "deck": "deck", "cardType": "a", "parent": "pile", "activeFace": 1},
    "b": {"type": "card", "deck": "deck", "cardType": "b", "parent": "holder"},
    "c": {"type": "card", "deck": "deck", "cardType": "b", "owner": "u"},
    "pawn": {"classes": "pinPiece", "color": "teal", "parent": "square", "onlyVisibleForSeat": ["seat"]},
    "token": {
        "faces": [{"image": "/assets/c.gif"}, {"text": "Used"}],
        "activeFace": 1,
        "borderRadius": "50%",
    },
    "twin": {"inheritFrom": {"token": ["!x"]}, "movable": False},
    "life": {"type": "label", "editable": True, "text": 20},
    "sign": {"type": "label", "text": "Here", "css": "font-size: 20px; text-align: left"},
    "die": {"type": "dice", "faces": [1, {"pips": 2}, "/assets/a.png"], "color": "#f00"},
    "spinner": {"type": "spinner", "options": ["x", "y"], "value": "y"},
}
PLACE = {"x": 10, "y": 20, "z": 1, "rotation": 45, "scale": 2, "height": 90}
META = {"info": {"name": "Birds", "variant": "Short", "players": "2", "ruleText": "<p>Sing.</p>"}}
OURS = {"deck": DECK} | {key: widget | PLACE for key, widget in WIDGETS.items()}
REAL = [
    json.loads(ZipFile(path).read(name))
    for path in sorted(SAMPLES.glob("vtt/*.vtt"))
    for name in ZipFile(path).namelist()
    if name.endswith(".json")
]


def case(random):
    def variant():
        state = random.choice(REAL) if REAL and random.random() < 0.15 else OURS
        decks = {key: widget for key, widget in state.items() if widget.get("type") == "deck"}
        return damaged_json(random, decks | dict(random.sample([*state.items()], 7)) | {"_meta": META})

    members = {f"{number}.json": variant() for number in range(random.choice([1, 1, 1, 2]))}
    members |= {f"assets/{name}": data for name, data in PICTURES.items()}
    imports("game.vtt", damaged_zip(random, members))
