"""`.pot` files, damaged in their bytes, in their headers' fields and in their names."""

import re
import warnings
from zipfile import ZIP_DEFLATED, ZIP_STORED

from pot.package import from_zip, load
from tests.fuzz.mutate import STRINGS, mutate_bytes
from tests.fuzz.packaging import told
from tests.package.making import zip_of

FILES = dict(load("tic-tac-toe").files)


def case(random):
    top = random.choice(["", "", "game/", "gáme\\"])
    files = [(top + path, data) for path, data in FILES.items()]
    if random.random() < 0.3:
        name = random.choice([*STRINGS, *FILES])[:1000].encode(errors="replace").decode()
        files.append((random.choice(["", top]) + (name.partition("\0")[0] or "/"), b"x"))
    with warnings.catch_warnings(action="ignore"):
        data = bytearray(zip_of(files, random.choice([ZIP_DEFLATED, ZIP_STORED])))
    headers = [found.start() for found in re.finditer(rb"PK(\x01\x02|\x03\x04|\x05\x06)", data)]
    for _ in range(random.randint(0, 3)):
        at, size = random.choice(headers) + random.randrange(4, 50, 2), random.choice([2, 4])
        data[at : at + size] = random.choice([b"\xff" * size, bytes(size), random.randbytes(size)])
    with told():
        package = from_zip(mutate_bytes(random, data) if random.random() < 0.3 else bytes(data))
    assert from_zip(package.zipped()).hash == package.hash
