"""package.yaml, from the bundled games and the manual's examples, damaged as a tree or as text."""

import re
from copy import deepcopy

import yaml

from pot.package import bundled, load
from tests.fuzz.harness import ROOT
from tests.fuzz.mutate import mutate_bytes, mutate_text, mutate_tree, to_bytes, to_json
from tests.fuzz.packaging import application, told, use
from tests.rules.written.lab import package

FEW = 9
APP = application()
EDGES = [
    "0",
    "1",
    "-1",
    "0.1",
    "8",
    "200",
    "1000",
    "10000",
    "360",
    "none",
    "hand",
    "table",
    "box",
    "all",
    "true",
]
EDGES += ["{players}", "{key}", "{index}", "{seat}", "{name}", "a..c", "1..3", "hand:1", "back", [], {}]


def _examples():
    noughts = load("tic-tac-toe")
    for page in "packages", "faces":
        text = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")
        sheet = "".join(re.findall(r"```csv\n([^`]+)", text)).encode()
        for example in re.findall(r"```yaml\n([^`]+)", text):
            yield noughts.revised({"package.yaml": example.encode(), "cards.csv": sheet})


def _mappings(tree):
    if isinstance(tree, dict):
        yield tree
    for child in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from _mappings(child)


PACKAGES = [*map(load, bundled()), *_examples(), package()]
TREES = [yaml.load(each.files["package.yaml"], yaml.CBaseLoader) for each in PACKAGES]
MAPPINGS = [mapping for tree in TREES for mapping in _mappings(tree) if mapping]
KEYS = sorted({key for mapping in MAPPINGS for key in mapping})


def _grafted(random, tree):
    """With keys from a like mapping of any package, which pass for sound more often than damage does."""
    tree = deepcopy(tree)
    for _ in range(random.randint(1, 3)):
        mapping = random.choice([*_mappings(tree)])
        alike = [each for each in MAPPINGS if each.keys() & mapping.keys()] or MAPPINGS
        key, value = random.choice([*random.choice(alike).items()])
        if random.random() < 0.2:
            mapping.pop(key, None)
        else:
            mapping[key] = deepcopy(random.choice(EDGES) if random.random() < 0.4 else value)
    return tree


def case(random):
    at = random.randrange(len(PACKAGES))
    data, roll = PACKAGES[at].files["package.yaml"], random.random()
    if roll < 0.5:
        data = to_json(_grafted(random, TREES[at]))
    elif roll < 0.7:
        data = to_json(mutate_tree(random, TREES[at]))
    elif roll < 0.95:
        data = to_bytes(mutate_text(random, data.decode(), KEYS))
    else:
        data = mutate_bytes(random, data)
    with told():
        revised = PACKAGES[at].revised({"package.yaml": data})
    use(revised, random)
