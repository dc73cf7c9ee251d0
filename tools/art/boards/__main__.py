"""Write every picture into its package: `python -m tools.art.boards`."""

from pathlib import Path

from . import (
    checkers,
    chess,
    chips,
    crazy_eights,
    dice,
    four_in_a_row,
    go,
    mahjong,
    othello,
    pawns,
    pig,
    tic_tac_toe,
    xiangqi,
)

PACKAGES = Path(__file__).resolve().parents[3] / "packages" / "pot_packages"
ARTISTS = {
    "checkers": checkers,
    "chess": chess,
    "crazy_eights": crazy_eights,
    "four_in_a_row": four_in_a_row,
    "go": go,
    "mahjong": mahjong,
    "othello": othello,
    "pig": pig,
    "sets/chips": chips,
    "sets/dice": dice,
    "sets/pawns": pawns,
    "tic_tac_toe": tic_tac_toe,
    "xiangqi": xiangqi,
}


def main() -> None:
    for package, artist in ARTISTS.items():
        folder = PACKAGES / package / "art"
        folder.mkdir(parents=True, exist_ok=True)
        for name, picture in artist.pictures():
            (folder / f"{name}.svg").write_text(picture, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
