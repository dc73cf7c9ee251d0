"""Each limit lets a package just reach it, and refuses one that goes just past."""

import gzip
import struct
from unittest.mock import patch
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest

from pot.package import from_zip, load
from pot.package.archive import Archive
from pot.package.faults import Report
from tests.package.making import HEAD, faults_of, jpeg_header, png_header, svg, zip_of

EMPTY = {"package.yaml": HEAD + "pieces: {}"}


def many(pattern, count):
    return ", ".join(pattern.format(n) for n in range(count))


def piece(keys):
    return f"pieces: {{a: {{{keys}}}}}"


def besides(text):
    return "pieces: {a: {in: box}}\n" + text


@pytest.mark.parametrize(
    ("limit", "text", "message"),
    [
        (80, lambda n: piece("name: " + "x" * n), "longer than 80"),
        (80, lambda n: f"pieces: {{{'x' * n}: }}", "1 to 80 characters"),
        (200, lambda n: besides("about: " + "x" * n), "longer than 200"),
        (
            2000,
            lambda n: piece(f"fields: {{f: {'x' * (n - 1)}}}, face: {{text: '{{f}}!'}}"),
            "longer than 2,000",
        ),
        (8_000_000, lambda n: besides("#").ljust(n - len(HEAD)), "larger than 8,000,000"),
        (14, lambda n: piece("kinds: {a: {" * n + "size: [1, 1]" + "}}" * n), "more than 32 deep"),
        (256, lambda n: besides(f"options: {{o: 1..{n}}}"), "256 combinations"),
        (100_000, lambda n: f"pieces: {{a: {{count: {n - 1}}}, b: }}", "100,000 pieces"),
        (
            20_000,
            lambda n: f"pieces: {{a: {{each: {{n: 2..{n}}}, face: [], count: 0}}, b: }}",
            "20,000 kinds",
        ),
        (100, lambda n: piece(f"faces: {{each: {{a: 1..2, b: 1..{n}}}, text: x}}"), "more than 200"),
        (100, lambda n: piece(f"face: [{many('{{text: {}}}', n)}]"), "100 layers"),
        (100, lambda n: piece(f"fields: {{{many('f{}: x', n)}}}"), "100 fields"),
        (100, lambda n: piece(f"marks: {{{many('m{}: 1', n)}}}"), "100 marks"),
        (10**9, lambda n: piece(f"marks: {{m: {n}}}"), "to 1,000,000,000"),
        (10_000, lambda n: piece(f"size: {n}"), "to 10,000"),
        (100_000, lambda n: piece(f"at: [{n}, 0]"), "to 100,000"),
        (8, lambda n: besides(f"players: {n}"), "from 1 to 8"),
        (20_000, lambda n: besides(f"grids: {{g: {{columns: 1, rows: 1..{n}, step: 1}}}}"), "20,000 values"),
        (100, lambda n: piece(f"face: {{shape: rect, line: {n}}}"), "to 100"),
        (1000, lambda n: piece(f"face: {{text: a, size: {n}}}"), "to 1,000"),
        (0, lambda n: piece(f"face: {{text: a, size: {0.5 - n / 100}}}"), "from 0.5"),
        (0, lambda n: piece(f"size: {0.1 - n / 100}"), "from 0.1"),
        (1000, lambda n: besides(f"grids: {{g: {{columns: {n}, step: 1}}}}"), "to 1,000"),
        (21, lambda n: besides(f"grids: {{g: {{columns: {n}, step: 10000}}}}"), "further than 100,000"),
        (100, lambda n: besides(f"grids: {{g: {{columns: 1000, rows: {n}, step: 1}}}}"), "100,000 points"),
        (500, lambda n: besides(f"grids: {{{many('g{}: {{columns: 1, step: 1}}', n)}}}"), "500 grids"),
        (1000, lambda n: besides(f"containers: {{{many('c{}: ', n)}}}"), "1,000 containers"),
        (1000, lambda n: besides(f"setup: [{many('shuffle: box', n)}]"), "1,000 steps"),
        (500, lambda n: piece("in: box, count: 1000") + f"\nsetup: [{many('shuffle: box', n)}]", "500,000"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_limit_of_the_format(make, limit, text, message):
    make(text(limit))
    assert message in make.faults(text(limit + 1))


@pytest.mark.parametrize(
    ("limit", "text", "message"),
    [
        (12, lambda n: besides(f"aids: {{{many('A{}: a.svg', n)}}}"), "at most 12 aids"),
        (12, lambda n: piece("face: a.svg") + f"\nskins: {{{many('S{}: {{a.svg: b.svg}}', n)}}}", "12 skins"),
        (200, lambda n: piece(f"face: {{image: a.svg, sheet: [{n}, 1]}}"), "to 200"),
        (200, lambda n: piece(f"face: {{image: a.svg, sheet: [1, {n}]}}"), "to 200"),
        (100, lambda n: piece(f"face: {{text: '{'[c]' * n}', icons: {{c: a.svg}}}}"), "100 icons"),
    ],
    ids=range(5),
)
def test_a_limit_on_the_use_of_art(make, limit, text, message):
    files = {"a.svg": svg(), "b.svg": svg("")}
    make(text(limit), files)
    assert message in make.faults(text(limit + 1), files)


def test_each_row_allows_more_work_up_to_a_limit():
    for rows, allowed in (1, 1_500_150), (20_000, 3_300_000):
        (report := Report()).allow_rows(rows)
        report.spend(allowed)
        assert "too much to build" in faults_of(report.spend, 1)


def test_the_ratio_of_a_large_file_in_a_zip():
    def stating(packed):
        data = bytearray(zip_of(EMPTY | {"a": bytes(2_000_000)}))
        struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 20, packed)
        return bytes(data)

    from_zip(stating(10_000).ljust(20_000, b"\0"))
    assert "200 to 1" in faults_of(from_zip, stating(9_999).ljust(20_000, b"\0"))


def test_the_number_of_values(make, monkeypatch):
    monkeypatch.setattr("pot.package.tree.MAX_VALUES", 11)
    make("pieces: {a: , b: }")
    assert "more than 11 keys and values" in make.faults("pieces: {a: , b: , c: }")


def test_work_is_counted_over_all_the_variants(make, monkeypatch):
    monkeypatch.setattr("pot.package.faults.MAX_WORK", 11_000)
    make("players: 1..2\n" + piece("count: 10000"))
    assert "too much to build" in make.faults("players: 1..3\n" + piece("count: 10000"))


def test_a_vast_product_is_refused_before_it_is_made(make):
    assert "more than 20,000" in make.faults(piece(f"each: {{{many('f{}: 1..9999', 50)}}}"))
    assert "more than 20,000" in make.faults(piece("each: {n: 1..999999999}"))


def test_the_list_of_faults_ends(make):
    assert len(make.faults(piece(many("k{}: 1", 500))).splitlines()) == 500
    assert make.faults(piece(many("k{}: 1", 501))).endswith("more faults than these 500")


def test_the_size_of_the_rules(make):
    make(besides("rules: r.md"), {"r.md": "x" * 200_000})
    assert "larger than" in make.faults(besides("rules: r.md"), {"r.md": "x" * 200_001})


@pytest.mark.parametrize(("name", "header"), [("a.png", png_header), ("a.JPG", jpeg_header)])
def test_the_size_of_an_image_is_read_from_its_header(make, name, header):
    for size in (10_275, 6_675), (10_000, 8_000), (16_384, 1):
        make(piece(f"face: {name}"), {name: header(*size)})
    for size in (10_000, 8_001), (16_385, 1):
        assert "pixels; the most is" in make.faults(piece(f"face: {name}"), {name: header(*size)})


def test_pixels_and_elements_are_counted_over_all_the_art(make, monkeypatch):
    monkeypatch.setattr("pot.package.files.MAX_SVG_WEIGHT_IN_ALL", 50)
    for suffix, data in ("png", png_header(10_000, 8_000)), ("svg", svg("<g/>")):
        files = {f"{n}.{suffix}": data for n in range(26)}
        make(piece(f"each: {{n: 1..25}}, face: '{{n}}.{suffix}'"), files)
        assert "in all" in make.faults(piece(f"each: {{n: 0..25}}, face: '{{n}}.{suffix}'"), files)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.png", svg()),
        ("a.jpg", png_header(1, 1)),
        ("a.png", png_header(1, 1)[:18]),
        ("a.svg", png_header(1, 1)),
        ("a.svg", gzip.compress(svg().encode(), mtime=0)),
        ("a.svg", "<html/>"),
    ],
)
def test_content_must_match_the_extension(make, name, data):
    assert f"'{name}' is not a" in make.faults(piece(f"face: {name}"), {name: data})


