"""Selections: which kinds a list of keys, families, sets and field values means."""

from collections.abc import Iterable, Mapping

from pot.package.values import Value

_Numbers = dict[str, set[int]]


class Index:
    """Finds numbered kinds, its own and those of `base`. A field is indexed when it is first asked for."""

    def __init__(self, base: "Index | None" = None) -> None:
        self._base = base
        self._kinds: list[tuple[int, Iterable[str], Mapping[str, str]]] = []
        self._built: dict[str | None, _Numbers] = {}

    def add(self, number: int, names: Iterable[str], fields: Mapping[str, str]) -> None:
        """Add every kind before the first selection."""
        self._kinds.append((number, names, fields))

    def select(self, value: Value, strict: bool = True) -> set[int]:
        """The kinds that match any entry of a selection: a name, or `{field: values}` for all its fields.

        If `strict`, a name or a value that matches nothing is a fault.
        """
        found: set[int] = set()
        for entry in value.entries():
            if not entry.is_mapping:
                found |= self._having(None, entry, strict)
            elif matches := [self._having(field, texts, strict) for field, texts in entry.items()]:
                found |= set.intersection(*matches)
        return found

    def groups(self) -> _Numbers:
        """The kinds that go by each name."""
        found = self._base.groups() if self._base else {}
        for number, names, _ in self._kinds:
            for name in names:
                found.setdefault(name, set()).add(number)
        return found

    def _having(self, field: str | None, value: Value, strict: bool) -> set[int]:
        """The kinds whose field has one of these values; with no field, those that go by these names."""
        layers = [self._base, self] if self._base else [self]
        tables = [layer._table(field, value) for layer in layers]
        found: set[int] = set()
        if field is not None and not any(tables):
            kinds = [kind for layer in layers for kind in layer._kinds]
            known = {name: None for _, _, fields in kinds for name in fields}
            value.report.spend(sum(len(fields) for _, _, fields in kinds) // 20)
            value.fault(f"no piece has the field '{field}'", field, known)
            return found
        for word in value.words():
            matches = [table[word] for table in tables if word in table]
            value.report.spend(sum(map(len, matches)) // 20)
            found.update(*matches)
            if strict and not matches:
                complaint = f"no piece has the {field}" if field else "no piece, family or set is called"
                value.report.spend(sum(map(len, tables)) // 20)
                value.fault(f"{complaint} '{word}'", word, {text: None for table in tables for text in table})
        return found

    def _table(self, field: str | None, asker: Value) -> _Numbers:
        if field not in self._built:
            asker.report.spend(len(self._kinds) // 4)
            table = self._built[field] = {}
            for number, names, fields in self._kinds:
                for text in names if field is None else (fields[field],) if field in fields else ():
                    if text in table:
                        table[text].add(number)
                    else:
                        table[text] = {number}
        return self._built[field]
