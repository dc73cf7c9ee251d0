"""Makes room for pictures in the layout of a deck that had none when it was imported."""

from pot.package.limits import MAX_SIZE
from pot_designer.editing.source import Source
from pot_designer.editing.values import as_list
from pot_designer.importing.cards.layout import tidy

_ART = "{art}"
_LEAST_HEIGHT = 20
"""Of a text that can spare half of it."""


def with_pictures(source: Source, rows: str) -> Source:
    """The tallest text gives up its upper half on the cards that have a picture. All else stays as it is."""
    for key in source.keys(("pieces",)):
        face = "pieces", key, "face"
        layers = as_list(source.get(face))
        if source.get(("pieces", key, "rows")) != rows or _ART in str(source.get(("pieces", key))):
            continue
        frames = {place: frame for place, layer in enumerate(layers) if (frame := _roomy(layer))}
        if not frames:
            continue
        place = max(frames, key=lambda each: frames[each][3])
        x, y, width, height = frames[place]
        upper, lower = ([tidy(n) for n in (x, top, width, height / 2)] for top in (y, y + height / 2))
        source = source.set((*face, place, "unless"), _ART)
        source = source.insert((*face, place + 1), layers[place] | {"frame": lower, "if": _ART})
        source = source.insert((*face, place + 1), {"image": _ART, "frame": upper, "fit": "contain"})
    return source


def _roomy(layer: object) -> list[float]:
    """Its frame, if it is a text that is always shown and has room to spare."""
    if not isinstance(layer, dict) or "text" not in layer or "if" in layer or "unless" in layer:
        return []
    try:
        frame = [float(each) for each in as_list(layer.get("frame"))]
    except (TypeError, ValueError):
        return []
    return frame if len(frame) == 4 and frame[3] >= _LEAST_HEIGHT and abs(sum(frame)) < MAX_SIZE else []