def uses(levels):
    groups = (f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 10 + "</g>" for n in range(levels))
    return svg('<rect id="g0"/>' + "".join(groups))


@pytest.mark.parametrize(
    ("drawing", "message"),
    [
        (svg('<image href="secret.png"/>'), "<image>"),
        (svg('<x:image xmlns:x="y" href="#a"/>'), "<image>"),
        (svg('<use xlink:href="other.svg#a"/>'), "outside itself"),
        (svg('<use href="data:image/svg+xml,x"/>'), "outside itself"),
        (svg('<rect fill="URL( other.svg#a)"/>'), "outside itself"),
        (svg("<style>@imp<!-- -->ort 'other.css';</style>"), "outside itself"),
        (svg("<style>a {fill: \\75rl(other.svg)}</style>"), "outside itself"),
        ('<?xml-stylesheet href="other.css"?>' + svg(), "outside itself"),
        ('<!DOCTYPE svg [<!ENTITY a "b">]>' + svg(), "entities"),
        (svg("<script/>"), "<script>"),
        (svg("<pattern/>"), "export it as a PNG"),
        (svg('<g id="a"><use href="#a"/></g>'), "32 deep"),
        (svg("<svg/>"), "<svg> within"),
        (svg('<use href="#a"/>'), "does not have"),
        (uses(20), "100,000 elements"),
    ],
    ids=range(15),
)
def test_a_drawing_may_not_reach_outside_or_multiply(make, drawing, message):
    assert message in make.faults(piece("face: a.svg"), {"a.svg": drawing})


