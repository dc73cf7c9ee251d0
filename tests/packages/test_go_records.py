"""Go in SGF."""

import pytest
from sgfmill import sgf, sgf_grammar, sgf_moves

from pot.rules.records import Record
from pot.runner.records import RecordFile
from pot_packages.go import records
from pot_packages.go.rules import MARK, PASS
from tests.designer.samples import sample
from tests.packages.playing import Game

# Size, komi, scores, set-up stones, moves, passes, captures, ko captures, and the stones at the end.
SAMPLES = {
    "alphago-lee-game3": (19, 7.5, (0, 1), 0, 176, 0, (4, 6), 7, (82, 84)),
    "alphago-lee-game4": (19, 7.5, (0, 1), 0, 180, 0, (2, 11), 0, (79, 88)),
    "alphago-lee-game5": (19, 7.5, (0, 1), 0, 280, 0, (14, 18), 2, (122, 126)),
    "ancient-setup-stones": (19, 0, (1, 0), 4, 290, 0, (14, 6), 1, (141, 133)),
    "igs-handicap2": (19, 0.5, (0, 1), 2, 204, 4, (0, 0), 0, (101, 101)),
    "ogs-nested": (19, 6.5, None, 0, 113, 0, (2, 9), 2, (48, 54)),
    "old-long-names-9x9": (9, -1.5, None, 0, 60, 0, (4, 1), 0, (29, 26)),
    "pro_game": (19, 5.5, (0, 1), 0, 235, 0, (8, 9), 1, (109, 109)),
    "beginner_game": (19, 5.5, None, 9, 18, 0, (0, 0), 0, (18, 9)),
}


def read(text):
    return list(records.read(text.encode()))


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_replays_with_its_facts(name):
    (record,) = RecordFile(sample(f"go/{name}.sgf"))
    assert not record.fault
    game, kos = Game("go", **record.options), 0
    set_up = sum(stones.bit_count() for stones in game.state.stones)
    for seat, action in record.plays:
        game.act(action, seat)
        kos += bool(game.state.ko)
    passes = record.moves - sum(PASS < action < MARK for _, action in record.plays)
    terms = game.rules.board.size, game.rules.komi, record.scores, set_up
    stones = tuple(each.bit_count() for each in game.state.stones)
    assert (*terms, record.moves, passes, game.state.prisoners, kos, stones) == SAMPLES[name]
    assert read(records.write(record))[0][:6] == record[:6]


def test_the_marks_of_a_server_give_its_own_count():
    (record,) = RecordFile(sample("go/igs-handicap2.sgf"))
    assert Game.of("go", record).status.startswith("by 34.5 points")


def test_a_counted_game_is_written_with_its_margin_and_read_by_sgfmill():
    options = {"size": "9", "handicap": "2", "scoring": "area", "ko": "positional superko"}
    game = Game("go", "E5 pass pass resume A1 pass pass E5_dead accept accept", **options)
    text = records.write(Record({"Date": "2027.01.02"}, ("A]\\", "碁"), options, game.plays))
    parsed = sgf.Sgf_game.from_string(text)
    assert [parsed.root.get(name) for name in ("PB", "PW", "RE", "DT")] == [
        "A]\\",
        "碁",
        "B+78.5",
        "2027-01-02",
    ]
    assert sgf_moves.get_setup_and_moves(parsed)[1][:2] == [("w", (4, 4)), ("b", None)]
    (record,) = read(text)
    assert (record.options, record.moves, Game.of("go", record).status) == (options, 6, game.status)


@pytest.mark.parametrize(
    ("text", "options", "moves"),
    [
        ("KM[6,5];B[aa](;W[bb];B[cc])(;W[dd])", {}, 3),
        ("KM[375]RU[Chinese]AP[GNU Go]AP[foxwq];B[aa]", {"scoring": "area"}, 1),
        ("KM[]PB[Ada [3d]];W[aa]", {"komi": "0", "first": "white"}, 1),
        ("KM[0.5]HA[2];W[aa]", {"handicap": "2"}, 1),
        ("KM[0.5]HA[2];AB[dp];AB[pd];W[aa]", {"handicap": "2"}, 1),
        ("KM[0.5]HA[2];B[as];B[bs];W[aa]", {"handicap": "2", "black": "A1 B1"}, 3),
        ("KM[6.5]AB[as:cs]AW[aa]PL[W];AE[bs]", {"black": "A1 C1", "white": "A19", "first": "white"}, 0),
        ("KM[6.5];B[];W[];B[tt];W[aa];B[];W[];B[];W[]", {}, 8),
    ],
)
def test_what_programs_really_write(text, options, moves):
    (record,) = read(f"(;{text})")
    assert (record.fault, record.options, record.moves) == ("", options, moves)
    Game.of("go", record)


