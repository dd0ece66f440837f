"""Writes a card's hands as rows. Call these in the transaction that saves the game."""

from scoring.card import Card, InPlay
from scoring.models import Game, Hand
from scoring.models.hands import IN_PLAY, Columns, entry_columns, in_play_columns


def hand_rows(game: Game) -> list[Hand]:
    """Unsaved rows for the whole of `game.card`, for a game that has none yet."""
    card = game.card
    rows = [entry_columns(entry, place) for place, entry in enumerate(card.entries, 1)]
    if in_play := _in_play_row(card):
        rows.append(in_play)
    return [Hand(game=game, **row) for row in rows]


def save_hands(game: Game, before: Card) -> None:
    """Updates the rows from `before` to `game.card`, and writes only what differs."""
    card, in_play_was = game.card, _in_play_row(before)
    stored = {entry.key: (entry, place) for place, entry in enumerate(before.entries, 1)}
    for place, entry in enumerate(card.entries, 1):
        if stored.get(entry.key) == (entry, place):
            continue
        if entry.key in stored:
            was = entry_columns(*stored[entry.key])
        elif entry.inserted:
            was = None
        else:  # it has just been scored, so it keeps the row that holds its bids
            was, in_play_was = in_play_was, None
        _save(game, was, entry_columns(entry, place))

    if (card.in_play, len(card.entries)) == (before.in_play, len(before.entries)):
        return
    if in_play := _in_play_row(card):
        _save(game, in_play_was, in_play)
    elif in_play_was:
        game.hands.filter(key=IN_PLAY).delete()


def _in_play_row(card: Card) -> Columns | None:
    """The hand in play has no row until something is entered for it."""
    if card.in_play == InPlay():
        return None
    return in_play_columns(card.in_play, len(card.entries) + 1, card.revision)


def _save(game: Game, was: Columns | None, row: Columns) -> None:
    if was is None:
        Hand.objects.create(game=game, **row)
    else:
        changed = {name: value for name, value in row.items() if value != was[name]}
        Hand.objects.filter(game=game.pk, key=was["key"]).update(**changed)
