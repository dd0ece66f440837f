"""Everything that a higher app adds to a lower app's pages and checks. See `common.slots`.

The comment above each slot says where it is, and what its templates or functions are given.
"""

SLOTS: dict[str, list[str]] = {
    # Above the content of a league's pages: `league`, `actor`.
    "league_notices": ["scoring/waiting_for_you.html", "backup_failed.html", "players/pinned.html"],
    # In the bar of a league's pages: `league`, and `season` and `tab` if the page has them.
    "league_places": ["seasons/places.html"],
    # In the <head> of a league's first page: `league`, and `season` if it has one.
    "league_head": ["stats/league_preview.html"],
    # In the <head> of a scorecard: `game`.
    "game_head": ["stats/game_preview.html"],
    # Under a finished game's totals: `game`.
    "game_recap": ["stats/game_recap.html"],
    # Among the buttons of a league's scorecard: `game`, `actor`.
    "game_links": [
        "seasons/next_table.html",
        "seasons/standings_link.html",
        "tournaments/game_link.html",
    ],
    # The text of a league game's Rematch button, or nothing for no button: `game`.
    "rematch_label": ["seasons/rematch_label.html"],
    # More <li> items for "What would change" in a league: `game`, and `proposed`, the new card.
    "change_effects": ["seasons/standings_effect.html"],
    # At the top of the home page: `request`, and `lone_tournaments`, from the slot below.
    "home_events": ["tournaments/home_own.html"],
    # (leagues) -> by league id, the tournament that is all that the league holds.
    "lone_tournaments": ["tournaments.queries.own_leagues.lone_tournaments"],
    # (request, game, actor) -> the actor, for someone with no name in the game's league, or None.
    "visitor": ["tournaments.access.visitor_at_game"],
    # (actor, league) -> more lines for "Waiting for you", each a `scoring.queries.waiting.Prompt`.
    "waiting_prompts": ["seasons.queries.move_requests.move_prompts"],
    # (league) -> each player's rating, by player id.
    "player_ratings": ["stats.ledger.player_ratings"],
    # (timed game) -> when its clock started, if not with the game.
    "clock_start": ["tournaments.queries.boards.room_clock_for"],
    # (game) -> whether it counts in a competition, which then decides its teams.
    "game_counts": ["seasons.queries.seats.counts_in_season"],
    # (game, player ids by seat) -> why the game could not count with those seats, or None.
    "seating_refusal": ["seasons.queries.seats.seating_refusal"],
}
