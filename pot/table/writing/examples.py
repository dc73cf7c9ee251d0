"""Starting points for rules that are still empty, in the game's own names."""

from collections import Counter
from typing import NamedTuple

from pot.rules.written.kinds import BACKED, KIND
from pot.rules.written.setting import Setting

DEAL, HOUSE_RULE, FIRST_MOVE = "A Deal button", "A house rule", "A first move"


class _Names(NamedTuple):
    stock: str
    """The container that starts with the most: a shared one, if there is any."""
    other: str
    grid: str
    cards: bool
    own: str
    """The fullest of the containers that each seat has, as a deck-builder's decks are."""


def starting_points(setting: Setting) -> dict[str, str]:
    """By title. One that the game has no parts for is left out."""
    stock, other, grid, cards, own = _names(setting)
    found = {}
    if own and cards:
        spent = f"        move hand to {other}\n" * bool(other)
        laid_out = f"    deal 1 from {stock} to empty({grid})\n" * bool(grid and stock != own)
        found[DEAL] = f"button Deal\n    for each seat\n{spent}        draw 5 from {own}\n{laid_out}"
    elif stock and cards:
        found[DEAL] = (
            f"button Deal\n    gather {_family(setting, stock)} into {stock}\n    shuffle {stock}\n"
            f"    deal 5 from {stock} to each hand\n"
        )
    found[HOUSE_RULE] = (
        'forbid drawing if count(hand) >= 7, saying "Seven cards is the limit."\n'
        if cards
        else 'forbid moving a thing if the thing is theirs, saying "Move only your own pieces."\n'
    )
    if cards:
        move = f"move Play a card\n    choose card in hand\n    move card to {other or 'table'}\n"
        deck = own or stock
        draw = f"\nmove Draw a card\n    require count({deck}) > 0\n    draw 1 from {deck}\n"
        found[FIRST_MOVE] = move + draw * bool(stock)
    elif grid and stock:
        found[FIRST_MOVE] = (
            f"move Place a piece\n    require count({stock}) > 0\n    choose spot in empty({grid})\n"
            f"    move top({stock}) to spot\n"
        )
    elif grid:
        found[FIRST_MOVE] = (
            f"move Move a piece\n    choose start in mine({grid})\n"
            f"    choose spot in empty(around(start))\n    move start.piece to spot\n"
        )
    else:
        found[FIRST_MOVE] = (
            "variable points = 0 for each seat\n\nmove Take a point\n    raise points by 1\n\n"
            'when points >= 3\n    win "with three points"\n'
        )
    return found


def _family(setting: Setting, stock: str) -> str:
    """The narrowest name for all that starts there."""
    place = setting.places.families[stock].copies[1]
    kinds = {token & KIND for at, token in setting.starts if at == place}
    names = [name for name, group in setting.groups.items() if kinds <= set(group)]
    return min(names, key=lambda name: len(setting.groups[name]), default="everything")


def _names(setting: Setting) -> _Names:
    places = setting.places
    stocked = Counter(place for place, _ in setting.starts)
    held = {name: each.copies[1] for name, each in places.families.items() if each.type == "place"}
    boxes = sorted(
        (name for name in held if held[name] in places.containers.keys() - {places.box}),
        key=lambda n: -stocked[held[n]],
    )
    filled = [name for name in boxes if stocked[held[name]]]
    own = [name for name in filled if places.containers[held[name]].owner]
    grids = {name: each.mask.bit_count() for name, each in places.families.items() if each.type == "points"}
    return _Names(
        next((name for name in filled if name not in own), own[0] if own else ""),
        next((name for name in boxes if not stocked[held[name]]), ""),
        max(grids, key=grids.__getitem__, default=""),
        any(token & BACKED for _, token in setting.starts),
        own[0] if own else "",
    )
