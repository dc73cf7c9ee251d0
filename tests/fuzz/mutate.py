"""Seeded damage to bytes, text and JSON-like trees. Each gives a new value, and leaves its input alone."""

import json
import math
import re

NUMBERS = [
    0, 1, -1, 2, 255, 256, 65_536, 10**6, 2**31 - 1, 2**31, -(2**31) - 1, 2**53, 2**63 - 1, 2**63, -(2**63),
    2**64, 10**30, 10**400, 0.5, -0.0, 1e-9, 5e-324, 1e9, 1e18, 1e308, -1e308, math.inf, -math.inf, math.nan,
]  # fmt: skip
STRINGS = [
    "", " ", "\0", "a\0b", "\n", "a\r\nb", "\ud800", "x\udfff", "\ufeff", "\u202eabc", "\x1b[31m", "é", "İß",
    "象棋", "🂡", "²", "٣", "007", "-1", "1e999", "nan", "no", "null", "1:30", ".", "..", "../x", "a/b",
    "a\\b", "<b>x</b>", "&amp;", "%s%n", "%zz", "{", "{0}", "{x.y}", "'", '"', "=1+1", "*", "a" * 300,
    "9" * 5000, "long " * 20_000,
]  # fmt: skip
_LIMITS = [0, 1, 8, 200, 360, 10**4, 10**5, 10**9, 10**12, 2**53, 2**64]
_TAGS = ("is",), ("do",), ("note",)
_MARKS = [*"()[]{}<>:;,.-+*/\\#&!|=?@%'\"\t\n ", "  ", "\r"]
_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)


class Doubled(dict):
    """A mapping whose first key `to_json` writes twice."""


class Nested(list):
    """`[depth]`, which `to_json` writes as lists that deep: more than Python itself could walk."""


def mutate_bytes(random, data):
    data = bytearray(data)
    for _ in range(_times(random)):
        at = random.randint(0, len(data))
        span = slice(at, at + random.choice([1, 1, 2, 4, 16, 256]))
        match random.randrange(7):
            case 0 | 1 if at < len(data):
                data[at] ^= 1 << random.randrange(8)
            case 2:
                del data[span]
            case 3:
                del data[at:]
            case 4:
                data[at:at] = data[span] * random.choice([1, 2, 100])
            case 5:
                data[span] = bytes([random.choice([0, 0x7F, 0x80, 0xFF])]) * len(data[span])
            case _:
                data[span] = random.randbytes(random.randint(1, 8))
    return bytes(data)


def mutate_text(random, text, words=()):
    """Damage lines and tokens. `words` are the format's own, to put where they do not belong."""
    for _ in range(_times(random)):
        if random.random() < 0.3:
            text = "".join(_rearrange(random, text.splitlines(keepends=True)))
            continue
        tokens = _TOKEN.findall(text) or [""]
        at = random.randrange(len(tokens))
        match random.randrange(7):
            case 0:
                tokens = _rearrange(random, tokens)
            case 1:
                digits = [index for index, token in enumerate(tokens) if token.isdigit()]
                tokens[random.choice(digits or [at])] = str(random.choice(NUMBERS))
            case 2:
                tokens[at] = random.choice(STRINGS)
            case 3:
                tokens.insert(at, random.choice(_MARKS) * random.choice([1, 1, 1, 2, 50, 5000]))
            case _:
                named = [index for index, token in enumerate(tokens) if token.isalnum()] or [at]
                others = words if words and random.random() < 0.5 else [tokens[index] for index in named]
                tokens[random.choice(named)] = random.choice(others)
        text = "".join(tokens)
    return text


def mutate_tree(random, tree):
    """Damage dicts, lists and scalars. Half of the changes keep the type, so as to get past a schema."""
    for _ in range(_times(random)):
        nodes = list(_nodes(tree, ()))
        path, node = random.choice(nodes)
        tree = _replace(tree, path, _damage(random, node, [other for _, other in nodes]))
    return tree


