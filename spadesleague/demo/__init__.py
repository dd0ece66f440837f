"""A made-up league in mid-season, built through the same actions that the pages use."""

from spadesleague.demo.league import Demo, add_demo

__all__ = ["Demo", "add_demo"]
