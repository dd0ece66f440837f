from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scoring.access import game_to_watch
from scoring.engine import SIDES
from scoring.results import FORFEIT
from scoring.views.brought import or_game_only
from stats.charts.game import MARKS, game_chart, marks_of
from stats.recaps import side_names


@require_safe
@or_game_only
def game_story(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_watch(request, key)
    card, names = game.card, side_names(game)
    hands = [
        (hand_key, row, [(row.totals[s], [MARKS[k] for k in marks_of(row, s)]) for s in SIDES])
        for hand_key, row in card.rows.items()
        if row.counted
    ]
    winner = card.result.winner if card.result else None
    points = game.points_0, game.points_1
    context = {
        "game": game,
        "actor": actor,
        "sides": [(names[side], points[side], side == winner) for side in SIDES],
        "chart": game_chart(card, game.side_names),
        "hands": hands,
        "forfeit": game.ended_by == FORFEIT,
        "night": game.league and game.league.night_of(game.played_at),
    }
    return render(request, "stats/story.html", context)
