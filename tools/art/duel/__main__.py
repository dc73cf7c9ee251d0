"""Redraw Duel: `python -m tools.art.duel`."""

from pathlib import Path

from . import crawlers, fishes, furniture, spells
from .sea import BLUE, DEEP, DUSK, KELP, LAGOON, OPEN, RED, drawing, water

_ART = Path(__file__).resolve().parents[3] / "packages" / "pot_packages" / "duel" / "art"
_CARDS = {
    LAGOON: {
        "jester": fishes.jester,
        "crab": crawlers.crab,
        "mother": fishes.mother,
        "starlet": crawlers.starlet,
        "armour": spells.armour,
    },
    OPEN: {
        "snail": crawlers.snail,
        "puffer": fishes.puffer,
        "angel": fishes.angel,
        "turtle": crawlers.turtle,
        "shark": fishes.shark,
        "fry": fishes.fry,
        "harpoon": spells.harpoon,
        "herald": fishes.herald,
    },
    KELP: {
        "shrimp": crawlers.shrimp,
        "urchin": crawlers.urchin,
        "fencer": fishes.fencer,
        "hatching": spells.hatching,
        "hoard": spells.hoard,
    },
    DUSK: {
        "skimmer": fishes.skimmer,
        "manta": fishes.manta,
        "whale": fishes.whale,
        "nautilus": crawlers.nautilus,
        "breaker": spells.breaker,
        "riptide": spells.riptide,
        "whirlpool": spells.whirlpool,
    },
    DEEP: {
        "jelly": crawlers.jelly,
        "angler": fishes.angler,
        "eel": fishes.eel,
        "star": crawlers.starfish,
        "kraken": crawlers.kraken,
        "serpent": fishes.serpent,
        "squall": spells.squall,
        "pearl": spells.moon_pearl,
        "vent": spells.vent,
    },
}


def main() -> None:
    pictures = {
        "minion": furniture.minion(),
        "spell": furniture.spell(),
        "asleep": furniture.asleep(),
        "back": furniture.back(),
        "mana": furniture.mana(),
        "board": furniture.board(),
        "hero-1": furniture.hero(crawlers.queen(), RED),
        "hero-2": furniture.hero(crawlers.king(), BLUE),
    }
    for colours, cards in _CARDS.items():
        pictures |= {
            f"cards/{key}": drawing(59, 44, water(key, colours), draw()) for key, draw in cards.items()
        }
    for name, picture in pictures.items():
        path = _ART / f"{name}.svg"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(picture, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
