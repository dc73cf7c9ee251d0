"""Small XLSX and ODS files, from the XML of their rows."""

from html import escape

from tests.designer.tabletops import zipped

SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "style", "table", "text")
)
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def rows(*lines, after=""):
    """Of an XLSX file. A cell is text, or its own XML."""
    inline = '<c t="inlineStr"><is><t>{}</t></is></c>'
    cells = (
        [each if each[:2] == "<c" else inline.format(each) for each in line.split(",")] for line in lines
    )
    return f"<sheetData>{''.join('<row>' + ''.join(each) + '</row>' for each in cells)}</sheetData>{after}"


def xlsx(path, sheets, pattern="General", strings="", about=""):
    """Style 1 has the pattern: its code, or a built-in one's number. A name in brackets is hidden."""

    def links(*targets):
        each = (f'<Relationship Id="{to}" Type="{_LINKS}/{sort}" Target="{to}"/>' for sort, to in targets)
        return f"<Relationships>{''.join(each)}</Relationships>"

    states = {name: "hidden" if name[0] == "(" else "visible" for name in sheets}
    listed = "".join(f'<sheet name="{name}" state="{states[name]}" r:id="{name}.xml"/>' for name in sheets)
    own = f'<numFmts><numFmt numFmtId="164" formatCode="{escape(str(pattern))}"/></numFmts>'
    styles = f'<cellXfs><xf/><xf numFmtId="{pattern if isinstance(pattern, int) else 164}"/></cellXfs>'
    shared = ("styles", "/xl/Styles.xml"), ("sharedStrings", "strings.xml")
    parts = {
        "_rels/.rels": links(("officeDocument", "xl/workbook.xml")),
        "xl/_rels/workbook.xml.rels": links(*shared, *(("worksheet", f"{name}.xml") for name in sheets)),
        "xl/workbook.xml": f'<workbook xmlns:r="{_LINKS}">{about}<sheets>{listed}</sheets></workbook>',
        "xl/styles.xml": f"<styleSheet>{own}{styles}</styleSheet>",
        "xl/strings.xml": f"<sst>{strings}</sst>",
        **{f"xl/{name}.xml": f"<worksheet>{sheet}</worksheet>" for name, sheet in sheets.items()},
    }
    return zipped(path, {name: text.encode() for name, text in parts.items()})


def cell(shown, about="", note=""):
    return f"<table:table-cell {about}>{note}<text:p>{shown}</text:p></table:table-cell>"


def row(*cells, about=""):
    return f"<table:table-row {about}>{''.join(cells)}</table:table-row>"


def ods(path, *lines, before=""):
    table = f'<table:table table:name="A">{"".join(lines)}</table:table>'
    return zipped(
        path, {"content.xml": f"<office:document {SPACES}>{before}{table}</office:document>".encode()}
    )
