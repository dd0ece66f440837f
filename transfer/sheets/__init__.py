"""Reads a results sheet: bytes, then a grid, then its columns, then rows. It asks no database."""
