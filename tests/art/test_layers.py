import random

import pytest

from pot.art import Painter
from pot.model.face import MAX_ICONS, Face, Text
from pot.package.faults import PackageError
from pot.package.limits import MAX_SVG_DEPTH
from tests.art.test_painter import COLOURS, drawing, inked, raster
from tests.package.making import svg

pytestmark = pytest.mark.usefixtures("qapp")
FILES = {"red.svg": svg(), "twin.svg": svg(), "four.png": raster(), "four.svg": drawing()}


@pytest.fixture
def draw(make):
    def draw(face, more="", skin=""):
        package = make(f"pieces: {{a: {{size: [40, 20], face: {face}}}}}\n{more}", FILES)
        return Painter(package, skin).image(package.game().faces[0], 2)

    return draw


def box(points):
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def red(image):
    return [at for at in inked(image) if image.pixelColor(*at).name() == "#ff0000"]


def test_a_condition_leaves_a_layer_out_and_its_file_unread(make):
    game = make(
        """
pieces:
  a:
    each: {n: {one: {cost: "0", art: red.svg}, two: {cost: " ", art: gone.png}}}
    face: [{image: "{art}", if: "{cost}"}, {text: Free, unless: "{cost}"}]
""",
        FILES,
    ).game()
    assert [[type(layer).__name__ for layer in face.layers] for face in game.faces] == [["Picture"], ["Text"]]


@pytest.mark.parametrize("file", ["four.png", "four.svg"])
def test_an_image_is_contained_or_cropped_in_its_own_proportions(draw, file):
    assert box(inked(draw(f"{{image: {file}, fit: contain}}"))) == (20, 0, 59, 39)
    covered = draw(f"{{image: {file}, fit: cover, frame: [0, 0, 40, 10], sheet: [2, 1], cell: 2}}")
    assert box(inked(covered)) == (0, 0, 79, 19)
    assert [covered.pixelColor(5, y).name() for y in (1, 18)] == [COLOURS[1], COLOURS[3]]


@pytest.mark.parametrize("text", ["Hi", "'[c]'"])
def test_text_and_icons_align_alike(draw, text):
    left, right = (
        box(inked(draw(f"{{text: {text}, icons: {{c: red.svg}}, align: {across}, valign: {down}}}")))
        for across, down in (("left", "top"), ("right", "bottom"))
    )
    assert max(left) < 14
    assert right[0] > 66
    assert right[1] > 26


def test_italic_text_looks_different(draw):
    assert draw("{text: Hello, italic: true}") != draw("{text: Hello}")


def test_icons_wrap_and_shrink_into_the_frame(draw):
    rng = random.Random(4)
    for _ in range(6):
        text = "[c]" + "".join(rng.choices(["[c]", "word", " ", " ", "😀"], k=rng.randrange(40)))
        image = draw(f"{{text: '{text}', size: 9, frame: [10, 5, 20, 10], icons: {{c: red.svg}}}}")
        left, top, right, bottom = box(inked(image))
        assert 19 <= left < right <= 60
        assert 9 <= top < bottom <= 30
        assert red(image)


def test_an_unknown_word_and_markup_show_as_typed(make):
    game = make("pieces: {a: {face: {text: '[x] <img src=red.svg>', icons: {c: gone.svg}}}}", FILES).game()
    assert game.faces[0].layers == (Text("[x] <img src=red.svg>", (0, 0, 63, 88)),)


def test_faces_whose_icons_look_alike_are_one(make):
    pieces = """
pieces:
  a: {face: {text: 'Pay [coin]', icons: {coin: red.svg, spare: four.png}}}
  b: {face: {text: 'Pay [gold]', icons: {gold: twin.svg}}}
"""
    assert len(make(pieces, FILES).game().faces) == 1


def test_a_skin_changes_icons(draw):
    face, skins = "{text: '[c]', size: 15, icons: {c: red.svg}}", "skins: {S: {red.svg: four.png}}"
    assert len(red(draw(face, skins))) > 3 * len(red(draw(face, skins, "S"))) > 0


@pytest.mark.parametrize(
    ("text", "file", "fault"),
    [("[c]", "../red.svg", "inside the package"), ("[c]" * (MAX_ICONS + 1), "red.svg", "at most 100 icons")],
)
def test_icons_are_checked_as_images_are(draw, text, file, fault):
    with pytest.raises(PackageError, match=fault):
        draw(f"{{text: '{text}', icons: {{c: {file}}}}}")


def test_many_texts_draw_no_more_icons_than_one_may(make, monkeypatch):
    package = make(f"pieces: {{a: {{face: {{text: '{'[c]' * 60}', icons: {{c: red.svg}}}}}}}}", FILES)
    painter, drawn = Painter(package), []
    monkeypatch.setattr(painter.pictures, "draw", lambda _, picture: drawn.append(picture) or True)
    painter.image(Face(63, 88, package.game().faces[0].layers * 3), 1)
    assert len(drawn) == MAX_ICONS


def test_the_deepest_drawing_that_a_package_may_have_is_drawn(make):
    groups = MAX_SVG_DEPTH - 2
    art = svg("<g>" * groups + '<rect width="10" height="10" fill="red"/>' + "</g>" * groups)
    package = make("pieces: {a: {face: a.svg}}", {"a.svg": art})

    assert Painter(package).image(package.game().faces[0], 1).pixelColor(30, 40).name() == "#ff0000"
