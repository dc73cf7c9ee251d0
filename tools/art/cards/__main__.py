"""Redraw every card: `python -m tools.art.cards`."""

from pathlib import Path

from . import french, german, tichu

_PACKAGES = Path(__file__).resolve().parents[3] / "packages" / "pot_packages"
_DECKS = {"sets/french": french.deck, "sets/german": german.deck, "tichu": tichu.deck}
_MAX_BYTES = 40_000


def main() -> None:
    heavy = []
    for folder, deck in _DECKS.items():
        for name, drawing in deck():
            path = _PACKAGES / folder / "art" / f"{name}.svg"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(drawing, encoding="utf-8", newline="\n")
            if len(drawing) >= _MAX_BYTES:
                heavy.append(f"{name} ({len(drawing)})")
    if heavy:
        raise SystemExit(f"over {_MAX_BYTES} bytes: {', '.join(heavy)}")


if __name__ == "__main__":
    main()
