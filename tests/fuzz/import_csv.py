"""CSV and TSV sheets, imported for the first time or over an earlier version."""

import csv
from io import StringIO

from tests.fuzz.importing import SAMPLES, imports
from tests.fuzz.mutate import mutate_bytes, mutate_text, mutate_tree

OURS = [
    ["Name", "Qty", "Type", "Cost", "Text", "Image", "Ink", "Key", "Flavour"],
    ["Birds"],
    ["Owl", "2", "Night", "3", "Hoot, and then draw a [card]", "owl.png", "#102030", "owl", "Whoo"],
    ["Jay", "x1", "Day", "1", 'Steal a "card"\nfrom the left', "http://a/b.png", "red", "jay", ""],
    ["Café", "", "Day", "007", "{T}: 1:30", "", "", "", ""],
    ["Total", "4"],
]
REAL = [path.read_bytes() for path in sorted(SAMPLES.glob("spreadsheets/*sv"))]
WORDS = ["key", "name", "count", "section", "art", "index", "missing", "Total", "table", "deck", "0"]


def case(random):
    if REAL and random.random() < 0.1:
        return imports("cards.csv", mutate_bytes(random, random.choice(REAL)[:1500]))
    separator, encoding = random.choice(",,,;\t|"), random.choice([*["utf-8"] * 6, "utf-16", "cp1252"])
    kept = [0, *sorted(random.sample(range(1, 9), random.randint(0, 8)))]
    rows = [[row[place] for place in kept if place < len(row)] for row in OURS]
    whole = text = _written(rows, separator)
    if random.random() < 0.6:
        text = _written(mutate_tree(random, rows), separator)
    else:
        text = mutate_text(random, text, WORDS)
    versions = [whole, text] if random.random() < 0.3 else [text]
    return imports("cards.csv", *(each.encode(encoding, "replace") for each in versions))


def _written(rows, separator):
    rows = [row if isinstance(row, list) else [row] for row in (rows if isinstance(rows, list) else [rows])]
    csv.writer(text := StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()
