"""Made-up sheets and packages, and what is left of a table: a save and a proof."""

from pathlib import Path
from random import Random

from pot.client import host, join
from pot.engine.consent import Propose
from pot_designer.importing.imported import Choices
from pot_designer.importing.readers import import_file
from tests.designer import test_spreadsheet

_WORDS = "draw", "discard", "gain", "each", "turn", "your", "card", "coin", "tide", "ship", "when", "may"
_SOLO = """\
format: 1
name: Solo
players: 1
written: rules.txt
pieces:
  card: {{each: {{rank: 1..{kinds}}}, name: "Card {{rank}}", size: 60, face: {{text: "{{rank}}"}}, in: deck}}
containers:
  deck: {{at: [-50, 0]}}
  pile: {{at: [50, 0]}}
setup:
  - shuffle: deck
"""
_MOVE = """
move Trade {number}
    require turns + {number} > 0, or say "It is too early to make the trade that is numbered {number}."
    require count(card in pile where card.rank > {number}) < 500, or say "The pile is too rich."
    if count(deck) > {rank} and score < {number}
        move top(deck) to pile
        log "traded for {{top(pile)}}, with {{count(deck)}} left"
    else
        raise score by {rank} + count(card in pile where card.rank = {rank})
        log "now has {{score}} points"
"""


def sheet(folder: Path, cards: int) -> Path:
    (path := folder / "cards.csv").write_text("\n".join(_rows(cards)))
    return path


def workbook(folder: Path, cards: int) -> Path:
    return test_spreadsheet.workbook(folder / "cards.xlsx", *_rows(cards))


def deck(folder: Path, cards: int) -> Path:
    """Cards that are laid out from the rows of a sheet."""
    import_file(sheet(folder, cards), folder / "game", Choices())
    return folder / "game"


def counters(folder: Path, pieces: int) -> Path:
    """A wargame's: each is written out in the YAML, has a drawing of its own, and lies on a grid."""
    side = int(pieces**0.5) + 1
    lines = ["format: 1", "name: Front", "pieces:"]
    for number in range(pieces):
        (folder / f"{number}.svg").write_text(
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">'
            f'<rect width="9" height="9" fill="#{number:06x}"/><path d="M2 2 7 7M2 7 7 2" stroke="red"/>'
            "</svg>"
        )
        at = [20 * (each - side // 2) for each in divmod(number, side)]
        lines.append(f"  unit{number}: {{size: 16, face: {number}.svg, at: {at}}}")
    lines.append(f"grids: {{map: {{columns: {side}, rows: {side}, step: 20}}}}")
    (folder / "package.yaml").write_text("\n".join(lines))
    return folder


def options(folder: Path, choices: int) -> Path:
    """Each choice is a game to build, and rules to compile."""
    with (rules(folder, 2) / "package.yaml").open("a") as file:
        file.write(f"options: {{level: 0..{choices}}}\n")
    return folder


def rules(folder: Path, moves: int) -> Path:
    """200 moves come near the limit of 100 kB."""
    text = "".join(_MOVE.format(number=number, rank=number % 13) for number in range(1, moves + 1))
    return _solo(folder, 52, f"variable score = 0\n{text}\nwhen turns > 5\n    win\n")


def patience(folder: Path, turns: int, cards: int = 10) -> Path:
    """It lasts so many turns."""
    text = (
        f"move Turn\n    move top(deck) to pile\n    move top(pile) to deck\nwhen turns >= {turns}\n    win\n"
    )
    return _solo(folder, cards, text)


def save(folder: Path, cards: int, server: str) -> Path:
    with host(patience(folder, 3, cards), server=server) as player:
        player.play(player.moves[0])
        player.save(path := folder / "table.potsave")
    return path


def proof(folder: Path, moves: int, server: str) -> Path:
    """One move in three is a shuffle."""
    with host("cards", 2, server=server) as player, join(player.invite, "Guest") as guest:
        for _ in range(moves // 3):
            player.put(*player.draw("deck"), "deck")
            player.shuffle("deck")
        player.ask(Propose("end"))
        guest.vote()
        player.verify()
        return player.mirror.proved.path


def _solo(folder: Path, kinds: int, text: str) -> Path:
    (folder / "package.yaml").write_text(_SOLO.format(kinds=kinds))
    (folder / "rules.txt").write_text(text)
    return folder


def _rows(cards: int) -> list[str]:
    rng = Random(cards)
    rows = (
        f"Card {number},1,{rng.randrange(9)},{rng.choice(_WORDS)},{' '.join(rng.choices(_WORDS, k=14))}"
        for number in range(cards)
    )
    return ["Name,Count,Cost,Type,Text", *rows]
