"""How much a sheet may hold, and the refusals of a sheet or a row."""

MOST_BYTES = 5 * 1024 * 1024
MOST_ROWS = 10_000
MOST_COLUMNS = 100
MOST_UNPACKED = 60 * 1024 * 1024
ROWS_ABOVE_HEADER = 30
TOO_BIG = "This sheet is over the limit of 5 MB. Split it, or save the results alone as CSV."
TOO_LONG = "This sheet is over the limit of 10,000 rows. Split it and import each part."
TOO_MANY_GAMES = "This sheet is over the limit of 10,000 games. Split it and import each part."


class Unreadable(Exception):
    """Its message names the cause and says what to do."""


class BadRow(Exception):
    """Its message is the cause."""


class NotAGame(Exception):
    """Raised for a row that holds no game and is skipped. Its message says why."""
