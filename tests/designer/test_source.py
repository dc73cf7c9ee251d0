import copy
import difflib
import random
import re

import pytest
import yaml

from pot.errors import PotError
from pot.package.sources import installed
from pot_designer.editing.source import Source
from tests.designer.manifests import BY_HAND, any_value

TEXTS = [BY_HAND, *((path / "package.yaml").read_text() for path in installed("pot.games").values())]


def read(text):
    return yaml.load(text, yaml.CBaseLoader)


def changed_lines(before, after):
    return [line for line in difflib.ndiff(before.splitlines(), after.splitlines()) if line[0] in "+-"]


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_writing_back_what_was_read_changes_nothing(text):
    source = Source.of(text)
    assert source.get(()) == read(text)
    assert source.set((), read(text)).text == text


@pytest.mark.parametrize(
    ("path", "value", "lines"),
    [
        (("pieces", "board", "at"), [5.5, 0], ["+     board: {size: 200, at: [5.5,  0]}   # centred"]),
        (("pieces", "x", "count"), 6, ["+         count: 6  # five"]),
        (("pieces", "x", "locked"), True, ["+         locked: true"]),
        (("pieces", "z"), {"size": [1, 2]}, ["+     z: {size: [1, 2]}"]),
        (("setup", 0, "x"), 1, ["+ setup: [{shuffle: deck, x: 1}, {deal: 8, from: deck}]"]),
        (("grids", "g", "columns"), 3, ["+ grids:", "+   g: {columns: 3}"]),
    ],
)
def test_an_edit_changes_only_its_own_line(path, value, lines):
    changes = changed_lines(BY_HAND, Source.of(BY_HAND).set(path, value).text)
    assert [line for line in changes if line[0] == "+"] == lines
    assert len(changes) <= len(lines) + 1


def test_the_comment_above_a_removed_entry_stays():
    assert "# Tokens, from here on.\n    o: {" in Source.of(BY_HAND).set(("pieces", "x"), None).text


def test_reordered_layers_take_their_comments_along():
    source, path = Source.of(BY_HAND), ("pieces", "x", "face")
    text = source.set(path, source.get(path)[::-1]).text
    assert sorted(text.splitlines()) == sorted(BY_HAND.splitlines())
    assert read(text)["pieces"]["x"]["face"] == source.get(path)[::-1]


def test_a_list_of_one_gains_its_brackets_when_it_grows():
    source = Source.of("setup: {shuffle: deck}\n")
    assert source.get(("setup", 0, "shuffle")) == "deck"
    assert source.set(("setup", 1), {"deal": 1}).get(("setup",)) == [{"shuffle": "deck"}, {"deal": "1"}]


def test_lines_and_paths_lead_to_each_other():
    source = Source.of(BY_HAND)
    for path, words in {
        ("pieces", "x"): " x:",
        ("pieces", "x", "face", 0, "fill"): "fill",
        ("setup",): "setup",
    }.items():
        assert words in BY_HAND.splitlines()[source.line_of(path) - 1]
        assert source.path_at(source.line_of(path)) == path


@pytest.mark.parametrize(
    "text", ["a: [", "- a", "", "a: &x [1]\nb: *x", "? a\n: b", "a: " + "[" * 2000 + "]" * 2000]
)
def test_text_that_cannot_be_read_is_kept_and_not_edited(text):
    source = Source.of(text)
    assert source.text == text
    with pytest.raises(PotError, match="YAML tab"):
        source.set(("name",), "x")


@pytest.mark.parametrize("seed", range(2))
def test_random_edits_read_back_as_the_same_edits_of_plain_data(seed):
    rng = random.Random(seed)
    for _ in range(40):
        text = BY_HAND if rng.random() < 0.7 else rng.choice(TEXTS)
        source, data = Source.of(text), read(text)
        for _ in range(12):
            path, holder = (), data
            while holder and rng.random() < 0.75:
                step = rng.choice(list(holder)) if isinstance(holder, dict) else rng.randrange(len(holder))
                if isinstance(holder[step], str):
                    break
                path, holder = (*path, step), holder[step]
            value, sort = any_value(rng), rng.random()
            steps = list(holder) if isinstance(holder, dict) else list(range(len(holder)))
            before = source.text
            if sort < 0.35 or not steps:
                if isinstance(holder, dict):
                    source, holder[key] = (
                        source.set((*path, key := f"k{rng.randrange(999)}"), value),
                        copy.deepcopy(value),
                    )
                else:
                    source = source.insert((*path, at := rng.randint(0, len(holder))), value)
                    holder.insert(at, value)
                assert set(re.findall(r"# .*", before)) <= set(re.findall(r"# .*", source.text))
            elif sort < 0.6 and (path or len(steps) > 1):
                source = source.set((*path, step := rng.choice(steps)), None)
                del holder[step]
            else:
                source = source.set((*path, step := rng.choice(steps)), value)
                holder[step] = value
            assert read(source.text) == source.get(()) == data, before
            assert Source.of(source.text).get(()) == data


def test_a_moved_entry_takes_its_comments_along():
    source = Source.of("pieces:\n  # First.\n  a: 1  # one\n  b: {x: 1, y: 2}\n")
    moved = source.move(("pieces", "a"), 1).move(("pieces", "b", "y"), 0)
    assert moved.text == "pieces:\n  b: {y: 2, x: 1}\n  # First.\n  a: 1  # one\n"


@pytest.mark.parametrize(
    ("text", "change", "data"),
    [
        ("a: |+\n  x\n\nc: 1\nb: 2\n", lambda s: s.move(("b",), 1), {"a": "x\n\n", "b": "2", "c": "1"}),
        ("a: |\n  x\nc: 1\n   # Note.\nb: 2\n", lambda s: s.set(("c",), None), {"a": "x\n", "b": "2"}),
        ("a: |\n  x", lambda s: s.set(("b",), 2), {"a": "x", "b": "2"}),
        ('{"a":1}', lambda s: s.rename(("a",), "b"), {"b": "1"}),
        ("{a: , b: 2}", lambda s: s.move(("a",), 1), {"a": "", "b": "2"}),
    ],
)
def test_an_edit_leaves_its_neighbours_values_however_they_are_written(text, change, data):
    assert read(change(Source.of(text)).text) == data
