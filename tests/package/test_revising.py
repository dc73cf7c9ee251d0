"""A revision reuses the earlier one's work, and is still just what a fresh load gives."""

import gc
import json
import os
import sys
from dataclasses import fields
from io import FileIO
from itertools import product
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest

from pot.model.game import Game
from pot.package import Package, PackageError, load
from pot.package.memo import Memo
from pot.package.sources import Held
from tests.package.making import png_header, svg

ART = [svg(), svg("<g/>"), svg("<g/><g/>")]
LAYERS = [
    {"shape": "rect", "fill": "red"},
    {"text": "{name}"},
    {"text": "{cost} [coin]", "if": "{cost}", "icons": {"coin": "a.svg"}},
    {"image": "{art}"},
    {"image": "b.svg", "sheet": [3, 3]},
    {"text": "{players} {mode}"},
    "c.svg",
]
# For each key, its sound values and then, after None, values that are often faults.
CHOICES = {
    ("pieces", "cards", "count"): ["{count}", "2", "{players}", None, "{name}"],
    ("pieces", "cards", "in"): ["deck", "deck", "box", "table", "hand", None, "dekc"],
    ("pieces", "cards", "size"): ["30", "40"],
    ("pieces", "cards", "back"): ["a.svg", "b.svg", {"name": "{name}", "image": "c.svg"}],
    ("pieces", "cards", "except"): ["r1", {"cost": "1"}, "gone"],
    ("pieces", "cards", "kinds", "r2"): [{"fields": {"cost": "7"}}, {"in": "box"}, {"per-seat": "true"}, {}],
    ("pieces", "mat"): [{"board": "true"}, {"per-seat": "true", "name": "{seat}", "face": "b.svg"}],
    ("pieces", "more"): [
        {"each": {"n": "1..3"}, "in": "deck", "back": "c.svg"},
        {"set": "dice", "only": "d6"},
    ],
    ("containers", "deck", "facing"): ["up", "down"],
    ("containers", "deck", "background"): ["a.svg", "c.svg"],
    ("variants",): [
        [{"when": {"players": "3"}, "containers": {"deck": {"facing": "up"}}}],
        [{"when": {"mode": "b"}, "pieces": {"cards": {"size": "50"}}}],
        None,
        [{"when": {"players": "3"}, "containers": {"deck": {"accepts": "r0"}}}],
        [{"when": {"players": "3"}, "containers": {"deck": {"supply": "r0"}}}],
    ],
}


class Draft:
    """A package that a designer changes at random."""

    def __init__(self, random):
        self.random = random
        self.rows = [self.row(number) for number in range(5)]
        self.art = dict(zip(("a.svg", "b.svg", "c.svg"), ART, strict=True))
        cards = {"rows": "c.csv", "in": "deck", "back": "a.svg", "face": LAYERS[:4], "kinds": {}}
        self.tree = {"format": 1, "name": "T", "players": [2, 3], "options": {"mode": ["a", "b"]}}
        self.tree |= {"pieces": {"mat": {}, "cards": cards}, "containers": {"deck": {"facing": "down"}}}

    def row(self, number):
        pick = self.random.choice
        return f"r{number},{pick('xyz')},{pick(['', 1, 2])},{pick(['', 0, 2])},{pick('abc')}.svg"

    def change(self, risky):
        random = self.random
        match random.randrange(7):
            case 0:
                place = random.randrange(5)
                self.rows[place] = self.row(self.rows[place][1])
            case 1:
                random.shuffle(self.rows)
            case 2:
                self.art[random.choice(list(self.art))] = random.choice([None, "<svg"] if risky else ART)
            case 3:
                self.tree["pieces"]["cards"]["face"] = random.sample(LAYERS, 3)
            case _:
                (*path, key), values = random.choice(list(CHOICES.items()))
                gap = values.index(None) if None in values else len(values)
                holder = self.tree
                for step in path:
                    holder = holder[step]
                holder[key] = random.choice((risky and values[gap + 1 :]) or values[:gap])

    def files(self):
        texts = {"package.yaml": json.dumps(self.tree, indent=self.random.choice([None, 1])), **self.art}
        texts["c.csv"] = "\n".join(["key,name,cost,count,art", *self.rows])
        return {path: text and text.encode() for path, text in texts.items()}


def outcome(function, *args):
    """The package, or None; and all that can be told of it."""
    try:
        package = function(*args)
    except PackageError as error:
        return None, error.faults
    told = [package._report.spent, package.hash, dict(package.files)]
    for seats, mode in product((2, 3), "ab"):
        game = package.game(seats, {"mode": mode})
        told += [getattr(game, field.name) for field in fields(Game)], package.origins(seats, {"mode": mode})
    return package, told


