"""What a stranger's package may cost. docs/packages.md states each of these."""

MAX_CONTENT = 100_000_000
"""Bytes in all of a package's files, unzipped."""
MAX_BYTES = 112_000_000
"""The largest zip: room for the content and its directory, even if nothing compresses."""
MAX_FILES = 20_000
MAX_PATH = 200
MAX_RATIO = 200
"""How far a zipped file of over RATIO_FROM bytes may be compressed."""
RATIO_FROM = 1_000_000
MAX_PAGE = 200_000
"""Bytes in all the Markdown: the rules and the aids."""
MAX_AIDS = 12
MAX_SKINS = 12

MAX_YAML = 8_000_000
MAX_SHEET = 8_000_000
MAX_VALUES = 500_000
MAX_DEPTH = 32
MAX_NAME = 80
MAX_TEXT = 2_000

MAX_COMBINATIONS = 256
"""Player counts times the choices of every option."""
MAX_KINDS = 20_000
MAX_SIDES = 200
MAX_LAYERS = 100
MAX_FIELDS = 100
MAX_SIZE = 10_000
"""Millimetres across a piece, a container or an area."""
MAX_GRIDS = 500
MAX_POINTS = 100_000
MAX_CONTAINERS = 1_000
MAX_STEPS = 1_000
MAX_MOVES = 500_000
"""Pieces shuffled or dealt by all the steps of a set-up."""
MAX_WORK = 1_500_000
"""Values read and things made, over all combinations. It bounds every product of the other limits."""
ROW_WORK = 150
"""More work is allowed for each row of a sheet, up to MAX_ROW_WORK."""
MAX_ROW_WORK = 1_800_000
MAX_FAULTS = 500

MAX_PIXELS = 80_000_000
MAX_PIXELS_ACROSS = 16_384
MAX_PIXELS_IN_ALL = 2_000_000_000
MAX_SCANS = 100
"""In a JPEG. Each takes a few bytes, and a pass over all its pixels."""
MAX_SVG = 4_000_000
MAX_SVG_DEPTH = 32
"""Qt leaves out whatever lies deeper."""
MAX_SVG_MATCHES = 5_000_000
"""Selectors in style sheets, times elements."""
MAX_SVG_WEIGHT = 100_000
"""Elements drawn, with each `use` expanded and each 100 characters of content counted as one more."""
MAX_SVG_WEIGHT_IN_ALL = 2_000_000
