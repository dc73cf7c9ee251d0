"""A greeting can be held up on a link that its client has given up, and arrive after the next link's."""

import pytest

from pot.protocol.messages import Goodbye
from tests.serving import Bare


@pytest.mark.parametrize(
    ("first", "second", "code"),
    [("one", "one", Goodbye.RETRY), ("one", "two", Goodbye.FINAL), ("", "", Goodbye.FINAL)],
)
def test_only_another_window_puts_a_player_out_for_good(invite, first, second, code):
    with Bare(invite) as late, Bare(invite) as live:
        live.hello(token="t" * 16, window=first)
        late.hello(token="t" * 16, window=second)
        assert live.closed().code == code
