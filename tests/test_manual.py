"""The manual as a whole: its links lead somewhere, and the paths, commands and libraries in it are real."""

import re
import shlex
import tomllib
from functools import cache
from importlib.metadata import metadata, packages_distributions
from pathlib import Path

import pytest

from pot import cli
from tests.manual.pages import PAGES, ROOT

FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
PROGRAM = r"(?:(?:\S*/bin/)?pot|\./run)"

parser = cache(cli._parser)


def prose(text):
    return FENCED.sub("", text)


def spans(text):
    return re.findall(r"`([^`]+)`", prose(text))


def links(text):
    targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]+`", "", prose(text)))
    return [target for target in targets if "://" not in target]


def anchors(text):
    headings = re.findall(r"^#+ (.+)", prose(text), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_and_anchor_leads_somewhere():
    found, broken = [(page, link) for page, text in PAGES.items() for link in links(text)], []
    for page, link in found:
        name, _, anchor = link.partition("#")
        target = Path(page.parent, name).resolve() if name else page
        if not target.exists() or (anchor and anchor not in anchors(PAGES[target])):
            broken.append((page.name, link))
    assert len(found) > 100
    assert broken == []


def test_the_readme_leads_to_every_page():
    listed = {ROOT / link.partition("#")[0] for link in links(PAGES[ROOT / "README.md"])}
    assert set(PAGES) - listed == {ROOT / "README.md"}


def test_every_source_path_exists():
    """A path may be given from any folder of the source, as `model/sight.py` is."""
    roots = "pot", "server", "designer", "packages", "tests", "tools", "launchers", "docs", ".ci"
    paths = [path.relative_to(ROOT).parts for root in roots for path in (ROOT / root).rglob("*")]
    endings = {"/".join(parts[start:]) for parts in paths for start in range(len(parts))} | set(roots)
    folders = {part for parts in paths if parts[-1].endswith(".py") for part in parts[:-1]} | set(roots)
    readers_own = "pot_noughts/", "sets/", "dreamer.py"
    named = [
        (page.name, span)
        for page, text in PAGES.items()
        for span in spans(text)
        if re.fullmatch(r"[\w./-]+", span) and not span.startswith(readers_own)
        if span.endswith(".py") or ("/" in span and span.partition("/")[0] in folders)
    ]
    assert len(named) > 50
    assert [(page, span) for page, span in named if span.rstrip("/") not in endings] == []


def complaint(line, capsys):
    """What the parser says of a line, with its optional parts given and 1 for each number."""
    words = shlex.split(re.sub(r"\b(N|DEPTH|SECONDS)\b", "1", re.sub(r"[][]", "", line)), comments=True)
    try:
        parser(words[0] if words else "").parse_args(words)
    except SystemExit as stop:
        return capsys.readouterr().err.splitlines()[-1] if stop.code else ""
    return ""


def test_every_command_line_is_accepted(capsys):
    faults, count = [], 0
    for page, text in PAGES.items():
        blocks = "\n".join([*FENCED.findall(text), *re.findall(r"^    .*", prose(text), re.MULTILINE)])
        lines = re.findall(rf"^(?: *|\$ |ExecStart=|sudo -u pot ){PROGRAM} (.*)", blocks, re.MULTILINE)
        quoted = [found[1] for span in spans(text) if (found := re.fullmatch(rf"(?s){PROGRAM}\s(.*)", span))]
        for line in lines + quoted:
            count += 1
            # A sentence may name a command, as `pot admin restore`, without what it requires.
            only_named = line not in lines and re.fullmatch(r"[a-z\s]+", line)
            if (said := complaint(line, capsys)) and not (only_named and "are required" in said):
                faults.append((page.name, line, said))
    assert count > 100
    assert faults == []


@pytest.mark.parametrize("line", ["play chess --fre3", "admin bann Ann", "chek", "import cards.csv"])
def test_a_wrong_command_line_would_be_noticed(line, capsys):
    assert "error" in complaint(line, capsys)


def libraries(text):
    return dict(re.findall(r"^\| `(.+?)` \| .+ \| (.+) \|$", text, re.MULTILINE))


def licence(name):
    told = metadata(name)
    classes = [each.split(" :: ")[-1] for each in told.get_all("Classifier", []) if "OSI Approved ::" in each]
    return told.get("License-Expression") or ", ".join(classes) or told["License"].splitlines()[0]


def test_each_dependency_is_listed_with_its_own_licence():
    page = PAGES[ROOT / "docs" / "dependencies.md"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [each for extra in project["optional-dependencies"].values() for each in extra]
    declared = {re.match(r"[\w.-]+", each)[0] for each in project["dependencies"] + extras}
    pinned = re.findall(r"^(\S+)==", (ROOT / "requirements.txt").read_text(encoding="utf-8"), re.MULTILINE)
    listed = libraries(page)

    assert set(libraries(page.split("\n## ")[1])) == declared
    assert {name.replace("_", "-") for name in pinned} <= {name.replace("_", "-") for name in listed}
    assert listed == {name: licence(name) for name in listed}


def test_every_library_that_is_imported_is_listed():
    roots = "pot", "server", "designer", "packages", "tools"
    source = "".join(path.read_text("utf-8") for root in roots for path in (ROOT / root).rglob("*.py"))
    modules = set(re.findall(r"^ *(?:from|import) (\w+)", source, re.MULTILINE))
    used = {names[0] for module, names in packages_distributions().items() if module in modules}
    listed = {"pot-table", *libraries(PAGES[ROOT / "docs" / "dependencies.md"])}
    assert len(used) > 20
    assert {name.replace("_", "-") for name in used} <= {name.replace("_", "-") for name in listed}
