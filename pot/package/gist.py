"""What a part of the tree says, whatever lines it is on, in a form that is quick to compare."""

from hashlib import blake2b

from pot.package.limits import MAX_TEXT
from pot.package.tree import Gist, Node
from pot.package.values import BLANK

_SHORT = 60


def gist(node: Node, keys: tuple[str, ...] = ()) -> Gist:
    """Of the whole node, or of some keys of a mapping."""
    if not keys:
        if node.gist is None:
            node.gist = _summed(node.content)
        return node.gist
    if node.gists is None:
        node.gists = {}
    if (found := node.gists.get(keys)) is None:
        content = node.content if isinstance(node.content, dict) else {}
        found = node.gists[keys] = _summed({key: content[key] for key in keys if key in content})
    return found


def _summed(content: str | list[Node] | dict[str, Node] | None) -> Gist:
    names: set[str] = set()
    if isinstance(content, dict | list):
        digests = []
        for child in content.values() if isinstance(content, dict) else content:
            digest, blanks = child.gist or gist(child)
            digests.append(digest)
            if blanks:
                names.update(blanks)
        text = ",".join(digests)
        text = f"{{{list(content)}{text}}}" if isinstance(content, dict) else f"[{text}]"
        if isinstance(content, dict) and "sheet" in content and not _is_plain(content.get("cell")):
            names.add("index")  # The default of an image's `cell`.
    else:
        text = repr(content)
        if content and "{" in content:
            names.update(BLANK.findall(content[:MAX_TEXT]))
    if len(text) > _SHORT:
        text = blake2b(text.encode(), digest_size=16).hexdigest()
    return text, tuple(sorted(names)) if names else ()


def _is_plain(node: Node | None) -> bool:
    return node is not None and isinstance(node.content, str) and node.content.isdecimal()
