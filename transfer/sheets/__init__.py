"""Reads a results sheet: bytes, then a grid, then its columns, then rows. No Django, no clock."""
