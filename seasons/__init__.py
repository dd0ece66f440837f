"""Entrants, fixtures, standings and playoffs."""
