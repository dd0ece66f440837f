"""The project's one signal, by which a change to a game reaches the apps above `scoring`."""

from django.dispatch import Signal

# Sent after a result or a seat is stored, in the same transaction and under the league's lock.
# `games` is a QuerySet of one league's games that includes all those that changed.
results_changed = Signal()
