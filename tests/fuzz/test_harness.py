import copy
from random import Random

from tests.fuzz.harness import fuzz
from tests.fuzz.mutate import mutate_bytes, mutate_text, mutate_tree, to_json


def test_a_crash_a_hang_a_memory_hog_and_a_death_are_each_caught_with_their_seed():
    report = fuzz("planted", cases=7)

    assert (report.accepted, report.refused) == (2, 1)
    causes = {seed: fault.split()[0] for seed, fault in report.faults.items()}
    assert causes == {2: "KeyError", 3: "Out", 4: "MemoryError", 5: "Died"}
    assert "in hang" in report.faults[3]
    assert "--seed 4 --cases 1: MemoryError" in str(report)


def test_mutators_repeat_by_seed_and_leave_their_input_alone():
    tree = {"a": [1, 2.5, "x", None], "b": {"c": True}}
    before = copy.deepcopy(tree)

    def mutants(seed):
        random = Random(seed)
        data, text = mutate_bytes(random, b"some bytes"), mutate_text(random, "a: 1\nb: [2]\n")
        return data, text, to_json(mutate_tree(random, tree))

    made = [mutants(seed) for seed in range(100)]
    assert made == [mutants(seed) for seed in range(100)]
    assert all(len(set(kind)) > 60 for kind in zip(*made, strict=True))
    assert tree == before
