"""What a stranger's rules may cost. docs/written-reference.md states each of these."""

MAX_FILE = 100_000
"""Bytes."""
MAX_LINE = 1_000
"""Characters."""
MAX_WORDS = 200
"""Words and signs in one statement."""
MAX_BRACKETS = 10
MAX_NESTING = 60
"""Blocks and operations within one another, with own effects, definitions and cells written out."""
MAX_WORK = 100_000
"""Statements and operations, likewise written out, for one number of players and choice of options."""
MAX_FLAWS = 100
MAX_NAMES = 200
"""Variables; moves; own effects; and names that are in use at one time."""
MAX_BUTTONS = 30
MAX_TITLE = 40
"""Characters on a button."""
MAX_PHASES = 50
MAX_TERMS = 30
"""Lines of `choose`, `require` and `let` at the head of one move."""
MAX_MARKS = 50
MAX_PLACES = 10_000
"""A grid counts as the box around it, with a column to spare."""
MAX_PIECES = 5_000
MAX_MARKED = 20_000
"""Pieces times marks, since a state has room for every mark on every piece."""

MAX_STEPS = 50_000
"""For one move with all that follows from it, and again for listing the legal moves."""
MAX_ACTIONS = 2_000
MAX_NUMBER = 1_000_000_000
MAX_LIST = 10_000
MAX_TEXT = 200
MAX_TEXTS = 100
"""In variables."""
MAX_SHEET = 200
MAX_SCENES = 16
"""Pictures that are shown on the way to a move's result."""
MAX_PICTURED = 150_000
"""Once they come to about so many characters, no more are taken."""
