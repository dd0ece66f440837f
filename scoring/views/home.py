"""The home page, and starting quick games."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from common.keys import derived_key
from common.slots import ask_slot
from common.views import form_page, posted, refusal_shown, refusals_to, require_get_or_post
from players.phones import phone_id
from scoring.access import game_to_keep
from scoring.actions.quick import start_quick_game, start_rematch
from scoring.forms.start import StartForm
from scoring.models import Game
from scoring.queries.partners import Regulars
from scoring.queries.recent import recent_games, recent_leagues
from scoring.queries.started import may_keep_standings
from scoring.results import Status
from scoring.views.last_rules import kept_rules, last_rules, remember_rules


@require_get_or_post
def home(request: HttpRequest) -> HttpResponse:
    form = StartForm(posted(request), kept=kept_rules(request), last_used=last_rules(request))
    if form.is_valid():
        with refusals_to(form):
            return redirect(_start(request, form))
    games = recent_games(request)
    leagues = recent_leagues(request)
    lone_tournaments = ask_slot("lone_tournaments", leagues) or {}
    context = {
        "in_play": [game for game in games if game.status == Status.IN_PLAY],
        "played": [game for game in games if game.status != Status.IN_PLAY],
        "leagues": [league for league in leagues if league.pk not in lone_tournaments],
        "lone_tournaments": list(lone_tournaments.values()),
        "regulars": Regulars([phone_id(request) or ""]),
        "may_keep_standings": may_keep_standings(request),
        "quick_games_open": settings.QUICK_GAMES_OPEN,
        "sign_up_open": settings.SIGN_UP_OPEN,
    }
    return form_page(request, "scoring/home.html", form, **context)


@require_POST
def rematch(request: HttpRequest, key: str) -> HttpResponse:
    game, _ = game_to_keep(request, key)
    if game.league_id:
        raise PermissionDenied("A league game’s rematch starts from its league.")
    with refusal_shown(request):
        return redirect(start_rematch(request, game, swap="new_partners" in request.POST))
    return redirect(game)


def _start(request: HttpRequest, form: StartForm) -> Game:
    data = form.cleaned_data
    # A double tap or the Back button finds the same game, unless it is over or in a league.
    key = data["request_key"]
    while Game.objects.filter(key=key).exclude(status=Status.IN_PLAY, league=None).exists():
        key = derived_key(key)
    remember_rules(request, data["rules"])
    options = {"dealer": data["dealer"] or 0, "each_books": data["each_books"]}
    return start_quick_game(request, data["rules"], form.names, key=key, **options)
