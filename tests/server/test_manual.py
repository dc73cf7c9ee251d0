"""docs/protocol.md keeps up with the messages, and its randomness can be followed by hand."""

from hashlib import blake2b
from pathlib import Path
from typing import get_args

import pytest

from pot.engine.answering import AnyRequest
from pot.model.chance import Chance
from pot.protocol.messages import ToClient, ToServer

MANUAL = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("kind", get_args(ToServer | ToClient | AnyRequest), ids=lambda kind: kind.__name__)
def test_every_message_and_request_is_there_with_its_fields(kind):
    tag = f"| `{kind.__struct_config__.tag}` "
    rows = [line for line in MANUAL.splitlines() if tag in line]
    assert rows
    told = MANUAL if "update" in tag else "".join(rows)
    assert [field for field in kind.__struct_fields__ if f"`{field}" not in told] == []


def test_the_shuffle_is_as_described():
    key = bytes(range(32))
    stream = b"".join(blake2b(f"luck 17 {block}".encode(), key=key).digest() for block in range(7))
    words = (int.from_bytes(stream[start : start + 8]) for start in range(0, len(stream), 8))
    pieces = list(range(52))
    for i in range(51, 0, -1):
        other = next(words) % (i + 1)
        pieces[i], pieces[other] = pieces[other], pieces[i]
    assert Chance(key, 17).shuffled(list(range(52))) == pieces
