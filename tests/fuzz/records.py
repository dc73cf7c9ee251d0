"""Each game's records, as `pot replay` reads them and its window plays them."""

import re
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from pot.errors import PotError
from pot.rules.records import Record, text_of
from pot.runner.film import Film, scores_of
from pot.runner.loading import variant
from pot.runner.records import RecordFile, formats, in_words, title
from tests.fuzz.harness import ROOT
from tests.fuzz.mutate import mutate_bytes, mutate_text, to_bytes

FEW = 4
FOLDER = Path(mkdtemp())
SAMPLES = ROOT.parent / "shared" / "samples"
WORDS = [
    *("FEN", "SetUp", "Variant", "Result", "Format", "1/2-1/2", "*", "--", "O-O", "$1", "e8=Q", "pass"),
    *("AB", "AW", "AE", "HA", "KM", "SZ", "PL", "TB", "TW", "CA", "B[]", "W[]", "aa:ss", "B[];W[];TB[aa:ss]"),
    *("Deal", "Auction", "Play", "Contract", "AP", "X", "XX", "7NT", "#", "^I", "-", "+", "=1=", "前", "平"),
    *("Tichu:", "Wunsch:", "Drache an:", "Ph", "Dr", "Hu", "Ma", "passt", "(0)", "(3)"),
]


def _own(game):
    """Some random moves, for where there are no samples."""
    rules, random, plays = variant(game).rules, Random(0), []
    state = rules.start(random)
    while (seats := rules.actors(state)) and len(plays) < 30:
        plays.append((seats[0], random.choice(rules.actions(state, seats[0]))))
        state = rules.apply(state, *plays[-1], random)
    return formats()[game].write(Record({}, ["Ann", "Bob"], {}, plays))


def _seeds(game):
    files = sorted((SAMPLES / game).glob("*"))
    return [text_of(each.read_bytes())[:4000] for each in files] + ([] if game in SECRET else [_own(game)])


SECRET = ("bridge", "tichu")
SEEDS = {game: seeds for game in sorted(formats()) if (seeds := _seeds(game))}


def _shuffled(random, text):
    """With words swapped for others of the file, which the rules must then judge."""
    parts = re.split(r"([^\s;]+)", text)
    for _ in range(random.randint(1, 3)):
        at = random.randrange(1, len(parts), 2)
        parts[at] = random.choice([*parts[max(at - 20, 1) : at + 20 : 2], "", random.choice(WORDS)])
    return "".join(parts)


def _lines(random, text):
    lines = text.splitlines(keepends=True)
    lines.insert(random.randrange(len(lines)), random.choice(lines))
    return "".join(lines)


def case(random):
    game = random.choice([*SEEDS])
    text, records = random.choice(SEEDS[game]), formats()[game]
    text = random.choice([_shuffled, _lines, *[lambda *given: mutate_text(*given, WORDS)] * 2])(random, text)
    data = (
        text.encode(random.choice(["utf-16", "gbk"]), "replace") if random.random() < 0.05 else to_bytes(text)
    )
    data = mutate_bytes(random, data) if random.random() < 0.1 else data
    # These come first, as a RecordFile takes any crash of a third party's reader for a refusal.
    assert 0 <= records.likeness(data[:16_384]) <= 1
    read = [*islice(records.read(data), 20)]
    (path := FOLDER / f"record{records.SUFFIXES[0]}").write_bytes(data)
    package = RecordFile(path, game if random.random() < 0.9 else None).package
    if package.referee != game or not read:
        raise PotError("It is not taken for this game.")
    try:
        for record in read:
            assert (title(record, package) + in_words(scores_of(record, package))).encode()
            assert len(record.fault) < 500 and record.fault.encode() is not None
        if random.random() < 0.2:
            Film(read[0], package)
    except PotError as error:
        raise AssertionError("the rules cannot play what the reader has passed") from error
    if read[0].fault:
        raise PotError(read[0].fault)