def test_a_large_problem_is_set_up():
    (record,) = read("(;AB[aa:sh]AW[aj:sq];B[ai])")
    assert [each.bit_count() for each in Game.of("go", record).state.stones] == [153, 152]


@pytest.mark.parametrize(
    ("name", "encoding"), [("表ソ", "Shift_JIS"), ("柯洁", "GB2312"), ("이세돌", "EUC-KR")]
)
def test_a_name_is_read_in_the_declared_encoding(name, encoding):
    (record,) = records.read(f"(;CA[{encoding}]PB[{name}];B[aa])".encode(encoding))
    assert (record.players[0], record.moves) == (name, 1)


@pytest.mark.parametrize(
    ("text", "played", "fault"),
    [
        (";B[aa];W[aa])", 1, "W[aa] at A19: There is a stone there already."),
        (";B[aa];B[bb])", 1, "It is White's turn."),
        ("AW[ab][ba];B[aa])", 0, "suicide"),
        ("AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];W[bb])", 1, "That is a ko"),
        ("SZ[9];B[aa];W[kk])", 1, "no point 'kk'"),
        (";B[aa];AB[cc];W[bb])", 1, "in the middle of the game"),
        ("SZ[21];B[aa])", 0, "only 9, 13 and 19"),
        ("GM[2];B[aa])", 0, "not a game of go"),
        (";B[aa](;W[bb]", 2, "breaks off"),
        (";B[aa] 12 (;W[bb])(;W[cc]))", 1, "breaks off"),
    ],
)
def test_a_fault_is_named_and_the_next_game_is_still_read(text, played, fault):
    faulty, sound = read(f"(;{text}\n(;GM[1]RE[W+R];B[dd])")
    assert faulty.moves == played and fault in faulty.fault
    assert (sound.moves, sound.fault, sound.scores) == (1, "", (0, 1))


def test_a_file_of_broken_games_is_not_read_once_for_each(monkeypatch):
    tokenise, counts = sgf_grammar.tokenise, []

    def counted(*arguments):
        counts.append(len((found := tokenise(*arguments))[0]))
        return found

    monkeypatch.setattr(sgf_grammar, "tokenise", counted)
    *broken, whole = read("(;GM[1]" * 100 + "(;GM[1];B[aa])")
    assert (sum(bool(each.fault) for each in broken), whole.fault, whole.moves) == (100, "", 1)
    assert sum(counts) < 3000


def test_either_player_may_be_the_first_to_move_when_play_resumes():
    (record,) = read("(;SZ[9];B[aa];W[];B[];B[bb];W[cc])")
    assert (record.fault, record.moves, Game.of("go", record).seat) == ("", 5, 1)


@pytest.mark.parametrize(
    ("encoding", "name"), [("windows-1251", "Ян"), ("ISO-8859-2", "Łoś"), ("KOI8-R", "Ли")]
)
def test_a_european_charset_is_believed(encoding, name):
    (record,) = records.read(f"(;CA[{encoding}]PB[{name}];B[aa])".encode(encoding))
    assert record.players[0] == name


@pytest.mark.parametrize("escaped", [False, True])
@pytest.mark.parametrize(("charset", "name"), [("big5", "本因坊"), ("big5", "成功"), ("shift_jis", "江評")])
def test_a_second_byte_that_looks_like_a_bracket_or_a_backslash_may_be_escaped(charset, name, escaped):
    spelt = name.encode(charset)
    assert {*b"\\]"} & {*spelt}
    spelt = spelt.replace(b"\\", b"\\\\").replace(b"]", b"\\]") if escaped else spelt
    (record,) = records.read(b"(;CA[%s]PB[%s];B[aa])" % (charset.encode(), spelt))

    assert (record.players[0], record.moves, record.fault) == (name, 1, "")
