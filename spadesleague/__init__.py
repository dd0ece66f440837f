"""Settings, addresses, the server and the live stream."""

__version__ = "1.0.0"
