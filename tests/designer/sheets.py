"""A designer's own spreadsheet and art, and the game made from them."""

from PySide6.QtGui import QImage

from pot.package import load
from pot_designer.importing.imported import Choices
from pot_designer.importing.readers import import_file

BIRDS = "Name,Qty,Cost,Text\nOwl,2,3,Hoot at night\nJay,1,1,Steal a card\nTit,3,2,Draw a card\n"


def picture(path, width=4):
    path.parent.mkdir(exist_ok=True)
    image = QImage(width, 4, QImage.Format.Format_RGB32)
    image.fill(width)
    image.save(str(path))


def fields(package):
    return {kind.key: kind.fields for kind in package.game().kinds}


class Desk:
    def __init__(self, root):
        self.sheet, self.art, self.game = root / "birds.csv", root / "art", root / "game"

    def imports(self, text, encoding="utf-8", **choices):
        self.sheet.write_bytes(text.encode(encoding))
        return "\n".join(import_file(self.sheet, self.game, Choices(**choices)))

    def cards(self):
        return fields(load(self.game))

    def edit(self, name, old, new):
        text = (self.game / name).read_text()
        assert old in text
        (self.game / name).write_text(text.replace(old, new))

    def files(self):
        return {path.name: path.stat().st_ino for path in self.game.rglob("*") if path.is_file()}
