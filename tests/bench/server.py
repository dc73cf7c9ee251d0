"""The server beside boardgame.io and Colyseus, under the peers' own load driver. See docs/performance.md."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from pot import folders, package
from tests.bench import CannotMeasure, Case

_DRIVER = Path(__file__).resolve().parents[3] / "shared" / "peers" / "run"
_ADAPTER = Path(__file__).with_suffix(".js")
_OURS, _OURS_TLS = "pot", "pot-tls"


class Load(NamedTuple):
    tables: int
    pieces: int
    mode: str


class Figure(NamedTuple):
    name: str
    unit: str
    field: str
    peer: str
    target: float | None = None
    ours: str = _OURS


def _cpu(pieces: int, peer: str, target: float | None = None) -> Figure:
    return Figure(f"CPU per move, {pieces:,} pieces", "µs", "cpu_us_per_move", peer, target)


_FIGURES = {
    Load(50, 52, "saturated"): [
        _cpu(52, "boardgameio", 4),
        _cpu(52, "colyseus-immediate"),
        Figure("CPU per move over TLS, 52 pieces", "µs", "cpu_us_per_move", "boardgameio", ours=_OURS_TLS),
    ],
    Load(50, 1000, "saturated"): [
        _cpu(1000, "boardgameio", 20),
        _cpu(1000, "colyseus-immediate"),
        Figure("memory per table, 1,000 pieces", "KiB", "rss_kib_per_table", "colyseus", 2),
        Figure("time to join, 1,000 pieces", "ms", "join_ms", "colyseus", 2),
    ],
    Load(250, 52, "paced"): [Figure("median latency, paced", "ms", "p50_ms", "colyseus", 5)],
}


def run(quick: bool) -> Iterator[Case]:
    need_driver()
    yield Case("one fsync", "ms", _fsync_ms())
    rounds, seconds, windows = (1, 1, 2) if quick else (3, 3, 2)
    for load, figures in _FIGURES.items():
        results: dict[str, list[dict]] = {
            name: [] for name in [_OURS, *chain(*((each.peer, each.ours) for each in figures))]
        }
        for _ in range(rounds):
            for name, runs in results.items():
                runs.append(measure(name, load, seconds, windows))
        for name, unit, field, peer, target, we in figures:
            ours, theirs = (median(each[field] for each in results[who]) for who in (we, peer))
            yield Case(name, unit, ours, theirs, peer, target)


def need_driver() -> None:
    if not _DRIVER.exists():
        raise CannotMeasure(f"the peers' load driver is not at {_DRIVER}.")
    if not shutil.which("node"):
        raise CannotMeasure("the peers' load driver needs Node 20 or later.")


def peers_modules() -> Path:
    """Where the driver has installed the peers. It tells its adapters, so this asks as one."""
    need_driver()
    with TemporaryDirectory() as folder:
        (adapter := Path(folder) / "where.js").write_text(
            "console.log(JSON.stringify({ modules: process.env.NODE_PATH })); process.exit();"
        )
        return Path(_drive(adapter, [], {})["modules"])


def adapter_env(folder: Path, pieces: int, tls: bool) -> dict[str, str]:
    """Write the game that server.js plays, and tell it where."""
    game = peers_game(folder / "game", pieces)
    (folder / "game.pot").write_bytes(game.zipped())
    env = {"POT_PYTHON": sys.executable, "POT_BENCH": str(folder), "POT_PACKAGE": game.hash}
    return env | {"POT_TLS": "yes" if tls else ""}


def measure(server: str, load: Load, seconds: float, windows: int) -> dict:
    """One run of the driver. What it printed goes to stderr too, for whoever wants the detail."""
    arguments = [*load, seconds, windows]
    if server in (_OURS, _OURS_TLS):
        result = _drive_ours(load.pieces, arguments, server == _OURS_TLS)
    else:
        result = _drive(server, arguments, {})
    print(json.dumps(result | {"peer": server}), file=sys.stderr)
    if result["skipped"]:
        print(f"{server} skipped {result['skipped']} moves, so its latency is understated.", file=sys.stderr)
    return result


def _drive(peer: str | Path, arguments: list, env: dict[str, str]) -> dict:
    command = [str(each) for each in (_DRIVER, peer, *arguments)]
    done = subprocess.run(command, env=os.environ | env, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        raise CannotMeasure(f"the driver failed on {peer}.")
    return json.loads(done.stdout.splitlines()[-1])


def _drive_ours(pieces: int, arguments: list, tls: bool) -> dict:
    with on_disk() as folder:
        result = _drive(_ADAPTER, arguments, adapter_env(folder, pieces, tls))
        # The driver ends the server with SIGKILL, so this is what a crash would have left.
        with closing(sqlite3.connect(folder / "data" / "pot.sqlite")) as db:
            [(entries,)] = db.execute("SELECT count(*) FROM entries")
        moves = entries - 4 * result["tables"]  # Each join is an entry too.
        acknowledged = int((folder / "acknowledged").read_text())
        if not 0 < acknowledged <= moves:
            raise CannotMeasure(f"{acknowledged} moves were acknowledged, and the journal holds {moves}.")
        return result | {"acknowledged": acknowledged, "journalled": moves}


def peers_game(folder: Path, pieces: int) -> package.Package:
    """The peers' game: loose pieces with 52 faces among them, and a hidden hand of five for each seat."""
    folder.mkdir()
    (folder / "piece.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>')
    kinds = {}
    for kind in range(52):
        shutil.copy(folder / "piece.svg", folder / f"p{kind}.svg")
        kinds[f"p{kind}"] = {"count": len(range(kind, pieces, 52)), "at": [0, 0]}
    manifest = {
        "format": 1,
        "name": "Benchmark",
        "players": 4,
        "table": {"size": 8200},
        "pieces": {
            "loose": {"size": 20, "face": "{key}.svg", "kinds": kinds},
            "cards": {"size": [63, 88], "face": "p0.svg", "back": "piece.svg", "count": 20, "in": "deck"},
        },
        "containers": {"deck": {"at": [-200, -200], "facing": "down"}},
        "setup": [{"shuffle": "deck"}, {"deal": 5, "from": "deck", "to": "hand"}],
    }
    (folder / "package.yaml").write_text(json.dumps(manifest))
    return package.load(folder)


@contextmanager
def on_disk() -> Iterator[Path]:
    """A scratch folder in the cache, since the usual one for temporary files is often in memory."""
    folders.cache().mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folders.cache()) as folder:
        if in_memory(folder):
            raise CannotMeasure(f"{folder} is in memory. Set POT_HOME to a folder on a disk.")
        yield Path(folder)


def in_memory(folder: str | Path) -> bool:
    return subprocess.check_output(["stat", "-f", "-c", "%T", folder], text=True).strip() in (
        "tmpfs",
        "ramfs",
    )


def _fsync_ms() -> float:
    times = []
    with on_disk() as folder, (folder / "probe").open("wb", buffering=0) as file:
        for _ in range(200):
            file.write(bytes(4096))
            start = perf_counter()
            os.fsync(file.fileno())
            times.append(perf_counter() - start)
    return round(median(times) * 1000, 3)
