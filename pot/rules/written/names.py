"""The names that a package and its rules give: places, options, kinds, variables, fields and marks."""

from collections.abc import Iterator
from dataclasses import replace

from pot.rules.written.flaws import Token
from pot.rules.written.functions import in_play
from pot.rules.written.kinds import BOUND, KIND, OWNER_AT, spelt, typed
from pot.rules.written.places import Family
from pot.rules.written.scope import Book, Scope, Variable
from pot.rules.written.setting import Setting
from pot.rules.written.sight import Origin, mask_of
from pot.rules.written.terms import Term, constant, derived, origins, stored
from pot.rules.written.vocabulary import Word
from pot.rules.written.world import HEIGHT, HEIGHT_BITS, ME, World, token_of

_STARTING = "starting_"


def offered(book: Book) -> Iterator[Word]:
    """What these rules can name, besides the words of the language."""
    setting, kinds = book.setting, book.setting.kinds
    for name, variable in book.variables.items():
        yield Word(name, (), variable.type, f"A variable{' that each seat has' * variable.each}.")
    for name, definition in book.definitions.items():
        yield Word(name, definition.takes, "anything", f"Defined at line {definition.sentence.line}.")
    for name, family in setting.places.families.items():
        own = ", of which each seat has its own" * (len(set(family.copies)) > 1)
        yield Word(name, (), family.type, f"A {'grid' if family.type == 'points' else 'place'}{own}.")
    for name, (_, choices) in setting.parts.options.items():
        yield Word(spelt(name), (), typed(list(choices))[0], f"An option: {', '.join(choices)}.")
    for name in setting.groups:
        yield Word(name, (), "pieces", "The pieces of that key or family.")
    for name in kinds.mark_names:
        yield Word(name, ("piece",), "number", "A mark.")
        yield Word(_STARTING + name, ("piece",), "number", "What that mark starts as.")
    for name in kinds.headings.keys() - kinds.mark_names:
        yield Word(name, ("piece",), "anything", "A field.")


def anywhere(setting: Setting) -> frozenset[Origin]:
    return frozenset({Origin(setting.places.anywhere)})


def given(scope: Scope, token: Token) -> Term | None:
    """A variable, a place or an option."""
    setting = scope.book.setting
    if variable := scope.book.variables.get(token.word):
        return _variable(scope, variable, token)
    if family := setting.places.families.get(token.word):
        return _family(scope, family, token)
    for name, (chosen, choices) in setting.parts.options.items():
        if spelt(name) == token.word:
            sort, values = typed([chosen, *choices])
            return replace(constant(sort, values[0]), among=choices)
    return None


def group(scope: Scope, token: Token) -> Term | None:
    """All the pieces of a key or a family. Of kinds that come in each seat's colour, they are mine."""
    setting = scope.book.setting
    if not (numbers := setting.groups.get(token.word)):
        return None
    kinds, fresh = frozenset(numbers), setting.kinds.fresh
    scope.book.flaws.spend((len(kinds) + len(setting.starts)) // 16, token)
    own = all(":" in setting.kinds.all[kind].key and fresh[kind] & BOUND for kind in kinds)
    starts = [place for place, each in setting.starts if each & KIND in kinds]

    def find(w: World) -> list[int]:
        tokens = ((piece, token_of(w, piece)) for piece in in_play(w))
        return [
            piece
            for piece, each in tokens
            if each & KIND in kinds and (not own or each >> OWNER_AT & 15 == w[ME])
        ]

    pieces = Term("pieces", find, frozenset({Origin(mask_of(starts), roams=True)}), kinds=kinds)
    if len(starts) != (setting.players if own else 1) or setting.places.supplies.intersection(starts):
        return pieces
    return replace(derived("piece", lambda w, found: found[0] if found else 0, pieces), kinds=kinds)


def is_printed(setting: Setting, name: str) -> bool:
    """Whether it is a mark or a field."""
    return name in setting.kinds.headings or name.removeprefix(_STARTING) in setting.kinds.mark_names


def printed(scope: Scope, piece: Term, token: Token) -> Term:
    kinds, name, find = scope.book.setting.kinds, token.word, piece.run
    scope.reads(token, piece.lies)
    scope.book.flaws.spend(len(kinds.all) // 64, token)
    if mark := kinds.marks.get(name):
        read = mark.of
        return Term("number", lambda w: read(w[(at := find(w)) >> HEIGHT_BITS][at & HEIGHT]))
    sort, values = (
        kinds.field(name)
        if name in kinds.headings
        else ("number", kinds.marks[name[len(_STARTING) :]].starts)
    )
    return Term(
        sort,
        lambda w: values[w[(at := find(w)) >> HEIGHT_BITS][at & HEIGHT] & KIND],
        among=set(map(str, values)) if sort == "text" else (),
        cell=(name, piece) if name in kinds.headings else None,
    )


def widened(setting: Setting, term: Term) -> Term:
    """It may lie anywhere on the grids that it may be on."""
    grids = setting.places.grids.values()
    lies = {
        Origin(
            setting.places.points if each.roams else sum(grid for grid in grids if grid & each.places),
            each.own,
        )
        for each in origins("place", [term])
    }
    return replace(term, lies=frozenset(lies))


def _variable(scope: Scope, variable: Variable, token: Token) -> Term:
    setting, slot, lies = scope.book.setting, variable.slot, frozenset[Origin]()
    if variable.type == "place":
        lies = anywhere(setting)
        scope.reaches(token, Origin(setting.places.anywhere, variable=slot))
    return (
        Term(variable.type, lambda w: w[slot + w[ME]], lies)
        if variable.each
        else stored(variable.type, slot, lies)
    )


def _family(scope: Scope, family: Family, token: Token) -> Term:
    setting, copies = scope.book.setting, family.copies
    each = len(set(copies)) > 1
    origin = Origin(family.mask, own=each and scope.mine, holder=family.type == "place")
    lies = frozenset({origin})
    setting.sight.named |= family.mask
    # Of another seat's private area, not even how the pieces are spread can be seen.
    if origin.own and scope.audience == "me":
        scope.reaches(token, origin)  # For whoever asks what another seat `can` do.
    elif family.mask & setting.places.secluded:
        scope.reads(token, lies)
    return (
        Term(family.type, lambda w: copies[w[ME]], lies) if each else constant(family.type, copies[0], lies)
    )
