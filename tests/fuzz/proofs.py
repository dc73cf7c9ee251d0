"""Proofs, as `pot verify` reads them: the file, the record, the journal, its set-up and its entries."""

from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import msgpack

from pot import package
from pot.client.verifying import verify
from pot.errors import PotError
from tests.fuzz.mutate import mutate_bytes, mutate_tree, mutate_value

_FOLDER = Path(__file__).parents[1] / "stored" / "1"
_PROOF, _PACKAGE = (_FOLDER / "over.potproof").read_bytes(), package.load(_FOLDER / "orchard.pot")


def case(random):
    proof = msgpack.decode(_PROOF)
    journal = msgpack.decode(proof["journal"])
    depth, at = random.randrange(8), random.randrange(len(journal["entries"]))
    if depth > 2:
        journal["entries"][at] = _damaged(random, journal["entries"][at])
    elif depth == 2:
        journal["set_up"] = _damaged(random, journal["set_up"])
    proof["journal"] = _damaged(random, proof["journal"]) if depth == 1 else msgpack.encode(journal)
    with TemporaryDirectory() as folder:
        path = Path(folder, "game.potproof")
        path.write_bytes(msgpack.encode(proof) if depth else _damaged(random, _PROOF))
        verdict = verify(path, _PACKAGE)
    assert verdict.heading and all(verdict.lines)
    if verdict.fault:
        raise PotError(verdict.fault)


def _damaged(random, packed):
    try:
        if random.random() < 0.9:
            return msgpack.encode(random.choice([mutate_tree, mutate_value])(random, msgpack.decode(packed)))
    except (OverflowError, UnicodeError):
        pass  # MessagePack cannot say that.
    return mutate_bytes(random, packed)
