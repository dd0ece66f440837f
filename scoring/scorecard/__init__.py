"""A game as the table sees it: the card, the keys, the paper pad, and their words."""
