"""Ranking, schedules and brackets. No Django."""
