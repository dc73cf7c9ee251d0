"""The Markdown of rules and aids, set and drawn."""

from PySide6.QtGui import QFont, QImage, QPainter

from pot.art import typeset
from pot.package import bundled, load
from tests.fuzz.mutate import mutate_bytes, mutate_text, to_bytes
from tests.fuzz.packaging import application, told

FEW = 6
APP = application()
SEED = load("tic-tac-toe")
PAGES = [data.decode() for game in bundled() for path, data in load(game).files.items() if path[-3:] == ".md"]
MARKS = [
    *("> ", "- ", "1. ", "- [x] ", "|", "|-", "\n|a|b|\n|-|-|\n", "```", "\n", "\n\n", "    ", "# ", "**"),
    *("_", "~~", "`", "![a](b)", "![", "[", "](x)", "[a]", "\n[a]: b\n", "<b>", "&#0;", "\n---\n", "a@b.c "),
    *("\n- a", "[a](b) ", "é\u202e"),
]


def case(random):
    text = mutate_text(random, random.choice(PAGES), MARKS)
    for _ in range(random.randint(0, 3)):
        at, marks = random.randrange(len(text) + 1), "".join(random.choices(MARKS, k=random.randint(1, 3)))
        text = (
            text[:at] + random.choice(["", "\n\n"]) + marks * random.choice([1, 1, 3, 40, 3000]) + text[at:]
        )
    data = mutate_bytes(random, to_bytes(text)) if random.random() < 0.2 else to_bytes(text)
    with told():
        package = SEED.revised({SEED.rules: data})
    document = typeset(package.files[package.rules].decode(), QFont())
    document.setTextWidth(270)
    with QPainter(image := QImage(270, 600, QImage.Format.Format_RGB32)) as painter:
        document.drawContents(painter, image.rect().toRectF())
    assert document.size().height() >= 0
