"""Real files, which are read where they lie beside the checkout."""

from pathlib import Path

import pytest

_SAMPLES = Path(__file__).parents[3] / "shared" / "samples"


def sample(name):
    if not (path := _SAMPLES / name).exists():
        pytest.skip(f"the sample {name} is not beside the checkout")
    return path
