"""A small package with buttons and house rules, and a free table of it to try requests on."""

from functools import cache

from pot.engine import answering
from pot.engine.journal import Entry
from pot.engine.pressing import Press
from pot.engine.sitting import Sitting, first_snapshot
from pot.model.state import Refusal
from pot.package import Package
from pot.package.sources import Held
from pot.protocol.rulebook import referee_for
from tests.games import KEY

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><desc>{}</desc></svg>'
CARDS = [f"{suit}{rank}" for suit in "rgb" for rank in "1234"]
YAML = f"""
format: 1
name: Homely
written: rules.txt
players: [3]
seats: [South, West, North]
table: {{size: 700}}
pieces:
  board: {{size: 150, face: board.svg, board: true, at: [0, -200]}}
  man: {{size: 20, face: man.svg, at: [a1, b2], marks: {{life: 3}}}}
  chip: {{size: 20, face: chip.svg, at: [300, 0]}}
  die: {{size: 16, faces: [r1.svg, r2.svg, r3.svg], die: true, at: [250, 0]}}
  cards:
    size: [63, 88]
    face: "{{key}}.svg"
    back: back.svg
    in: deck
    kinds: {{{", ".join(f"{card}: {{fields: {{suit: {card[0]}, rank: {card[1]}}}}}" for card in CARDS)}}}
grids:
  squares: {{on: board, columns: 3, rows: 3, step: 50, attracts: man}}
containers:
  deck: {{at: [-100, 0], facing: down, refill: discards}}
  discards: {{at: [0, 0], facing: up}}
  bank: {{at: [300, 100], supply: chip}}
  bag: {{at: [-200, 0], order: random}}
"""
RULES = """
variable round = 1
variable wins = 0 for each seat

button Deal
    require count(deck) >= 6, or say "The deck has only {count(deck)}."
    deal 2 from deck to each hand

button Turn one up
    draw 1 from deck to discards
    log "turned up {top(discards)}"

button Boast
    require any card in hand where card.rank = 4, or say "You have no four, only {pieces(hand)}."
    say "{me} has a four. On the table: {pieces(table)}. Discarded: {pieces(discards)}."
    raise wins by 1

button Collect
    move (card in table where card in cards) to discards face down

button New round
    gather cards into deck
    shuffle deck
    raise round by 1

forbid moving a card to discards unless discards is empty or card.suit = top(discards).suit
    or card.rank = top(discards).rank,
    saying "{card} does not match {top(discards)}."
forbid drawing if count(hand) >= 3, saying "Three in hand is the limit."
"""


def files(rules: str) -> dict[str, bytes]:
    art = {f"{name}.svg": SVG.format(name) for name in (*CARDS, "back", "board", "man", "chip")}
    return {name: text.encode() for name, text in (art | {"package.yaml": YAML, "rules.txt": rules}).items()}


@cache
def homely(rules: str = RULES) -> Package:
    return Package(Held(files(rules)))


class Home:
    """One player has every seat. The deck is not shuffled."""

    def __init__(self, rules: str = RULES, package: Package | None = None) -> None:
        package = package or homely(rules)
        self.game = package.game()
        self.sitting = Sitting(self.game, KEY, first_snapshot(self.game, KEY))
        self.sitting.referee = referee_for(package, len(self.game.seats), {})
        self.sitting.apply(answering.join(self.sitting, "token", "Ann", "all", set(), 0))
        self.table = self.sitting.table

    def ask(self, request, seat: int = 1) -> Entry | Refusal:
        request = Press(request) if isinstance(request, str) else request
        return answering.ask(self.sitting, self.sitting.players.by_number[1], 0, seat, request, 0)

    def do(self, request, seat: int = 1) -> Entry:
        entry = self.ask(request, seat)
        assert isinstance(entry, Entry), entry
        self.sitting.apply(entry)
        return entry

    def refusal(self, request, seat: int = 1) -> str:
        refusal = self.ask(request, seat)
        assert isinstance(refusal, Refusal)
        return refusal.reason

    def __getitem__(self, key: str):
        return next(each for each in self.table.pieces.values() if self.game.kinds[each.kind].key == key)

    def keys(self, place: str) -> str:
        return " ".join(self.game.kinds[piece.kind].key for piece in self.table.contents(place))

    @property
    def said(self) -> str:
        return self.sitting.log[-1].text
