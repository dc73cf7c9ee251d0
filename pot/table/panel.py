"""What is beside the table: the log, and the package's rules."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QFrame, QTabWidget, QTextBrowser

from pot.table.channel import Channel
from pot.table.log import Log


class _Sealed(QTextDocument):
    """A stranger's text gets no file of this machine, whatever it names."""

    def loadResource(self, kind: int, name: QUrl | str) -> bytes:
        return b""


class Panel(QTabWidget):
    def __init__(self, channel: Channel) -> None:
        super().__init__(documentMode=True)
        self.log = Log(channel)
        self.addTab(self.log, "Log")
        package = channel.mirror.package
        if package.rules:
            self.rules = QTextBrowser(openLinks=False)
            self.rules.setFrameShape(QFrame.Shape.NoFrame)
            document = _Sealed(self.rules)
            features = QTextDocument.MarkdownFeature
            text = package.files[package.rules].decode("utf-8-sig", "replace")
            document.setMarkdown(text, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
            document.setDocumentMargin(10)
            self.rules.setDocument(document)
            self.addTab(self.rules, "Rules")
        self.setMinimumWidth(200)
