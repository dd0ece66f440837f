"""Settings, addresses, the server and the live stream."""
