import random
import struct
import subprocess
import sys
import zlib
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from zipfile import ZipInfo

import pytest

from pot.errors import PotError
from pot.package import Cache, PackageError, from_zip, load
from tests.package.making import faults_of, svg, zip_of

TEXT = "pieces: {a: {face: art/a.svg}, dice: {set: dice, only: d4}}"


@pytest.fixture
def package(make):
    return make(TEXT, {"art/a.svg": svg(), "art/unused.svg": svg(), "diary.txt": "private"})


def test_only_the_files_that_are_used_travel(package):
    assert list(package.files) == ["art/a.svg", "package.yaml", "sets/dice/art/d4.svg", "sets/dice/set.yaml"]


def test_every_form_of_a_package_has_the_same_hash(package, make, tmp_path):
    (tmp_path / "a.pot").write_bytes(package.zipped())
    by_hand = zip_of({f"game\\{path}": data for path, data in package.files.items()} | {"__MACOSX/x": ""})
    forms = [load(tmp_path / "a.pot"), load(str(make.folder / "package.yaml")), from_zip(by_hand)]
    assert {(each.hash, each.zipped()) for each in forms} == {(package.hash, package.zipped())}
    assert make(TEXT, {"art/a.svg": svg("")}).hash != package.hash


def test_accented_names_survive_a_macs_zip_and_folder(make):
    text, spelt_apart = "pieces: {a: {face: kr\u00e1l.svg}}", "kra\u0301l.svg"
    package = make(text, {spelt_apart: svg()})
    unmarked = zip_of({"package.yaml": package.files["package.yaml"], "kra__l.svg": svg()})
    assert from_zip(unmarked.replace(b"kra__l.svg", spelt_apart.encode())).hash == package.hash


def test_a_name_in_a_local_code_page_is_read_from_its_unicode_field(make):
    name = "туз.svg"
    package = make(f"pieces: {{a: {{face: {name}}}}}", {name: svg()})

    def zipped(checked):
        entry, field = ZipInfo("___.svg"), struct.pack("<BI", 1, zlib.crc32(checked)) + name.encode()
        entry.extra = b"ab\1\0c" + struct.pack("<HH", 0x7075, len(field)) + field
        data = zip_of([("package.yaml", package.files["package.yaml"]), (entry, svg())])
        return data.replace(b"___.svg", name.encode("cp866"))

    assert from_zip(zipped(name.encode("cp866"))).hash == package.hash
    assert "is missing" in faults_of(from_zip, zipped(b"before it was renamed"))


def test_a_zip_needs_no_installed_sets(package, monkeypatch):
    monkeypatch.setattr("pot.package.files.installed", lambda group: {})
    assert from_zip(package.zipped()).game().faces == package.game().faces


def test_a_packages_own_copy_of_a_sets_file_wins(make):
    own = {"art/a.svg": svg(), "sets/dice/art/d4.svg": svg("")}
    assert make(TEXT, own).files["sets/dice/art/d4.svg"] == svg("").encode()


def test_a_file_that_compresses_very_well_still_makes_a_sound_zip(make):
    package = make(TEXT, {"art/a.svg": svg().ljust(2_000_000)})
    assert from_zip(package.zipped()).hash == package.hash


@pytest.mark.skipif(sys.platform == "win32", reason="making links needs a privilege")
def test_a_link_out_of_the_folder_is_refused(make, tmp_path):
    (tmp_path / "a.svg").write_text(svg())
    (make.write(TEXT) / "art").symlink_to(tmp_path)
    assert "outside the package" in faults_of(load, make.folder)


def test_a_wrong_source_is_explained(tmp_path):
    (tmp_path / "a.pot").write_text("words")
    assert "did you mean 'chess'" in faults_of(load, "chss")
    assert f"{tmp_path}: this folder has no package.yaml" in faults_of(load, tmp_path)
    assert "not a .pot file" in faults_of(load, tmp_path / "a.pot")
    assert "only http and https" in faults_of(load, (tmp_path / "a.pot").as_uri())


