"""What each sort of widget looks like."""

from pot.package.limits import MAX_SIDES
from pot_designer.importing.tabletop.looks import Entry, colour, labelled, missing_back, title
from pot_designer.importing.tabletop.loose import Loose, clamp
from pot_designer.importing.tabletop.widgets import Room, disc, drawing, fields, swaps_of, writing
from pot_designer.importing.vtt.css import Css, filled, unmarked
from pot_designer.importing.vtt.state import extent_of, id_of

_DISCS = {"checkersPiece", "classicPiece", "pinPiece", "legacyClassicPiece", "legacyPinPiece"}


def surface(room: Room, widget: Loose) -> list[Entry]:
    css, extent, classes = Css(widget["css"], widget), extent_of(widget), widget["classes"].text().split()
    if _DISCS.intersection(classes):
        return disc(widget["color"].text(), extent, "♛" if "crowned" in classes else "")
    outline = "round" if "50%" in (widget["borderRadius"].text(), css["border-radius"]) else "rect"
    layers: list[Entry] = [{"shape": outline, "fill": css.fill}] if css.fill else []
    swaps = swaps_of(_recoloured(widget, widget))
    layers += _contained(room.picture(widget["image"].text(css.image), extent, id_of(widget), swaps))
    if text := unmarked(filled(widget["html"].text(), widget)) or widget["text"].text():
        layers.append(writing(text, css.pixels(16), colour(css["color"]), css["text-align"]))
    return layers


def basic(room: Room, widget: Loose) -> tuple[Entry, int]:
    """Its kind, which has no faces if it shows nothing, and the number of the face that shows."""
    faces = [surface(room, widget | face) for face in widget["faces"].entries()[:MAX_SIDES] or [Loose()]]
    look: Entry = {"name": title(widget["text"].text(), title(id_of(widget))), "size": extent_of(widget)}
    if not any(faces):
        return look, 1
    look |= _faces([layers or labelled("", look["size"]) for layers in faces])
    return look, _active(widget, len(faces)) + 1


def die(room: Room, widget: Loose) -> tuple[Entry, int]:
    extent = extent_of(widget)
    letters = [Loose(letter) for letter in widget["faces"].text()[:MAX_SIDES]]
    listed = letters or (widget["faces"].entries() or widget["options"].entries())[:MAX_SIDES]
    listed = listed or Loose([*range(1, 7)]).entries()
    faces = []
    for number, each in enumerate(listed, 1):
        value = next(
            filter(None, (part.text() for part in (each, each["text"], each["value"], each["pips"]))), ""
        )
        link = each["image"].text(value if value.startswith(("/assets/", "/i/", "http")) else "")
        paper = colour(each["color"].text() or widget["color"].text(), "#ffffff")[:7]
        picture = room.picture(link, extent, str(number) if value in (link, "") else value)
        faces.append(labelled("" if link else value, extent, paper) + _contained(picture))
    look = {"name": title(id_of(widget)), "size": extent, "corner": 3, "die": len(faces) > 1}
    spun = widget["value"] in listed and "activeFace" not in widget
    return look | _faces(faces), (listed.index(widget["value"]) if spun else _active(widget, len(faces))) + 1


def card(room: Room, widget: Loose, deck: Loose, written: Loose) -> tuple[Entry, int | str]:
    """`written` is the widget without what it takes from others."""
    extent, name = extent_of(widget), widget["cardType"].text("card")
    templates = deck["faceTemplates"].entries()[:MAX_SIDES]
    backed = len(templates) != 1
    faces = []
    for number, template in enumerate(templates):
        # A face's properties beat the deck's defaults, but not the design's or the card's own.
        values = (
            widget | template["properties"] | deck["cardTypes"][name] | written
            if template["properties"]
            else widget
        )
        objects = [_looked_up(each, values) for each in template["objects"].entries()]
        shown = [each for each in objects if each["display"].raw is not False]
        layers = room.face(shown, extent, None if backed and not number else name)
        faces.append(
            labelled("", extent, Css(template["css"], widget).fill or "#ffffff") + _contained(layers)
        )
    faces = faces or [missing_back(extent), labelled(name, extent)]
    look = {"name": title(name), "size": extent, "corner": 3, "fields": fields(deck["cardTypes"][name])}
    active = _active(widget, len(faces))
    if backed:
        look["back"] = faces.pop(0)
    return look | _faces(faces), active or ("back" if backed else "")


def card_work(deck: Loose) -> int:
    """Of drawing one of its cards."""
    templates = deck["faceTemplates"].entries()
    parts = [*templates, *(part for each in templates for part in each["objects"].entries())]
    return sum(drawing(each) + len(each["properties"]) for each in templates) + sum(map(_css_work, parts))


def work(widget: Loose) -> int:
    """Of drawing a widget that is not a card."""
    faces = widget["faces"].entries()[:MAX_SIDES]
    sides = max(len(faces), len(widget["faces"].text()), len(widget["options"]), 1)
    return min(sides, MAX_SIDES) * (10 + _css_work(widget)) + sum(map(_css_work, faces))


def _css_work(part: Loose) -> int:
    return sum(map(repr(part["css"].raw).count, ":;"))


def is_styled(widget: Loose) -> bool:
    """Whether it has CSS that does not come across. A deck answers for its cards."""
    templates = widget["faceTemplates"].entries()
    parts = [widget, *templates, *(part for each in templates for part in each["objects"].entries())]
    return any(Css(part["css"], widget).is_partly_lost for part in parts + widget["faces"].entries())


def _faces(faces: list[list[Entry]]) -> Entry:
    return {"faces": [{"layers": layers} for layers in faces]} if faces[1:] else {"face": faces[0]}


def _active(widget: Loose, count: int) -> int:
    return int(clamp(widget["activeFace"].integer(), 0, count - 1))


def _contained(layers: list[Entry]) -> list[Entry]:
    """The site keeps a picture's proportions."""
    return [
        each | {"fit": "contain"} if each.get("image", "").startswith("art/") else each for each in layers
    ]


def _recoloured(part: Loose, widget: Loose) -> Loose:
    return part | Loose(
        {"swaps": {word: widget[name.text()].raw for word, name in part["svgReplaces"].items()}}
    )


def _looked_up(part: Loose, widget: Loose) -> Loose:
    """A template's object, with the card's values in it."""
    bound = {
        key: widget[name.text()].raw for key, name in part["dynamicProperties"].items() if key not in part
    }
    if part["valueType"].text() == "dynamic":
        bound["value"] = widget[part["value"].text()].raw
    part = _recoloured(part | Loose(bound), widget)
    css = Css(part["css"], widget)
    styled: Entry = {"background": css.fill, "fontSize": part["fontSize"].number(css.pixels(16))}
    if part["type"].text() != "image":
        styled["color"] = part["color"].text(css["color"])
    if part["type"].text() == "html":
        styled |= {"type": "text", "value": unmarked(filled(part["value"].text(), widget))}
    return part | Loose(styled)