@pytest.mark.parametrize(
    ("limit", "drawing"),
    [
        (4, uses),
        (31, lambda n: svg("<g>" * n + "</g>" * n)),
        (99_999, lambda n: svg("<g/>" * n)),
        (4_000_000, lambda n: svg().ljust(n)),
    ],
)
def test_a_limit_of_drawings(make, limit, drawing):
    make(piece("face: a.svg"), {"a.svg": drawing(limit)})
    assert "than" in make.faults(piece("face: a.svg"), {"a.svg": drawing(limit + 1)})


def test_a_drawing_programs_usual_output_is_fine(make):
    doctype = '<?xml version="1.0"?><!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">'
    inside = "<style>.a {fill: url( '#g')}</style><linearGradient id='g'/><rect class='a'/>"
    make(piece("face: a.svg"), {"a.svg": doctype + svg(inside)})


@pytest.mark.parametrize("name", ["../a.svg", "/a.svg", "a/../../b.svg", "C:/a.svg", "..\\a.svg"])
def test_a_path_may_not_leave_the_package(make, name):
    assert "inside the package" in faults_of(from_zip, zip_of(EMPTY | {name: ""}))
    assert "inside the package" in make.faults(piece(f"face: '{name}'"))


def test_the_length_of_a_path():
    from_zip(zip_of(EMPTY | {"x" * 200: ""}))
    assert "longer than 200" in faults_of(from_zip, zip_of(EMPTY | {"x" * 201: ""}))


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_zip_may_not_hold_a_name_twice():
    assert "twice" in faults_of(from_zip, zip_of([*EMPTY.items()] * 2))


def test_a_zip_may_only_be_deflated_and_not_too_far():
    assert "unusual way" in faults_of(from_zip, zip_of(EMPTY, ZIP_BZIP2))
    from_zip(zip_of(EMPTY | {"a": bytes(1_000_000)}))
    assert "200 to 1" in faults_of(from_zip, zip_of(EMPTY | {"a": bytes(1_000_001)}))


def test_an_entry_that_lies_about_its_size_is_damaged():
    data = bytearray(zip_of({"package.yaml": EMPTY["package.yaml"].ljust(5_000_000)}))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, 100)
    assert "damaged" in faults_of(from_zip, bytes(data))


