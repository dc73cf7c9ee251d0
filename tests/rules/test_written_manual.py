"""The manual of written rules, followed to the letter."""

import re
from pathlib import Path
from random import Random

import pytest

from pot.cli import main
from pot.package import load
from pot.rules.written import limits, program  # noqa: F401  It declares the statements.
from pot.rules.written.vocabulary import FORMS, WORDS
from pot.runner.conformance import check

TUTORIAL, REFERENCE = (
    (Path(__file__).parents[2] / "docs" / f"written-{name}.md").read_text(encoding="utf-8")
    for name in ("rules", "reference")
)
BLOCKS = re.findall(r'```\w+ title="(.+)"( wrong)?\n([^`]+)```', TUTORIAL)
CONSOLES = re.findall(r"```console\n\$ pot (.+)\n([^`]+)```", TUTORIAL)


def add(folder, name, text):
    (folder / name).parent.mkdir(exist_ok=True)
    with (folder / name).open("a", encoding="utf-8") as file:
        file.write(text)


def follow(folder, steps=None):
    for name, wrong, text in BLOCKS[:steps]:
        if not wrong:
            add(folder, name, text)


def test_the_rules_are_sound_after_every_step_and_the_games_play(tmp_path):
    for name, wrong, text in BLOCKS:
        if not wrong:
            add(tmp_path, name, text)
            if name.endswith("rules.txt"):
                load((tmp_path / name).parent)
    assert check(load(tmp_path / "morris"), games=1) >= 5
    assert check(load(tmp_path / "orchard"), games=1) >= 16
    assert check(load(tmp_path / "whist"), games=1) == 3 * (3 + 6)
    assert check(load(tmp_path / "harbour"), games=1) >= 20


def test_three_in_a_row_wins_morris(tmp_path):
    follow(tmp_path)
    rules = load(tmp_path / "morris").module(2, {})
    state = rules.start(Random(0))
    for seat, spot in zip((1, 2) * 4, ("a1", "a3", "b1", "b3", "c2", "b2", "c1"), strict=False):
        assert not rules.outcome(state)
        ways = {rules.gesture(state, seat, action).target: action for action in rules.actions(state, seat)}
        state = rules.apply(state, seat, ways[f"spots/{spot}"], Random(0))
    assert rules.outcome(state) == (1, 0)


@pytest.mark.parametrize("number", range(len(CONSOLES)))
def test_a_fault_is_reported_as_shown(number, tmp_path, monkeypatch, capsys):
    step = [at for at, (_, wrong, _) in enumerate(BLOCKS) if wrong][number]
    follow(tmp_path, step)
    add(tmp_path, *BLOCKS[step][::2])
    monkeypatch.chdir(tmp_path)
    command, printed = CONSOLES[number]
    assert main(command.split()) == 1
    assert "".join(capsys.readouterr()).partition("The last actions")[0] == printed


def test_the_reference_has_every_statement_and_no_other():
    tables = re.findall(r"\| Statement \| Means \|\n.+\n((?:\|.+\n)+)", REFERENCE)
    assert set(re.findall(r"^\| `(.+?)` \|", "".join(tables), re.MULTILINE)) == {form.usage for form in FORMS}


def test_the_reference_has_every_word():
    assert [name for name in WORDS if not re.search(rf"`(\w+ (?=is))?{name}[`(]", REFERENCE)] == []


def test_the_reference_has_every_limit():
    stated = set(re.findall(r"\d(?:[\d,]*\d)?", REFERENCE.partition("## Limits")[2]))
    assert stated == {f"{value:,}" for name, value in vars(limits).items() if name.startswith("MAX_")} | {"0"}
