import argparse

import pytest

from pot.errors import PotError
from pot_server import settings


@pytest.mark.parametrize(
    "url",
    ["postgresql://pot:hunter2@127.0.0.1/pot", "postgresql://pot:hunter2@127.0.0.1:5432", "password=hunter2"],
)
def test_a_database_given_as_the_peer_is_refused_without_its_password(tmp_path, url):
    (config := tmp_path / "pot.yaml").write_text(f"peer: {url}\n")
    for given in {"config": config}, {"peer": url}:
        with pytest.raises(PotError, match="peer: expected HOST:PORT") as refusal:
            settings.chosen(argparse.Namespace(**given))
        assert "hunter2" not in str(refusal.value)