def test_a_damaged_zip_never_crashes(package):
    chance, whole = random.Random(1), package.zipped()
    for _ in range(500):
        data = bytearray(whole)
        data[chance.randrange(-400, 100)] = chance.randrange(256)
        with suppress(PackageError):
            from_zip(bytes(data))


def test_the_cache_gives_back_what_was_put(package, tmp_path):
    cache = Cache(tmp_path / "cache")
    assert cache.get(package.hash) is None
    cache.put(package)
    assert cache.get(package.hash).files == package.files
    assert cache.get(f"../cache/{package.hash}") is None


def test_a_damaged_or_swapped_entry_is_a_miss(package, tmp_path):
    cache = Cache(tmp_path / "cache")
    cache.put(package)
    (entry,) = (tmp_path / "cache").iterdir()
    for data in package.zipped()[:-30], load("tic-tac-toe").zipped():
        entry.write_bytes(data)
        assert cache.get(package.hash) is None


def test_a_full_disk_leaves_the_cache_whole(package, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    cache = Cache(tmp_path / "cache")
    cache.put(package)
    monkeypatch.setattr("os.fsync", full)
    cache.put(package)  # It is there already, so nothing is amiss.
    with pytest.raises(PotError, match="No space"):
        cache.put(load("tic-tac-toe"))
    assert cache.get(package.hash)
    assert len(list((tmp_path / "cache").iterdir())) == 1


def test_loading_imports_nothing_heavy():
    code = (
        "import sys, pot.package as p; p.load('go'); print({'PySide6', 'twisted', 'numpy'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.fixture
def site(package, tmp_path, monkeypatch):
    data, over = package.zipped(), Event()
    (tmp_path / "a.pot").write_bytes(data)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path == "/silent":
                over.wait(5)
                return
            if self.path == "/drip":
                with suppress(OSError):
                    self.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
                    while not over.wait(0.01):
                        self.wfile.write(b"a")
                return
            here = f"127.0.0.1:{self.server.server_port}"
            moves = {"/moved": "/game", "/ftp": f"ftp://{here}/", "/file": (tmp_path / "a.pot").as_uri()}
            self.send_response(302 if self.path in moves else 404 if self.path == "/gone" else 200)
            self.send_header("Location", moves.get(self.path, ""))
            if self.path == "/cut":
                self.send_header("Content-Length", str(len(data) + 1))
            self.end_headers()
            with suppress(OSError):
                self.wfile.write(data)

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        over.set()
        server.shutdown()


def test_a_package_loads_from_a_url(site, package):
    assert load(f"{site}/moved").hash == package.hash


@pytest.mark.parametrize(
    ("path", "message"),
    [("gone", "404"), ("ftp", "other than http"), ("file", "not allowed"), ("cut", "before the end")],
)
def test_a_failed_download_names_its_cause(site, path, message):
    assert message in faults_of(load, f"{site}/{path}")


def test_headers_that_drip_meet_the_deadline_too(site, monkeypatch):
    monkeypatch.setattr("pot.package.download.DEADLINE", 0.1)
    assert "takes more than" in faults_of(load, f"{site}/drip")


def test_a_download_is_limited_in_size_and_time(site, package, monkeypatch):
    monkeypatch.setattr("pot.package.download.MAX_BYTES", len(package.zipped()))
    load(f"{site}/game")
    monkeypatch.setattr("pot.package.download.DEADLINE", -1)
    assert "takes more than" in faults_of(load, f"{site}/game")
    monkeypatch.setattr("pot.package.download.MAX_BYTES", len(package.zipped()) - 1)
    monkeypatch.setattr("pot.package.download.DEADLINE", 60)
    assert "larger than" in faults_of(load, f"{site}/game")
    monkeypatch.setattr("pot.package.download.PATIENCE", 0.05)
    assert "timed out" in faults_of(load, f"{site}/silent")
