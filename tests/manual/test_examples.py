"""Every block of code in the manual is run, here or by the test that is named, or has a reason why not."""

from collections import Counter
from contextlib import contextmanager, nullcontext

import pytest

from tests.manual import scenes
from tests.manual.pages import PAGES, ROOT, blocks
from tests.manual.reader import Reader

ALL = 1000
ELSEWHERE = {
    "buttons.md": ("rules/written/test_buttons.py", {"text": ALL}),
    "client.md": ("client/test_hosting.py", {"python": ALL}),
    "exploring.md": ("runner/test_exploring.py", {"console": ALL}),
    "faces.md": ("package/test_format.py", {"yaml": ALL}),
    "many-servers.md": ("many/service.py", {"nginx": 2}),  # The second is for server/test_moving.py.
    "packages.md": ("package/test_format.py", {"yaml": ALL, "csv": 1}),
    "playing-with-bots.md": ("server/test_bots.py", {"python": 1}),
    "running-a-club.md": ("server/test_running.py", {"ini": 1, "nginx": 1}),
    "writing-rules.md": ("runner/test_tutorial.py", {"toml": 1, "yaml": 1, "python": 3, "console": 1}),
    "written-rules.md": (
        "rules/test_written_manual.py",
        dict.fromkeys(["yaml", "text", "csv", "console"], ALL),
    ),
}
"""By page, the test that runs its first so many blocks of each language."""

NOT_RUN = {
    ("README.md", "./run "): "they install from the network; .ci/run begins with the second",
    ("CONTRIBUTING.md", "./run-tests tests/model  "): "it is this suite",
    ("many-servers.md", "sudo -u postgres"): "it needs root, and changes the system's PostgreSQL",
    ("running-a-club.md", "sudo install"): "it needs root and systemd",
    ("protocol.md", "pot1://"): "it is a grammar",
}
"""By page and first words, with the reason. tests/test_manual.py still parses their `pot` commands."""

ADVICE = """{0.page}:{0.line}: this example failed, or nothing runs it. Do one of these:
1. Mend it. `pot` commands, Python and settings run as printed, in an empty folder, in the page's order.
2. If it needs a file, an invite or a variable, give that in the page's function in tests/manual/scenes.py.
3. If another test runs it, or none may, say so in ELSEWHERE or NOT_RUN, in tests/manual/test_examples.py."""


def ours(page):
    elsewhere = Counter(ELSEWHERE.get(page.name, ("", {}))[1])
    excused = tuple(start for name, start in NOT_RUN if name == page.name)
    for block in blocks(page):
        elsewhere[block.language] -= 1
        if elsewhere[block.language] < 0 and not block.text.startswith(excused):
            yield block


@pytest.mark.parametrize(
    "page", [page for page in sorted(PAGES) if any(ours(page))], ids=lambda page: page.name
)
def test_the_examples_run_as_printed(page, request, tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    reader = Reader()
    scene = getattr(scenes, page.stem.lower().replace("-", "_"), None)
    with contextmanager(scene)(reader, request) if scene else nullcontext():
        for block in ours(page):
            try:
                reader.follow(block)
            except (Exception, SystemExit) as error:
                raise AssertionError(ADVICE.format(block)) from error


def test_no_exception_outlives_its_reason():
    for page, (test, _) in ELSEWHERE.items():
        assert page.removeprefix("written-").removesuffix(".md") in (ROOT / "tests" / test).read_text("utf-8")
    found = [block for page in PAGES for block in blocks(page)]
    for page, start in NOT_RUN:
        assert any(block.page == page and block.text.startswith(start) for block in found), (page, start)
