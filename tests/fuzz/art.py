"""SVG, PNG and JPEG files, through the package's checks and then drawn."""

import re
import struct
import zlib

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QImage

from pot.art import Painter
from pot.package import Package, bundled, load
from pot.package.sources import Held
from tests.fuzz.mutate import mutate_bytes, mutate_text, to_bytes
from tests.fuzz.packaging import application, told
from tests.package.making import HEAD, svg

FEW = 4
APP = application()
EVERYTHING = svg(
    """<style>.a {fill: url(#g); stroke-width: 1} g > text {font-size: 2px}</style>
<defs><linearGradient id="g" x2="1" spreadMethod="repeat"><stop offset="0" stop-color="red"/></linearGradient>
<radialGradient id="r" xlink:href="#g" r="1"/><symbol id="s" viewBox="0 0 2 2"><circle r="1"/></symbol>
<clipPath id="c"><rect width="5" height="5"/></clipPath></defs>
<g opacity="0.5" transform="scale(1) rotate(3)" stroke="blue" stroke-dasharray="1 2" stroke-linecap="round">
<path id="p" class="a" d="M1 1L9 1C9 5 5 9 1 9A3 3 0 1 1 1 1z"/><use href="#s" width="4" height="4"/>
<text x="1" y="5" font-size="3">A<tspan font-weight="bold">b</tspan></text><use href="#p" x="1"/></g>
<switch><textArea width="9" height="9" font-size="1">One two<tbreak/>three</textArea></switch>
<polygon points="1,1 5,2 3,8" fill="url(#r)" clip-path="url(#c)"
style="stroke: red; stroke-miterlimit: 4"/>"""
)
DRAWINGS = sorted(
    {data.decode() for game in bundled() for path, data in load(game).files.items() if path.endswith(".svg")}
)
WORDS = sorted(set(re.findall(r"[A-Za-z][-\w]+", EVERYTHING)))
NUMBERS = ["0", "-1", "1e-30", "0.00001", "0.001", "1000", "100000", "1e7", "1e30", "1e308", "NaN", "100%"]


def _raster(suffix, form):
    image, buffer = QImage(37, 21, form), QBuffer()
    image.fill(1)
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, suffix)
    return suffix, buffer.data().data()


FORMS = [QImage.Format.Format_ARGB32, QImage.Format.Format_Grayscale8, QImage.Format.Format_RGBA64]
RASTERS = [_raster(suffix, form) for suffix in ("png", "jpg") for form in FORMS]


def _drawing(random):
    text = EVERYTHING if random.random() < 0.7 else random.choice(DRAWINGS)
    if random.random() < 0.3:
        return to_bytes(mutate_text(random, text, WORDS))
    parts = re.split(r"(?<![\w#/])(\d[\d.]*)|(?<=[A-Z])(\d)", text)
    numbers = [at for at, part in enumerate(parts) if at % 3 and part]
    for at in random.choices(numbers, k=random.randint(1, 5)):
        parts[at] = random.choice(NUMBERS)
    return "".join(filter(None, parts)).encode()


def _with_checksums(data):
    """Or the decoder would stop at the first damaged chunk."""
    data, at = bytearray(data), 8
    while (end := at + 8 + int.from_bytes(data[at : at + 4])) + 4 <= len(data):
        struct.pack_into(">I", data, end, zlib.crc32(data[at + 4 : end]))
        at = end + 4
    return bytes(data)


def case(random):
    if random.random() < 0.6:
        suffix, data = "svg", _drawing(random)
    else:
        suffix, data = random.choice(RASTERS)
        data = mutate_bytes(random, data)
        data = _with_checksums(data) if suffix == "png" else data
    layer = f"image: a.{suffix}, fit: {random.choice(['stretch', 'cover', 'contain'])}"
    layer += random.choice(["", "", ", sheet: [3, 2], cell: 5", ", sheet: [200, 200]"])
    text = HEAD + f"pieces: {{a: {{face: [{{{layer}}}, {{text: 'x [i]', icons: {{i: a.{suffix}}}}}]}}}}"
    with told():
        package = Package(Held({"package.yaml": text.encode(), f"a.{suffix}": data}))
    painter = Painter(package)
    for face in package.game().faces[0], painter.page(f"a.{suffix}"):
        assert not painter.image(face, 400 / face.height).isNull()
