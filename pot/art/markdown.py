"""A stranger's Markdown, set for a narrow column. No colour is fixed, so it suits any palette."""

import re
from collections.abc import Iterator

from PySide6.QtGui import (
    QColor,
    QFont,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)

_RULE = QColor(128, 128, 128, 90)
_BAND = QColor(128, 128, 128, 40)
_MAX_CELLS = 5_000
_MAX_ITEMS = 4_000
"""Qt goes through a whole list for each item that it adds."""
_BULLET = re.compile(r"(?<![^\s>])(?:[-+*]|[0-9]{1,9}[.)])(?!\S)")


def typeset(markdown: str, font: QFont) -> QTextDocument:
    """HTML shows as typed, an image as its description, and a link as its words."""
    document = QTextDocument(undoRedoEnabled=False, documentMargin=10, indentWidth=20)
    document.setDefaultFont(font)
    if len(_BULLET.findall(markdown)) > _MAX_ITEMS:
        document.setPlainText(markdown)
        return document
    # Short rows are filled out to the longest, so a small text could ask for millions of cells.
    lines = markdown.splitlines()
    tables = len(lines) * max((line.count("|") for line in lines), default=0) <= _MAX_CELLS
    features = QTextDocument.MarkdownFeature
    dialect = features.MarkdownDialectGitHub if tables else features.MarkdownDialectCommonMark
    document.setMarkdown(markdown, dialect | features.MarkdownNoHTML)
    # As one edit, or each move of a cursor would lay out its paragraph again.
    (edit := QTextCursor(document)).beginEditBlock()
    for block in _blocks(document):
        _seal(block)
        _space(block)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _rule(frame)
    edit.endEditBlock()
    return document


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def _seal(block: QTextBlock) -> None:
    """Images must go before any layout: Qt opens their files itself if `loadResource` gives nothing."""
    runs = [(each.start, each.length, QTextCharFormat(each.format)) for each in block.textFormats()]
    cursor = QTextCursor(block)
    for start, length, form in reversed(runs):
        cursor.setPosition(block.position() + start)
        cursor.setPosition(block.position() + start + length, QTextCursor.MoveMode.KeepAnchor)
        if form.isImageFormat():
            cursor.insertText(
                f"[{form.stringProperty(QTextFormat.Property.ImageAltText) or 'image'}]", QTextCharFormat()
            )
        elif form.isAnchor():
            cursor.setCharFormat(QTextCharFormat())
        elif level := block.blockFormat().headingLevel():
            form.setProperty(QTextFormat.Property.FontSizeAdjustment, 1 if level == 1 else 0)
            cursor.setCharFormat(form)


def _space(block: QTextBlock) -> None:
    cursor, form = QTextCursor(block), block.blockFormat()
    if cursor.currentTable():
        return
    form.setTopMargin(12 if form.headingLevel() and block.position() else 0)
    form.setBottomMargin(
        0 if form.nonBreakableLines() else 5 if form.headingLevel() or block.textList() else 8
    )
    form.setLineHeight(112, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    form.setNonBreakableLines(False)
    cursor.setBlockFormat(form)


def _rule(table: QTextTable) -> None:
    form = table.format()
    form.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    form.setBorder(0)
    form.setBorderCollapse(True)
    form.setCellSpacing(0)
    form.setCellPadding(3)
    form.setMargin(0)
    form.setTopMargin(6)
    form.setBottomMargin(4)
    table.setFormat(form)
    for row in range(table.rows()):
        for column in range(table.columns()):
            cell = table.cellAt(row, column)
            look = cell.format().toTableCellFormat()
            look.setBottomBorder(1)
            look.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            look.setBottomBorderBrush(_RULE)
            if row == 0:
                look.setBackground(_BAND)
                # Qt aligns a column as it is told, but not its heading.
                heading, below = cell.firstCursorPosition(), table.cellAt(table.rows() - 1, column)
                heading.setBlockFormat(below.firstCursorPosition().blockFormat())
            cell.setFormat(look)
