"""What the importers' fuzzers share: a whole import, judged, and damage to zips and XML."""

import os
import re
from copy import deepcopy
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from xml.etree.ElementTree import TreeBuilder, tostring
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZipFile

from pot.errors import PotError
from pot.package import PackageError
from pot_designer.importing.imported import Choices
from pot_designer.importing.readers import import_file
from tests.designer.tabletops import png
from tests.fuzz.mutate import NUMBERS, STRINGS, mutate_bytes, mutate_text, mutate_tree, to_bytes, to_json

os.environ["POT_HOME"] = os.environ["HOME"] = mkdtemp()

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
PICTURES = {
    "a.png": png(),
    "b.svg": b'<svg xmlns="http://www.w3.org/2000/svg" width="30" height="4cm"><path fill="ink"/></svg>',
    "c.gif": bytes.fromhex("47494638396101000100800000000000ffffff2c00000000010001000002024401003b"),
}
_TOO_LARGE = re.compile(r"more than [\d,]+ (pieces|containers|kinds|grids)|too much to build")


def imports(name, *versions, **choices):
    """Each version of the file goes into the same folder, which is never left half written."""
    with TemporaryDirectory() as scratch:
        file, folder = Path(scratch, name), Path(scratch, "game")
        for data in versions:
            file.write_bytes(data)
            before = _files(scratch)
            try:
                report = import_file(file, folder, Choices(**choices))
            except PotError as error:
                assert _files(scratch) == before
                if isinstance(made := error.__cause__ or error, PackageError):
                    assert _TOO_LARGE.search(str(made)), f"the importer made a faulty package: {made}"
                assert len(str(error)) < 2000, f"a long refusal: {str(error)[:200]}"
                raise
            assert not any("cannot be played" in line for line in report), report[-1]


def _files(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def damaged_json(random, tree):
    if random.random() < 0.05:
        return mutate_bytes(random, to_json(tree))
    for _ in range(random.randint(1, 3)):
        tree = mutate_tree(random, tree)
    return to_json(tree)


def tree(xml):
    """With its prefixes as they are written."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    parser.Parse(xml, True)
    return builder.close()


def damaged_xml(random, root):
    """Its elements, attributes and texts, and now and then its bytes."""
    root = deepcopy(root)
    for _ in range(random.choice([1, 2, 4, 8])):
        elements = list(root.iter())
        element, other = random.choice(elements), random.choice(elements)
        match random.randrange(8):
            case 0 if len(element):
                element.remove(random.choice(element))
            case 1:
                element.append(deepcopy(other))
            case 2:
                element.tag = other.tag
            case 3 | 4 if element.text and element.text.strip():
                element.text = _legal(mutate_text(random, element.text))
            case _ if keys := [*element.attrib] or [*other.attrib]:
                key = random.choice(keys)
                values = [random.choice(NUMBERS), random.choice(STRINGS), *other.attrib.values()][:3]
                element.set(key, _legal(random.choice([*values, mutate_text(random, element.get(key, ""))])))
                if random.random() < 0.15:
                    del element.attrib[key]
    data = to_bytes(tostring(root, "unicode"))
    return mutate_bytes(random, data) if random.random() < 0.05 else data


def _legal(value):
    return re.sub("[\0-\x08\x0b-\x1f\ud800-\udfff]", "\x85", str(value))


def zipped(members):
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def damaged_zip(random, members):
    """Mostly whole, so that the damage inside it is reached."""
    members, name = dict(members), random.choice([*members])
    match random.randrange(20):
        case 0:
            del members[name]
        case 1:
            members[mutate_text(random, name).encode(errors="replace").decode()[:300] or "x"] = members[name]
        case 2 | 3 | 4:
            members[name] = mutate_bytes(random, members[name])
        case 5 | 6:
            return mutate_bytes(random, zipped(members))
    return zipped(members)
