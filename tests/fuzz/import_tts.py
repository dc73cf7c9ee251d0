"""Tabletop Simulator's saves: one of ours with every sort of object, or a few objects of a real one."""

import json
from base64 import b64encode

from tests.fuzz.importing import PICTURES, SAMPLES, damaged_json, imports

PNG, SVG, GIF = (f"data:image;base64,{b64encode(data).decode()}" for data in PICTURES.values())
AT = {"posX": 1, "posY": 1, "posZ": -2, "rotY": 90, "rotZ": 180, "scaleX": 1.5, "scaleZ": 1}
SHEET = {"1": {"FaceURL": PNG, "BackURL": GIF, "NumWidth": 2, "NumHeight": 2, "UniqueBack": True, "Type": 2}}
CARD = {"Name": "Card", "CardID": 101, "Nickname": "{en}Owl", "Description": "[b]Hoot", "CustomDeck": SHEET}
TILE = {"Name": "Custom_Tile", "CustomImage": {"ImageURL": SVG, "ImageSecondaryURL": "b", "WidthScale": 2}}
POINTS = [{"Position": {"x": 1, "z": 2}}, {"Position": {"x": 0, "z": 2}}]
TURNS = [{"Value": value, "Rotation": {"x": 90 * value, "z": 0}} for value in (1, 2, 3)]
THINGS = [
    {"Name": "Deck", "DeckIDs": [100, 101, 7], "CustomDeck": SHEET, "ContainedObjects": [CARD]},
    {"Name": "Bag", "Bag": {"Order": 2}, "ContainedObjects": [{"Name": "Deck", "DeckIDs": [1, 2]}, TILE]},
    {"Name": "Infinite_Bag", "ContainedObjects": [{"Name": "Chip_5"}]},
    {"Name": "Custom_Tile_Stack", "Number": 3, "CustomImage": {"ImageURL": PNG, "CustomTile": {"Type": 1}}},
    {"Name": "Die_6", "RotationValues": TURNS, "ColorDiffuse": {"r": 1, "g": 0, "b": 0}},
    {"Name": "Die_4", "RotationValues": TURNS},
    {"Name": "Custom_Dice", "CustomImage": {"CustomDice": {"Type": 2}}},
    {"Name": "Custom_Model", "CustomMesh": {"TypeIndex": 4}, "AttachedSnapPoints": POINTS, "Locked": True},
    {"Name": "HandTrigger", "FogColor": "Red"},
    {"Name": "Counter", "Counter": {"value": 3}, "GMNotes": "Life"},
    {"Name": "Chess_King", "MaterialIndex": 1},
    {"Name": "3DText", "Text": {"Text": "Here"}},
    *({"Name": name} for name in ("go_game_bowl_black", "reversi_chip", "Checker_Board", "Quarter")),
    TILE | {"States": {"2": CARD, "3": TILE}},
    CARD,
]
OURS = {
    "SaveName": "Birds",
    "ObjectStates": [thing | {"Transform": AT} for thing in THINGS],
    "SnapPoints": POINTS,
    "TabStates": {"0": {"title": "Rules", "body": "Sing.", "color": "Grey"}},
}
REAL = [json.loads(path.read_bytes()) for path in sorted(SAMPLES.glob("tts/*.json"))]


def case(random):
    save = random.choice(REAL) if REAL and random.random() < 0.15 else OURS
    things = random.choices(save.get("ObjectStates", [save]), k=4 if save is OURS else 2)
    imports("save.json", damaged_json(random, save | {"ObjectStates": things}))
