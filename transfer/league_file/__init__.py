"""A whole league as one JSON file. docs/export.md describes it."""
