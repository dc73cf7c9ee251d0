"""A package with a little of everything, to try statements and phrases on."""

from functools import cache
from random import Random
from textwrap import dedent, indent

from pot.package import Package
from pot.package.sources import Held
from pot.rules.written.parsing import parse
from pot.rules.written.program import Program
from pot.rules.written.world import Watch

MANIFEST = """
format: 1
name: Laboratory
written: rules.txt
players: [2, 1..3]
options: {goal: [10, 20], mode: [quick, long]}
pieces:
  cards:
    rows: cards.csv
    in: deck
    back: {shape: rect, fill: blue}
    marks: {health: "{health}"}
  men:
    size: 20
    faces: [{name: man, text: M}, {name: king, text: K}]
    kinds: {red: {at: [a1, b1, c1]}, blue: {at: [b2, d4]}}
  die: {die: true, size: 16, at: d1, faces: {each: {n: 1..6}, name: "{n}", text: "{n}"}}
  coin: {size: 10}
  loose: {size: 10, at: [300, 300]}
grids:
  squares: {columns: 4, rows: 4, step: 30}
containers:
  deck: {facing: down, at: [150, 0], refill: pile}
  pile: {at: [150, 100]}
  field: {per-seat: true, at: [0, 150]}
  bag: {order: random, at: [-150, 0]}
  queue: {order: fifo, at: [-150, 100]}
  mint: {supply: coin, at: [-150, -100]}
"""
PRIVATE = MANIFEST.replace("grids:", "grids:\n  berths: {in: hand, columns: 2, rows: 2, step: 30}")
SHEET = """key,name,cost,health,suit,rare,keywords,targets,on_play
ant,Ant,1,1,suns,no,,,
bee,Bee,2,2,moons,no,"flying, quick",,raise n by this.cost
cat,Cat,3,3,suns,yes,quick,theirs(squares),if n > 0: raise n by 10; else: raise n by 100
dog,Dog,4,4,moons,no,,mine(squares),move this to pile; lower this.health by 1
eel,Eel,5,5,suns,no,,,set n to 1 / n
"""
NAMES = """
variable n = 0
variable gold = 1 for each seat
variable note = ""
variable spot = nowhere
variable tired = 0 for each piece
define at(x, y) = first(square in squares where square.column = x and square.row = y)
"""


@cache
def package(sheet=SHEET, manifest=MANIFEST):
    files = {"package.yaml": manifest, "cards.csv": sheet, "rules.txt": ""}
    return Package(Held({path: text.encode() for path, text in files.items()}))


def compiled(text, seats=2, **changes):
    return Program(parse(text), package(**changes).program(seats).setting.parts)


def flaws(text, **changes):
    return [str(flaw) for flaw in compiled(text, **changes).flaws]


def move(effects, title="Go"):
    return f"move {title}\n{indent(dedent(effects).strip(), '    ')}\n"


class Heard(Watch):
    def __init__(self):
        self.lines = []

    def hear(self, w, verb, text):
        self.lines.append((verb, text))


class Trial:
    """Seat 1 has made a move with these effects. The deck starts with Ant at the bottom and Eel on top."""

    def __init__(self, effects, question="0", more="", **changes):
        text = NAMES + move(effects) + move(f'say "{{{question}}}"', "Tell") + dedent(more)
        self.program = program = compiled(text, **changes)
        assert [*map(str, program.flaws)] == []
        self.start, watch = program.start(Random(1)), Heard()
        self.state = program.apply(self.start, 1, (0,), Random(1))
        # The short cuts are taken only when nobody watches.
        assert program.apply(self.start, 1, (0,), Random(1), watch) == self.state
        self.heard = watch.lines

    @property
    def answer(self):
        """To the question, as seat 1 would put it in the log."""
        self.program.apply(self.state, 1, (1,), Random(1), watch := Heard())
        return watch.lines[0][1]
