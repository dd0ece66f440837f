"""Works out what a sheet would do to a season. Nothing here writes."""
