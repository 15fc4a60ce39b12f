"""Bounds on input, far above real use, so that a slip is refused at once instead of filling the memory."""

SECTORS = 1024
SECTOR_COORDINATE = 9999
FILE_BYTES = 32 * 2**20
INCLUDED_FILES = 5000
NAME_LENGTH = 200
TEXT_LENGTH = 20_000
COLUMNS = 256
SHEET_CELLS = 2_000_000  # in the rectangles round what a workbook's sheets hold
TABLE_ROWS = 200
NESTING = 16
JUMP = 6
RADIUS = 100
REROLL = 999
YEARS = 100_000
WEEKS = 1_000_000
FACTIONS = 20
STARS = 26
BODIES = 60
STORED_BODIES = 67  # an imported PBG can call for a main world, 33 belts and 33 gas giants
TONS = 1_000_000
CREDITS = 10**15
BROKER = 12
STOPS = 12  # of a trading run
JOBS = 61  # the most that a process pool takes on Windows
