import os
from pathlib import Path

import pytest

from pot import package
from pot.package.sources import installed

PLUGIN = str(Path(__file__).with_name("plugin"))


@pytest.fixture(scope="module")
def high_card():
    """A third party's card game, installed for this process and those that it starts."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(PLUGIN)
        patch.setenv("PYTHONPATH", PLUGIN, prepend=os.pathsep)
        installed.cache_clear()
        yield package.load("high-card")
    installed.cache_clear()
