"""Pairing by record, payouts and finishing times. It knows nothing of Django."""
