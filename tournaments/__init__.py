"""One-day tournaments: sign-ups, the draw and the desk, on top of a season of their own."""
