"""Art that would take too long to draw."""

from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest
from PySide6.QtGui import QImage, QPainter

from pot import folders
from pot.art import Painter, proving
from pot.art.device import on_device
from pot.art.drawings import Drawing
from pot.model.face import Picture
from pot.package import PackageError, from_zip, load
from tests.package.making import jpeg_header, svg

pytestmark = pytest.mark.usefixtures("qapp")
DOTS = '<path stroke="red" stroke-linecap="round" stroke-dasharray="{}" d="M0 5L10 5L0 0L10 10"/>'


def test_a_drawing_that_would_take_minutes_is_crossed_out_and_the_next_is_drawn(make, monkeypatch):
    files = {"slow.svg": svg(DOTS.format(0.002) * 10), "fine.svg": svg(DOTS.format(1))}
    package = make("pieces: {a: {faces: [slow.svg, fine.svg]}}", files)
    painter, (slow, fine) = Painter(package), package.game().faces
    assert not painter.quick(slow) and not painter.quick(fine)

    with monkeypatch.context() as patch:
        patch.setattr(proving, "SECONDS", 0.1)
        assert painter.image(slow, 1).pixelColor(5, 80).name() == "#f3e3e3"
    assert painter.image(fine, 1).pixelColor(3, 44).name() == "#ff0000"
    assert not painter.quick(slow) and 0 < painter.pictures.seconds("fine.svg") < proving.SECONDS


def test_a_face_is_quick_only_if_all_its_drawings_together_were(make):
    art = svg(DOTS.format(2))
    package = make("pieces: {a: {faces: [a.svg, [image: a.svg, image: a.svg]]}}", {"a.svg": art})
    (notes := folders.cache() / "drawings").mkdir(parents=True)
    (notes / sha256(art.encode()).hexdigest()).write_text("0.03")

    assert [*map(Painter(package).quick, package.game().faces)] == [True, False]


def test_other_threads_run_while_a_drawing_is_drawn():
    """The right half is drawn last, so only a thread that runs meanwhile sees the left half alone."""
    left = '<rect width="5" height="10" fill="red" opacity=".9"/>' * 3000
    drawing = Drawing(svg(left + '<rect x="5" width="5" height="10" fill="red"/>').encode())
    pixels, seen = bytearray(4 * 400 * 400), set()
    image = QImage(pixels, 400, 400, QImage.Format.Format_RGB32)
    with QPainter(image) as painter, ThreadPoolExecutor(1) as other:
        job = other.submit(drawing.draw, painter, Picture("", (0, 0, 400, 400)))
        while not job.done():
            seen.add((any(row := pixels[:1600]), any(row[1000:])))

    assert (True, False) in seen


def test_installed_and_slight_drawings_need_no_trial():
    seconds = proving.PROVER.seconds

    assert {seconds(data) for path, data in load("hearts").files.items() if ".svg" in path} == {0}
    assert seconds(svg().ljust(500).encode()) == 0
    assert seconds(svg().ljust(501).encode()) is None
    assert seconds(svg("<style>g {&#83;troke: red}</style>").encode()) is None


def test_a_face_with_much_text_is_not_quick(make):
    package = make(f"pieces: {{a: {{faces: [text: Ant, [{', '.join(['text: ' + 'x ' * 500] * 5)}]]}}}}")

    assert [*map(Painter(package).quick, package.game().faces)] == [True, False]


def test_a_larger_drawing_is_allowed_more_time(monkeypatch):
    monkeypatch.setattr(proving, "SECONDS", 0.0001)
    art = svg(DOTS.format(3) * 20)

    assert proving.PROVER.passes(art.ljust(1_000_000).encode())
    monkeypatch.setattr(proving, "SECONDS_A_BYTE", 0)
    assert not proving.PROVER.passes(art.ljust(1_000_001).encode())


def test_a_drawing_fails_if_qt_shirks_part_of_its_trial():
    assert not proving.PROVER.passes(svg('<path stroke="red" d="M0 0L1e7 1L5 1e7z"/>').encode())


