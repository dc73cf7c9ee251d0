import io
import json
import random
import re
from contextlib import suppress

import pytest

from pot.cli import main
from pot.package import PackageError, from_zip, load
from tests.package.making import svg, zip_of


def test_every_fault_is_listed_at_once_with_its_line(make):
    found = make.faults(
        """
        players: 2..3
        pieces:
          pawn:
            cuont: 2
            face: art/pwan.svg
            size: big
            in: dek
        containers:
          deck: {order: fifi}
        variants:
          - when: {players: 3}
            pieces: {pawn: {shows: back}}
        """,
        {"art/pawn.svg": svg()},
    )
    assert found.splitlines() == [
        "package.yaml:6: unknown key 'cuont'; did you mean 'count'?",
        "package.yaml:7: 'art/pwan.svg' is missing; did you mean 'art/pawn.svg'?",
        "package.yaml:8: 'size' must be a number from 0.1 to 10,000, not 'big'",
        "package.yaml:9: there is no container or area 'dek'; did you mean 'deck'?",
        "package.yaml:11: 'order' cannot be 'fifi'; did you mean 'fifo'?",
        "package.yaml:14: the piece has no face 'back' (with players: 3); choose from 1, front",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pieces: {a: , a: }", "'a' is given twice"),
        ("pieces: {a: &x {count: 1}, b: *x}", "aliases are not allowed"),
        ("pieces: !!python/object:os.system {}", "tags are not allowed"),
        ("pieces: {}\n---\na: b", ":4: a second YAML document"),
        ("pieces: {a: {face: art/{key}.svg}}", "quote text that has {braces}"),
        ('pieces: {a: {name: "\\e[2J"}}', "control characters"),
        ("pieces:\n\ta: {}", "not tabs"),
        ("about:\xa0x\npieces: {}", "no-break space"),
        ("pieces: [a, b]", "must hold 'key: value' pairs"),
        ("about: x", "'pieces' is missing"),
        ("pieces: {}\nplayers: 9", "from 1 to 8"),
        ("pieces: {}\nseats: [A, A]", "two seats are called 'A'"),
        ("pieces: {}\nrules: rules.md", "'rules.md' is missing"),
        ("pieces: {}\ntable:\n  colour: #123456", "quote a colour"),
        ("pieces: {}\noptions: {a: [x]}", "two or more choices"),
        ("pieces: {}\nvariants: [{when: {players: 5}}]", "'players' is never '5'"),
        ("pieces: {}\nvariants: [{when: {}, name: B}]", "unknown key 'name'"),
        ("pieces: {a: {size: .nan}}", "must be a number"),
        ("pieces: {a: {size: inf}}", "must be a number"),
        ("pieces: {a: {at: [1e999, 0]}}", "must be a number"),
        ("pieces: {a: {size: '1,5'}}", "must be a number"),
        ("pieces: {a: {count: 1.5}}", "must be a whole number"),
        ("pieces: {a: {at: [1, 2, 3]}}", "must be [x, y]"),
        ("pieces: {a: {name: '{key.__class__}'}}", "is not a field"),
        ("pieces: {a: {name: '{key:>999999999}'}}", "is not a field"),
        ("pieces: {a: {face: {mark: life}}}", "has no mark 'life'"),
        ("pieces: {a: {face: {fill: red}}}", "a layer needs one of"),
        ("pieces: {a: {die: true}}", "at least two faces"),
        ("pieces: {a: , b: {key: a}}", "two kinds have the key 'a'"),
        ("pieces: {a: {set: frensh}}", "did you mean 'french'"),
        ("pieces: {a: {set: french, only: {suit: heart}}}", "did you mean 'hearts'"),
        ("pieces: {a: {set: ../..}}", "inside the package"),
        ("pieces: {a: {at: z9}}", "no grid has the point 'z9'"),
        ("pieces: {a: {at: a}}\ngrids: {g: {columns: 1, step: 1}, h: {columns: 1, step: 1}}", "as in 'g/a'"),
        ("pieces: {a: {board: yes, count: 2}}\ncontainers: {c: {on: a}}", "must be a single piece"),
        ("pieces: {a: {board: yes, in: box}}\ncontainers: {c: {on: a}}", "starts in an area"),
        ("pieces: {a: }\ncontainers: {c: {on: a}}", "no piece with 'board: true'"),
        ("pieces: {}\ncontainers: {box: }", "cannot be a key"),
        ("pieces: {}\ncontainers: {'a:1': }", "cannot be a key"),
        ("pieces: {}\ncontainers: {c: {refill: c}}", "from itself"),
        ("pieces: {}\ncontainers: {c: {draw: owner}}", "there is none"),
        ("pieces: {a: {in: c}}\ncontainers: {c: {per-seat: true}}", "as in 'c:1'"),
        ("pieces: {a: {in: c}, b: }\ncontainers: {c: {accepts: b}}", "'c' does not accept 'a'"),
        ("pieces: {a: {in: box, count: 3}}\nsetup: {deal: 2, from: box, to: hand}", "deals 4 from 'box'"),
    ],
)
def test_a_fault_names_its_cause(make, text, message):
    assert message in make.faults(text)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"just words", "lines of 'key: value'"),
        (b"format: 2\nnew: thing", "reads only format 1"),
        ("format: 1\nname: Dáma\n".encode("latin-1"), ":2: not readable as text"),
    ],
)
def test_an_unreadable_file_is_one_fault(make, content, message):
    (fault,) = make.faults("", {"package.yaml": content}).splitlines()
    assert message in fault