def drafts(seed, steps):
    random = Random(seed)
    draft = Draft(random)
    for _ in range(steps):
        yield draft.files()
        risky = Draft(random)
        risky.rows, risky.art, risky.tree = json.loads(json.dumps([draft.rows, draft.art, draft.tree]))
        for _ in range(2):
            risky.change(True)
        yield risky.files()
        draft.change(False)


@pytest.mark.parametrize("seed", range(3))
def test_a_revised_package_equals_one_that_is_loaded_afresh(seed, monkeypatch):
    random, package, sound = Random(seed), None, []
    for files in drafts(seed, 16):
        monkeypatch.setattr(
            "pot.package.faults.MAX_WORK", random.choice([10**6] * 5 + [random.randrange(400)])
        )
        revised, told = outcome(package.revised, files) if package else outcome(Package, Held(files))
        assert told == outcome(Package, Held(files))[1]
        if package and revised:
            monkeypatch.setattr("pot.package.faults.MAX_WORK", 10**6)
            assert package.revised(revised.changes_from(package)).hash == revised.hash
        package = revised or package
        sound.append(bool(revised))
    assert 8 < sum(sound) < len(sound)


@pytest.mark.parametrize("seed", range(3, 5))
def test_sharing_work_between_rows_and_games_changes_nothing(seed):
    def but_for_work(files):
        package, told = outcome(Package, Held(files))
        return told[1:] if package else told

    for files in drafts(seed, 16):
        with (
            patch.object(Memo, "recall", lambda memo, read, value, keys, *given: read(value, memo, *given)),
            patch("pot.package.pieces.takewhile", return_value=()),
        ):
            plain = but_for_work(files)
        assert but_for_work(files) == plain


def test_only_a_changed_row_gets_a_new_face(make):
    text = "pieces: {cards: {rows: c.csv, at: [0, 0], face: {text: '{n}'}}}"
    first = make(text, {"c.csv": "key,n\na,1\nb,2\nc,3"})
    moved = first.files["package.yaml"].replace(b"[0, 0]", b"\n   [9, 0]")
    second = first.revised({"c.csv": b"key,n\nc,3\nb,22\na,1", "package.yaml": moved})
    old = {id(face) for face in first.game().faces}
    assert [id(face) in old for face in second.game().faces] == [True, False, True]


def test_changes_name_what_was_changed_added_and_removed(make):
    first = make("pieces: {a: {face: a.svg, back: k.svg}}", {"a.svg": ART[0], "k.svg": ART[2]})
    second = make("pieces: {a: {face: b.svg, back: k.svg}}", {"b.svg": ART[1]})
    changes = {"package.yaml": second.files["package.yaml"], "b.svg": ART[1].encode(), "a.svg": None}
    assert second.changes_from(first) == changes


def test_unchanged_art_is_neither_read_nor_checked_again(make):
    folder = make.write(
        "pieces: {a: {faces: [a.png, b.png]}}", {"a.png": png_header(1, 1), "b.png": png_header(2, 2)}
    )
    os.utime(folder / "a.png", (0, 0))
    os.utime(folder / "b.png", (0, 0))
    first = load(folder, load(folder))
    (folder / "b.png").write_bytes(png_header(3, 3))
    with (
        patch("pot.package.sources.FileIO", side_effect=FileIO) as read,
        patch("pot.package.files.pixels", return_value=9) as checked,
    ):
        second = load(folder, first)
    assert [Path(call.args[0]).name for call in read.call_args_list] == ["package.yaml", "b.png"]
    assert checked.call_count == 1
    assert second.hash == load(folder).hash != first.hash


def test_art_that_was_read_before_is_refused_once_it_lies_outside(make, tmp_path):
    folder = make.write("pieces: {a: {face: art/a.svg}}", {"art/a.svg": svg()})
    os.utime(folder / "art/a.svg", (0, 0))
    first = load(folder)
    (folder / "art").rename(tmp_path / "outside")
    (folder / "art").symlink_to(tmp_path / "outside")
    with pytest.raises(PackageError, match="outside the package"):
        load(folder, first)


def test_memory_does_not_grow_over_a_thousand_revisions(make):
    package = make("pieces: {a: {rows: c.csv, face: {text: '{n}'}}}", {"c.csv": "key,n\na,0"})
    blocks = []
    for number in range(1000):
        package = package.revised({"c.csv": f"key,n\na,{number}".encode()})
        if number in (99, 999):
            gc.collect()
            blocks.append(sys.getallocatedblocks())
    assert blocks[1] - blocks[0] < 450
