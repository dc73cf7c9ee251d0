"""The designer's YAML tree: any text is kept to the character, and an edit changes only its own value."""

import copy
from pathlib import Path

from pot.errors import PotError
from pot.package import tree
from pot.package.faults import Report
from pot_designer.editing.source import Source
from tests.designer.manifests import BY_HAND, ODD, WORDS, any_value
from tests.fuzz.mutate import mutate_text

FEW = 150
_GAMES = Path(__file__).parents[2] / "packages/pot_packages"
_BUNDLED = [path.read_text("utf-8") for path in sorted(_GAMES.glob("*/package.yaml"))]
_SIGNS = ["|", ">-", "|+", "? ", "&a ", "*a", "!t ", "---", "...", "''", "[]", "{}", "\x85", "\u2028", *WORDS]


def case(random):
    text = random.choice([BY_HAND, ODD, random.choice(_BUNDLED)])
    if random.random() < 0.8:
        text = mutate_text(random, text, _SIGNS)
    source, data = Source.of(text), _loaded(text)
    assert source.text == text
    for line in random.choices(range(text.count("\n") + 3), k=3):
        assert source.line_of(source.path_at(line)) <= max(line, 1) or not source.path_at(line)
    if data is None or not source.readable:
        raise PotError("The YAML tab is the only way to edit it.")
    assert source.get(()) == data
    assert source.set((), data).text == text
    for _ in range(4):
        before = source
        source, story = _edit(random, source, data)
        assert _loaded(source.text) == source.get(()) == data, (
            f"{story} in\n{before.text}\ngave\n{source.text}"
        )


def _loaded(text):
    """What the game is built from, or None if the loader finds fault with the text."""
    report = Report()
    root = tree.parse(text.encode(errors="surrogatepass"), "package.yaml", report)
    return None if report.noted else _plain(root)


def _plain(node):
    if isinstance(node.content, dict):
        return {key: _plain(each) for key, each in node.content.items()}
    return [_plain(each) for each in node.content] if isinstance(node.content, list) else node.content


def _edit(random, source, data):
    """Make the same edit in both."""
    path, holder = (), data
    while holder and random.random() < 0.75:
        if isinstance(holder[step := random.choice(_steps(holder))], str):
            break
        path, holder = (*path, step), holder[step]
    value, keyed, key = (
        any_value(random),
        isinstance(holder, dict),
        f"{random.choice(WORDS)}{random.random()}"[-60:],
    )
    step = random.choice(_steps(holder)) if holder else None
    match random.choice(["add", "set", "set", "remove", "move", "rename"]) if holder else "add":
        case "add" if keyed:
            holder[key] = copy.deepcopy(value)
            return source.set((*path, key), value), f"Adding {value!r} to {path}"
        case "add":
            holder.insert(at := random.randint(0, len(holder)), copy.deepcopy(value))
            return source.insert((*path, at), value), f"Inserting {value!r} at {(*path, at)}"
        case "remove" if path or len(holder) > 1:
            del holder[step]
            return source.set((*path, step), None), f"Removing {(*path, step)}"
        case "move":
            place = random.randrange(len(holder))
            if not keyed:
                holder.insert(place, holder.pop(step))
            return source.move((*path, step), place), f"Moving {(*path, step)} to {place}"
        case "rename" if keyed:
            holder[key] = holder.pop(step)
            return source.rename((*path, step), key), f"Renaming {(*path, step)} to {key!r}"
    holder[step] = copy.deepcopy(value)
    changed = source.set((*path, step), value)
    _check_the_others(source, changed, path[0] if path else step)
    return changed, f"Setting {(*path, step)} to {value!r}"


def _steps(holder):
    return list(holder) if isinstance(holder, dict) else range(len(holder))


def _check_the_others(before, after, key):
    """Every other section is as it was typed."""
    old, new = (each._whole.value for each in (before, after))
    for was, now in zip(old.items, new.items, strict=True):
        assert was.key.plain == key or (was.above, was.text) == (now.above, now.text)
