"""Figures for players, partnerships and teams; ratings; records."""