def mutate_value(random, tree):
    """Change a scalar for another of its type, often at a limit, or fill a gap. Most schemas allow it."""
    leaves = [(path, node) for path, node in _nodes(tree, ()) if path[-1:] not in _TAGS]
    leaves = [
        (path, node) for path, node in leaves if node in (None, []) or isinstance(node, int | float | str)
    ]
    if not leaves:
        return tree
    path, node = random.choice(leaves)
    alike = [other for _, other in leaves if type(other) is type(node)]
    if node in (None, []):
        choices = [each if node is None else [each] for each in (*_LIMITS, *STRINGS[:5])]
    elif isinstance(node, str):
        choices = [*random.choices(alike, k=20), *STRINGS]
    else:
        limit = random.choice(_LIMITS) * random.choice([1, -1]) + random.choice([0, 0, 1, -1])
        choices = [type(node)(each) for each in (random.choice(alike), limit, limit, node + 1, node - 1)]
    return _replace(tree, path, random.choice(choices))


def to_json(tree):
    """Bytes, even of what JSON forbids: NaN, lone surrogates and doubled keys."""
    if isinstance(tree, Nested):
        return b"[" * tree[0] + b"]" * tree[0]
    if isinstance(tree, dict):
        items = [*tree.items(), *list(tree.items())[: isinstance(tree, Doubled)]]
        return b"{%b}" % b",".join(to_json(str(key)) + b":" + to_json(value) for key, value in items)
    if isinstance(tree, list | tuple):
        return b"[%b]" % b",".join(map(to_json, tree))
    return json.dumps(tree).encode()


def to_bytes(text):
    """UTF-8, in which a lone surrogate becomes bytes that are not."""
    return text.encode(errors="surrogatepass")


def _times(random):
    return random.choice([1, 1, 1, 1, 2, 2, 3, 6])


def _rearrange(random, items):
    items = list(items)
    if not items:
        return items
    at, other = random.randrange(len(items)), random.randrange(len(items))
    match random.randrange(6):
        case 0 | 1:
            del items[at]
        case 2:
            del items[at:]
        case 3:
            items[at], items[other] = items[other], items[at]
        case _:
            small = len(items) < 1000 and len(repr(items[at])) < 1000
            items[other:other] = [items[at]] * (random.choice([1, 1, 1, 300]) if small else 1)
    return items


def _nodes(tree, path):
    yield path, tree
    if isinstance(tree, dict | list | tuple) and not isinstance(tree, Nested):
        for key, child in tree.items() if isinstance(tree, dict) else enumerate(tree):
            yield from _nodes(child, (*path, key))


def _replace(tree, path, node):
    if not path:
        return node
    copy = dict(tree) if isinstance(tree, dict) else list(tree)
    copy[path[0]] = _replace(tree[path[0]], path[1:], node)
    return copy


def _damage(random, node, others):
    if random.random() < 0.25 or node is None or isinstance(node, Nested):
        deep = Nested([random.choice([20, 200, 2000, 20_000])])
        wrong = [None, True, [], {}, [node], {"x": node}, deep, random.choice(others)]
        return random.choice([*wrong, random.choice(NUMBERS), random.choice(STRINGS)])
    if isinstance(node, bool):
        return not node
    if isinstance(node, list | tuple):
        return _rearrange(random, node)
    if isinstance(node, dict):
        added = node | {random.choice(STRINGS): random.choice([0, *node.values()])}
        fewer = dict(_rearrange(random, node.items()))
        return random.choice([Doubled(node), added, fewer, fewer])
    if random.random() < 0.3:
        return random.choice([other for other in others if type(other) is type(node)])
    if isinstance(node, str):
        return random.choice(STRINGS) if random.random() < 0.6 else mutate_text(random, node[:10_000])
    if isinstance(node, int | float) and random.random() < 0.3:
        return random.choice([node + 1, node - 1, -node, node * 1000])
    return random.choice(NUMBERS)
