"""The sheets of packages, whose cells fill templates and hold rules."""

from pot.package import load
from tests.fuzz.mutate import mutate_bytes, mutate_text, to_bytes
from tests.fuzz.packaging import application, told, use
from tests.package.making import HEAD, svg
from tests.rules.written.lab import NAMES, move, package

FEW = 14
APP = application()
TEMPLATE = """
pieces:
  cards:
    rows: cards.csv
    count: "{count}"
    size: ["{width}", 88]
    marks: {life: "{count}"}
    face:
      - {shape: "{shape}", fill: "{ink}", stroke: "{ink}", line: "{count}"}
      - {image: "{art}", fit: cover, frame: [0, 0, "{width}", "{count}"], if: "{text}"}
      - {text: "{name}: {text}", size: "{width}", icons: {coin: a.svg}}
"""
SHEET = """name,count,width,shape,ink,art,text
Ant,2,63,rect,red,a.svg,"Pay [coin][coin],
or 象"
Bee,,9,hex,#123,,
"""
FILES = {"package.yaml": HEAD + TEMPLATE, "cards.csv": SHEET, "a.svg": svg()}
PLAY = move("choose card in hand\nchoose aim in card.targets\ndo card.on_play")
PACKAGES = [
    load("duel"),
    package().rewritten(NAMES + "setup: deal 2 from deck to each hand\n" + PLAY),
    package().revised({path: text.encode() for path, text in FILES.items()}),
]


def case(random):
    seed = random.choice(PACKAGES)
    text = seed.files["cards.csv"].decode().replace(",", random.choice(",,,,,,;\t"))
    text = mutate_text(random, text, ["key", "name", "Total", "sep=;", "{name}", "[coin]", "10000", "0.1"])
    data = text.encode("utf-16", "surrogatepass") if random.random() < 0.1 else to_bytes(text)
    with told():
        revised = seed.revised({"cards.csv": mutate_bytes(random, data) if random.random() < 0.1 else data})
    use(revised, random)
