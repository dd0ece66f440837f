"""Stats, ratings and records for players, partnerships and teams."""
