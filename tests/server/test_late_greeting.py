"""A greeting can be held up on a link that its client has given up, and arrive after the next link's."""

import pytest

from pot.protocol.messages import Goodbye
from tests.serving import Bare, Closed, ask


@pytest.mark.parametrize(
    ("first", "second", "code"),
    [
        ("one", "one", Goodbye.RETRY),
        ("one", "two", Goodbye.FINAL),
        ("a-1", "a-2", Goodbye.FINAL),
        ("b-2", "a-1", Goodbye.FINAL),
        ("", "", Goodbye.FINAL),
    ],
)
def test_only_another_window_puts_a_player_out_for_good(invite, first, second, code):
    with Bare(invite) as late, Bare(invite) as live:
        live.hello(token="t" * 16, window=first)
        late.hello(token="t" * 16, window=second)
        assert live.closed().code == code


def test_a_window_that_was_closed_does_not_put_out_the_one_opened_after_it(invite):
    with Bare(invite) as late, Bare(invite) as live:
        live.hello(token="t" * 16, window="a-2")
        with pytest.raises(Closed, match="another window"):
            late.hello(token="t" * 16, window="a-1")
        live.send(ask(1, 1, "shuffle", what="deck"))
        assert live.until("done")
