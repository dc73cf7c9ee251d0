from contextlib import closing

import pytest

from pot_server.club import moderation
from tests.club.clubhouse import Clubhouse


@pytest.fixture(scope="session")
def club(tmp_path_factory):
    """It takes guests."""
    with Clubhouse(tmp_path_factory.mktemp("guests"), "--access", "guests", "--relay") as house:
        yield house


@pytest.fixture(scope="session")
def small_club(tmp_path_factory):
    """By invite only, with tight quotas."""
    quotas = "--member-tables", "2", "--member-shelf-mb", "1"
    with Clubhouse(tmp_path_factory.mktemp("invite"), *quotas) as house:
        yield house


@pytest.fixture
def sql(tmp_path):
    with closing(moderation.open_database(tmp_path)) as database:
        database.sql.execute("BEGIN")
        yield database.sql