def test_a_face_that_is_a_small_part_of_a_vast_picture_is_not_quick(make):
    layers = "sheet: [16, 1]", "sheet: [17, 1]", "frame: [0, 0, 63, 9000]"
    faces = ", ".join(f"{{image: a.svg, {each}}}" for each in layers)
    package = make(f"pieces: {{a: {{faces: [{faces}]}}}}", {"a.svg": svg()})

    assert [*map(Painter(package).quick, package.game().faces)] == [True, False, False]


def test_a_child_that_has_died_between_trials_is_replaced():
    assert proving.PROVER.passes(svg(DOTS.format(4)).encode())
    proving.PROVER._child.kill()
    proving.PROVER._child.wait()

    assert proving.PROVER.passes(svg(DOTS.format(5)).encode())


@pytest.mark.parametrize("hindrance", ["no program", "no library"])
def test_where_no_child_can_start_drawings_pass_untried(hindrance, monkeypatch, tmp_path, caplog):
    if hindrance == "no program":
        monkeypatch.setattr("sys.executable", str(tmp_path / "python"))
    else:
        (tmp_path / "PySide6.py").write_text("raise ImportError")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    prover, arts = proving._Prover(), [svg(DOTS.format(gap)).encode() for gap in (6, 7)]

    assert all(map(prover.passes, arts)) and prover.seconds(arts[0]) is None
    assert len(caplog.records) == 1


def test_a_translucent_group_shows_however_far_it_is_enlarged(make):
    """At its full size Qt would find it too large, and leave it out."""
    art = svg(
        '<g opacity=".5"><rect width="6" height="6" fill="red"/>'
        '<rect x="5.025" y="2" width="1" height="1" fill="blue"/></g>'
    )
    package = make("pieces: {a: {face: {image: a.svg, sheet: [200, 200], cell: 10101}}}", {"a.svg": art})
    image = Painter(package).image(package.game().faces[0], 2)

    colours = [image.pixelColor(x, 88) for x in (50, 76)]
    assert [each.name() for each in colours] == ["#ff0000", "#0000ff"]
    assert all(120 < each.alpha() < 135 for each in colours)


def test_a_translucent_group_that_overhangs_a_large_sheet_shows(make):
    art = svg(
        '<g opacity=".5"><rect x="-3" y="-3" width="16" height="16" fill="red"/>'
        '<rect x="9" y="9" width="1" height="1"/></g>'
    )
    package = make("pieces: {a: {face: {image: a.svg, sheet: [30, 30]}}}", {"a.svg": art})

    assert Painter(package).image(package.game().faces[0], 5).pixelColor(150, 200).name() == "#ff0000"


@pytest.mark.parametrize(
    ("sheet", "seconds", "side"), [(16, 1, 4032), (17, 1, 600), (17, 0.25, 1200), (17, 0.001, 4096)]
)
def test_a_sheet_of_many_cells_is_drawn_as_large_as_its_trial_allows(make, monkeypatch, sheet, seconds, side):
    monkeypatch.setattr(proving.PROVER, "seconds", lambda _: seconds)
    drawn = []
    monkeypatch.setattr(Drawing, "_render", lambda _, *where: drawn.append(on_device(*where)))
    face = f"{{image: a.svg, sheet: [{sheet}, {sheet}]}}"
    package = make(f"pieces: {{a: {{size: 63, face: {face}}}}}", {"a.svg": svg()})
    Painter(package).image(package.game().faces[0], 4)

    assert drawn == [pytest.approx((side, side), rel=0.03)]


@pytest.mark.parametrize(
    ("name", "art"),
    [
        ("a.svg", svg("<svg/>")),
        ("a.svg", svg("<g>" * 63 + "</g>" * 63)),
        ("a.jpg", jpeg_header(8, 8) + b"\xff\xda" * 101),
    ],
    ids=["nested", "deep", "scans"],
)
def test_a_package_with_art_that_cannot_be_drawn_opens_and_its_author_is_told(make, name, art):
    folder = make.write(f"pieces: {{a: {{face: {name}}}}}", {name: art})
    package = from_zip(load(folder).zipped()).revised({})
    painter, face = Painter(package), package.game().faces[0]

    assert painter.image(face, 1).pixelColor(5, 80).name() == "#f3e3e3"
    assert painter.quick(face)
    with pytest.raises(PackageError, match=f"package.yaml:3: '{name}'"):
        load(folder, package, strict=True)
