from typing import Any

from scoring.engine.gamefile import game_dict
from scoring.models import Game


def game_file(game: Game) -> dict[str, Any]:
    """The scorer reads `format`, `rules` and `hands`. The rest is for people."""
    card = game.card
    file = game_dict(card.rules, (entry.hand for entry in card.standing))
    about: dict[str, Any] = {
        "league": game.league and game.league.name,
        "played_at": game.played_at.isoformat(timespec="seconds"),
        "players": game.names,
        "sides": game.side_names,
        "status": card.status,
        "result": card.result and card.result.to_dict(),
    }
    if card.abandoned:
        about["note"] = "This game was abandoned, so it has no result whatever its hands total."
    elif card.declared:
        about["note"] = "This result was declared. It stands whatever the hands total."
    return {"format": file["format"]} | {key: value for key, value in about.items() if value} | file
