"""Describes changes to a game in words, for previews, disputes and the history."""
