"""`Batch` keeps this public import path."""

from common.batch import Batch

__all__ = ["Batch"]
