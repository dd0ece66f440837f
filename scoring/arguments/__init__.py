"""What a change does or did to a game, in words: for previews, disputes and the history."""
