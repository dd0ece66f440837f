"""Tells open pages when a version changes. They then fetch through the usual access checks."""
