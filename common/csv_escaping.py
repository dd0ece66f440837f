"""Escapes CSV cells, so that a spreadsheet never runs a user's text as a formula."""

# A spreadsheet reads a cell that starts with one of these as a formula.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def csv_cell(value: object) -> object:
    """Puts an apostrophe before text that would run. Numbers, negative ones too, stay numbers."""
    if isinstance(value, str) and value.lstrip("'").startswith(FORMULA_STARTS):
        return f"'{value}"
    return value


def cell_text(cell: str) -> str:
    """Reverses `csv_cell`."""
    return cell.removeprefix("'") if cell.lstrip("'").startswith(FORMULA_STARTS) else cell
