"""Where POT keeps things on this machine. Setting POT_HOME puts them all in one folder."""

import os
from pathlib import Path

import platformdirs


def data() -> Path:
    """Tables, seats' tokens and settings."""
    return Path(os.environ.get("POT_HOME") or platformdirs.user_data_dir("pot-table", appauthor=False))


def cache() -> Path:
    """What can be fetched or made again."""
    if "POT_HOME" in os.environ:
        return data() / "cache"
    return platformdirs.user_cache_path("pot-table", appauthor=False)
