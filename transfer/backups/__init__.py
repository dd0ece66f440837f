"""Every table in one file, which SQLite and PostgreSQL can both restore."""
