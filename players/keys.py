"""The first migrations import `new_key` from here."""

from common.keys import new_key

__all__ = ["new_key"]
