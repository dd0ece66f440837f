"""Where a phone could bring its quick games, and the offers that wait for an organizer."""

from dataclasses import dataclass

from django.db.models.functions import Coalesce
from django.http import HttpRequest

from players.access import actor_in
from players.roster import name_key
from scoring.queries.recent import recent_leagues
from seasons.models import GameOffer, Season


@dataclass(frozen=True)
class OfferLine:
    offer: GameOffer
    notes: list[str]  # each name that is new, or that stands for another player


def seasons_to_bring_to(request: HttpRequest) -> list[Season]:
    """The running seasons for any four, of the leagues that this phone or account is in."""
    seasons = Season.objects.not_closed().filter(any_four=True, league__in=recent_leagues(request))
    return [
        one for one in seasons.select_related("league") if actor_in(request, one.league).is_member
    ]


def offer_lines(season: Season) -> list[OfferLine]:
    names = dict(season.league.players.values_list("pk", Coalesce("merged_into__name", "name")))
    offers = season.offers.select_related("game", "player").order_by("game__played_at")
    lines = []
    for offer in offers.prefetch_related("game__seats__player"):
        notes = []
        for name in offer.game.names:
            who = offer.people.get(name_key(name), name)
            counts_as = who if isinstance(who, str) else names.get(who, name)
            if name_key(counts_as) != name_key(name):
                notes.append(f"{name} counts as {counts_as}")
            elif isinstance(who, str):
                notes.append(f"{name} is new")
        lines.append(OfferLine(offer, notes))
    return lines
