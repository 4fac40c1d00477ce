"""The most that content may be. `docs/limits.md` lists these beside the engine's."""

FILE_BYTES = 16 * 2**20
UNPACKED_BYTES = 64 * 2**20
"""Of a workbook, which is a zip file."""
ROWS = 20_000
"""That are not empty, over all the sheets of a file."""
COLUMNS = 256
CARDS = 20_000
TEXT = 32_767
"""Characters in one value: as many as a cell of Excel holds."""
DEPTH = 24
"""Of tables and lists inside one another."""
