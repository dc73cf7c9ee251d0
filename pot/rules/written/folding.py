"""Works out once what rests on nothing but the acting seat, such as `forward` or `hand`."""

from dataclasses import replace
from typing import Any

from pot.rules.written.flaws import Token
from pot.rules.written.scope import Book
from pot.rules.written.terms import LISTS, Term
from pot.rules.written.world import FUEL, ME, SETTING, Stopped

_STEPS = 64
_ITEMS = 16
"""A longer list is made each time, so that it is paid for."""


def folded(book: Book, term: Term, token: Token) -> Term:
    """It is tried in a world that has no state, where anything else fails."""
    if term.fixed or term.slot or term.by_seat or term.type == "unknown":
        return term
    values = []
    for seat in 0, *book.setting.seats:
        bare: Any = {ME: seat, SETTING: book.setting, FUEL: _STEPS}
        try:
            values.append(term.run(bare))
        except (LookupError, TypeError, Stopped):  # A part with a flaw has no proper type.
            return term
        finally:
            book.flaws.spend(min(_STEPS, _STEPS - bare[FUEL]) // 16, token)
    if term.type in LISTS and max(map(len, values)) > _ITEMS:
        return term
    return replace(term, run=lambda w: values[w[ME]], by_seat=tuple(values))
