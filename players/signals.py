"""How a change to a league reaches the apps above `players`."""

from django.dispatch import Signal

# Sent after a league's new time zone is stored, in the same transaction and under its lock.
# `league` has the new zone, and `was` is the old one, as a ZoneInfo.
time_zone_changed = Signal()
