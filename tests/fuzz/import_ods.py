"""ODS workbooks, with damage to the cells and to how often they repeat."""

from tests.designer.workbooks import SPACES
from tests.fuzz.importing import damaged_xml, damaged_zip, imports, tree


def _cell(shown, about='office:value-type="string"'):
    return f"<table:table-cell {about}><text:p>{shown}</text:p></table:table-cell>"


SPAN = 'table:number-rows-spanned="2"'
NUMBER = 'office:value-type="percentage" office:value="0.5" table:number-columns-repeated="2"'
CONTENT = tree(f"""<office:document-content {SPACES}><table:table table:name="A">
<table:table-row>{"".join(map(_cell, ("Name", "Hit", "Dodge", "Made")))}</table:table-row>
<table:table-row table:number-rows-repeated="2">{_cell('Barn<text:s text:c="2"/>owl')}{_cell("50%", NUMBER)}
{_cell("14 March", 'office:value-type="date" office:date-value="2024-03-14"')}</table:table-row>
<table:table-row>{_cell("Jay", SPAN)}<table:covered-table-cell table:number-columns-repeated="2"/>
{_cell("1:30", 'office:value-type="time" office:time-value="PT1H30M"')}</table:table-row>
</table:table></office:document-content>""")
PARTS = {"mimetype": b"application/vnd.oasis.opendocument.spreadsheet", "META-INF/manifest.xml": b"<a/>"}


def case(random):
    imports("cards.ods", damaged_zip(random, PARTS | {"content.xml": damaged_xml(random, CONTENT)}))
