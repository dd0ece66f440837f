"""A league's records as spreadsheets, and a game as a game file."""
