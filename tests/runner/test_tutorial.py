"""docs/writing-rules.md, followed to the letter."""

import os
import re
import subprocess
import sys
from pathlib import Path

from pot_packages.tic_tac_toe import rules

TUTORIAL = (Path(__file__).parents[2] / "docs" / "writing-rules.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r'```\w+ title="(.+)"\n([^`]+)```', TUTORIAL))


def test_the_example_is_the_bundled_game_and_is_short():
    example = FILES["pot_noughts/noughts/rules.py"]
    assert example == Path(rules.__file__).read_text(encoding="utf-8")
    assert len(example.splitlines()) < 50


def test_a_third_partys_game_installs_and_plays(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    site = tmp_path / "site"
    offline = "--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"
    subprocess.run([sys.executable, "-m", "pip", "install", *offline, "--target", site, tmp_path], check=True)
    commands = re.findall(r"^\$ pot (.+)\n(.+\n)", TUTORIAL, re.MULTILINE)
    assert len(commands) == 2
    for command, printed in commands:
        arguments, environment = [sys.executable, "-m", "pot", *command.split()], {"PYTHONPATH": str(site)}
        assert subprocess.check_output(arguments, env=os.environ | environment, text=True) == printed
    [test] = re.findall(r"```python\n([^`]+)```", TUTORIAL)
    script = [sys.executable, "-c", test.replace("games=50", "games=5") + "test_the_rules_conform()"]
    subprocess.run(script, env=os.environ | environment, check=True)