def test_the_limits_of_a_zip(monkeypatch):
    data = zip_of(EMPTY | {"a": "12345"}, ZIP_STORED)
    reached = {"MAX_BYTES": len(data), "MAX_FILES": 2, "MAX_CONTENT": len(EMPTY["package.yaml"]) + 5}
    for name, limit in reached.items():
        monkeypatch.setattr(f"pot.package.archive.{name}", limit - 1)
        assert f"than {limit - 1} " in faults_of(from_zip, data)
        monkeypatch.setattr(f"pot.package.archive.{name}", limit)
        from_zip(data)


def test_the_limits_of_a_folder(make, monkeypatch):
    text, files = piece("face: a.svg"), {"a.svg": svg()}
    for name, limit in {"MAX_FILES": 2, "MAX_CONTENT": len(HEAD + text + svg())}.items():
        monkeypatch.setattr(f"pot.package.files.{name}", limit - 1)
        assert f" {limit - 1} " in make.faults(text, files)
        monkeypatch.setattr(f"pot.package.files.{name}", limit)
        make(text, files)


def test_an_image_that_takes_twice_the_memory_may_have_half_the_pixels(make):
    def deep(*size):
        return png_header(*size).replace(b"\x08\x02\0\0\0", b"\x10\x02\0\0\0")

    def progressive(*size):
        return jpeg_header(*size).replace(b"\xff\xc0", b"\xff\xc2")

    for name, header in ("a.png", deep), ("a.jpg", progressive):
        make(piece(f"face: {name}"), {name: header(10_000, 4_000)})
        assert "40,000,000" in make.faults(piece(f"face: {name}"), {name: header(10_000, 4_001)})


def test_selectors_are_counted_against_elements(make):
    def drawing(elements):
        return {"a.svg": svg(f"<style>{'g{}' * 5000}</style>" + "<g/>" * (elements - 2))}

    make(piece("face: a.svg"), drawing(1000))
    assert "style sheet" in make.faults(piece("face: a.svg"), drawing(1001))


def test_a_zips_files_may_not_overlap():
    data = bytearray(zip_of(EMPTY | {"a": ""}))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 20, len(data))
    assert "overlap" in faults_of(from_zip, bytes(data))


def test_a_damaged_file_is_unzipped_only_once():
    text = HEAD + f"pieces: {{{many('p{}: {{set: s}}', 9)}}}"
    data = zip_of({"package.yaml": text, "sets/s/set.yaml": "whole"}, ZIP_STORED).replace(b"whole", b"broke")
    with patch.object(Archive, "read", autospec=True, side_effect=Archive.read) as read:
        assert "damaged" in faults_of(from_zip, data)
    assert read.call_count == 2


def test_the_scans_of_a_jpeg(make):
    def scans(count):
        return {"a.jpg": jpeg_header(8, 8) + b"\xff\xda" * count}

    make(piece("face: a.jpg"), scans(100))
    assert "more than 100 scans" in make.faults(piece("face: a.jpg"), scans(101))


def test_a_heap_of_accents_is_not_put_in_order(make):
    """That takes quadratic time: hours, for a zip of a few kilobytes."""

    def name(accents):
        return make(piece("name: e" + "\u0301" * accents)).game().kinds[0].name

    assert name(30).startswith("\xe9") and name(31).startswith("e")


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["con.svg"], "takes 'con.svg' for a device"),
        (["art/LPT1.old.svg"], "for a device"),
        (["aux/a.svg"], "takes 'aux' for a device"),
        (["who?.svg"], "cannot be a file on Windows"),
        (["art./a.svg"], "cannot be a file on Windows"),
        (["art/a.svg", "Art/A.svg"], "'Art/A.svg' and 'art/a.svg' would be one file"),
    ],
)
def test_a_name_that_some_system_cannot_hold_is_a_fault_only_for_the_author(tmp_path, names, message):
    files = {"package.yaml": HEAD + piece(f"faces: {names}"), **dict.fromkeys(names, svg())}
    (file := tmp_path / "a.pot").write_bytes(zip_of(files))

    assert message in faults_of(lambda: load(file, load(file), strict=True))
    assert set(load(file).files) == set(files)


def test_rules_with_a_line_that_cannot_be_read_are_compiled_for_one_game_only():
    """For all 32, they would come to too much."""
    rules = 'button "Deal"\n' + "    deal all from deck to each hand\n" * 2_000 + "    ]\n"

    assert (
        faults_of(load("cards").rewritten, rules) == "rules.txt:2002: column 5: no statement begins with ']'"
    )
