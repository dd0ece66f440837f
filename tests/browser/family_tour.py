"""The tour's stops in the demo's family, and on a phone that could keep standings."""

from urllib.parse import urlsplit

from seasons.actions.bringing import offer_games
from tests import kit
from tests.seasons.family_kit import names_screen, play_on


def family_stops(tour):
    season = tour.demo.family
    league = season.league
    organizer, jay = kit.organiser_of(league), kit.phone_of(league.roster.get(name="Jay"))
    games = [play_on(jay, "Jay", name, "Dad", "Zed") for name in ("Mom", "Mommy")]
    offer_games(season, games[:1], {}, by=jay.actor)
    checked = f"?{urlsplit(names_screen(games)).query}"
    there = {"key": league.key, "season_id": season.pk}

    yield tour.stop("keep_standings", by=jay)
    yield tour.stop("keep_standings_finish", by=jay, query=checked)
    yield tour.stop("home", "with names to tap", jay)
    yield tour.stop("season_bring", by=jay, **there)
    yield tour.stop("season_bring_finish", by=jay, query=checked, **there)
    yield tour.stop("season_present", by=jay, **there)
    yield tour.stop("season_offers", by=organizer, **there)
    yield tour.stop("season", "any four", organizer, **there)
    yield tour.stop("season", "partnerships", jay, "?view=partnerships", **there)
    brought = league.games.exclude(brought_at=None).first()
    yield tour.stop("game", "its old address", tour.stranger, key=brought.key)
