import subprocess
import sys

_SCRIPT = """
from PySide6.QtWidgets import QApplication
from pot.table.code import Code

app, code = QApplication([]), Code("Text", lambda line: ())
for text in "one", "two", "y" * 200_001, "three":
    code.become(text)
    code.document().documentLayout()
print(code.text())
"""


def test_a_box_of_code_can_be_asked_for_its_layout_after_changes():
    """In a process of its own, since PySide would spin for ever."""
    assert subprocess.check_output([sys.executable, "-c", _SCRIPT], text=True, timeout=30).strip() == "three"