def test_a_fault_in_a_set_names_the_sets_file(make):
    files = {"sets/mine/set.yaml": "format: 1\npieces:\n  a: {size: 0}"}
    assert make.faults("pieces: {a: {set: mine}}", files).startswith("sets/mine/set.yaml:3: 'size'")


@pytest.mark.parametrize("name", ["othello", "dice", "go"])
def test_a_garbled_package_loads_or_is_refused_but_never_crashes(name):
    files = dict(load(name).files)
    files |= {path: svg() for path in files if path.endswith(".svg")}
    words = re.split(r"([\w.-]+)", files["package.yaml"].decode())
    chance = random.Random(1)
    for _ in range(50):
        garbled = list(words)
        for _ in range(2):
            garbled[chance.randrange(3, len(words), 2)] = chance.choice([*words[1::2], "[]", "{}", "''"])
        with suppress(PackageError):
            from_zip(zip_of(files | {"package.yaml": "".join(garbled)}))


def test_check_prints_faults_and_fails(make, capsys):
    assert main(["check", "chess"]) == 0
    assert main(["check", str(make.write("pieces: {a: {count: x}}"))]) == 1
    assert capsys.readouterr().err.startswith("package.yaml:3: 'count'")


def test_nothing_that_is_printed_can_steer_a_terminal(make, tmp_path, capsys):
    (tmp_path / "x.pot").write_bytes(zip_of({"\x1b[2J": ""}))
    assert main(["check", str(tmp_path / "x.pot")]) == 1
    assert main(["inspect", str(make.write('pieces: {a: {name: "a\\u202eb"}}'))]) == 0
    assert "".join(capsys.readouterr()).replace("\n", "").isprintable()


def test_inspect_counts_the_pieces(capsys):
    assert main(["inspect", "cards", "--json", "--option", "jokers=without"]) == 0
    told = json.loads(capsys.readouterr().out)
    assert (told["name"], told["pieces"]) == ("Cards", 52)
    assert (told["kinds"][0]["name"], told["kinds"][0]["count"]) == ("2♣", 1)


def test_inspect_works_where_the_output_has_no_suit_signs(monkeypatch):
    output = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    monkeypatch.setattr("sys.stdout", output)
    assert main(["inspect", "bridge"]) == 0
    assert b"1  QS" in output.buffer.getvalue()


def test_games_lists_the_player_counts(capsys):
    assert main(["games", "--json"]) == 0
    games = {each["name"]: each for each in json.loads(capsys.readouterr().out)}
    assert (games["hearts"]["seats"], games["hearts"]["rules"]) == ([3, 4, 5], True)
