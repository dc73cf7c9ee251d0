"""Race for the Galaxy's cards.txt, with designs of our own."""

from tests.fuzz.importing import imports
from tests.fuzz.mutate import mutate_bytes, mutate_text, to_bytes

OURS = """# Birds
N:Nest
T:1:2:1
E@0:4@2:-1
G:RARE
F:START | MILITARY | WINDFALL
P:4:CONSUME_TWO | CONSUME_ANY | GET_VP:3:2
N:Roost
T:1:1:1
E@0:1
F:START
P:5:DISCARD | PRODUCE:0:0
N:Flock
T:2:6:0
E@0:24@1:1
P:3:REDUCE:-2:0
V:2:NAME:Nest
V:1:REBEL_FLAG:N/A
"""
WORDS = ["PROMO", "START", "CONSUME_TWO", "DISCARD", "_", "0", "999", "N", "T", "E", "G", "F", "P", "V"]


def case(random):
    data = to_bytes(mutate_text(random, OURS, WORDS))
    data = mutate_bytes(random, data) if random.random() < 0.1 else data
    imports("cards.txt", data, expansion=random.randrange(6))
