"""Entrants, matches, standings and playoffs."""
