"""The limits of a file of deals."""

LONGEST_LINE = 4_000_000
"""Characters in a row of a text file."""
LONGEST_DOCUMENT = 100_000_000
"""Characters in a JSON array or object, which is read whole."""
MOST_COLUMNS = 1_000
LINES_BEFORE_HEADER = 50
FIRST_ROWS = 50
"""Where rows name their own cells, so many tell the columns."""
DEEPEST = 4
"""Levels of JSON objects that are searched for a column, or for the rows."""
LARGEST_WORKBOOK = 200_000_000
"""Bytes, unpacked."""
MOST_SHEET_ROWS = 1_048_576
LONGEST_SHEET_CELL = 32_767
LARGEST_ROW_GROUP = 2_000_000_000
"""Bytes of Parquet, unpacked."""
