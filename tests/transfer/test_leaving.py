import json

from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from players.actions.roster import rename_player
from players.models import Phone, User
from scoring.models import Revision
from scoring.results import Result
from seasons.actions.teams import withdraw
from seasons.queries.standings import standings
from tests import kit
from tests.kit import words
from tests.transfer.sheets import DATED, NUMBERED, import_sheet, sheet
from tests.transfer.winter import Winter, download, pages_of, run
from transfer.actions.anonymising import anonymise
from transfer.backups.tables import models_in


def stored(but=()):
    return {
        model.__name__: list(model.objects.order_by("pk").values())
        for model in models_in(apps)
        if model not in but
    }


def test_deleting_takes_the_name_offers_the_export_and_leaves_other_leagues_whole(db):
    Winter()
    before = stored(but=(User, Phone))
    winter = Winter()
    import_sheet(winter.league, sheet(DATED, "2026-01-09,Aces,Bags,500,300"))
    url = reverse("league_delete", args=[winter.league.key])

    page = winter.olga.post(url, {"name": "Friday"})
    assert page.status_code == 422
    assert reverse("export_league", args=[winter.league.key]) in page.text
    assert winter.ann.get(winter.argued.get_absolute_url()).status_code == 200

    page = winter.olga.post(url, {"name": " friday night spades"}, follow=True)
    assert "Friday Night Spades is deleted" in words(page)
    assert winter.ann.get(winter.argued.get_absolute_url()).status_code == 404
    assert stored(but=(User, Phone)) == before


def test_a_second_tap_on_delete_hears_that_it_is_done_and_nobody_else_does(db):
    league = kit.make_league()
    olga, nina = kit.organiser_of(league), kit.organiser_of(league, "Nina")
    url, typed = reverse("league_delete", args=[league.key]), {"name": league.name}
    olga.post(url, typed, follow=True)
    for page in (olga.post(url, typed, follow=True), olga.get(url, follow=True)):  # or Back
        assert "That league is deleted" in words(page)
    assert nina.post(url, typed).status_code == 404
    assert olga.post(reverse("league_delete", args=["another"]), typed).status_code == 404


def test_an_anonymous_players_name_is_nowhere_and_the_results_stay(db):
    winter = Winter()
    league, olga, ann = winter.league, winter.olga, winter.league.players.get(name="Ann")
    kit.organiser_of(league, "ann_1962", player=ann)
    import_sheet(league, sheet(DATED, "2026-01-09,Ann & Cal,Bags,500,300"))
    records = [vars(row.record) for row in standings(winter.season).rows]

    url = reverse("player_anonymise", args=[league.key, ann.pk])
    assert "So does Annie" in words(olga.get(url))
    assert olga.post(url, {"name": "Bea"}).status_code == 422
    for _ in range(2):
        assert olga.post(url, {"name": "Ann"}).status_code == 302

    # The form for a new season has an Ann in its example.
    pages = [page for page in pages_of(league, olga, each=2) if page[0] != "season_new"]
    assert "Anonymous 1 contested Bea’s dispute" in " ".join(page for _, page in pages)
    exports = [download(olga, "export_table", league.key, name) for name in ("results", "hands")]
    for text in (json.dumps(stored(but=[User]), default=str), *map(str, pages + exports)):
        assert "Ann" not in text.replace("Announcement", "")
        assert "ann_1962" not in text
    assert [vars(row.record) for row in standings(winter.season).rows] == records
    assert (
        winter.ann.get(reverse("season_play", args=[league.key, winter.season.pk])).status_code
        == 404
    )
    assert "every stored result matches" in run("verify")


def test_the_notes_that_a_withdrawal_and_an_import_write_keep_no_name(db):
    winter = Winter()
    league, ann = winter.league, winter.league.players.get(name="Ann")
    teams = list(winter.season.entrants.order_by("pk"))
    winter.season.fixtures.create(home=teams[0], away=teams[1], starts_at=timezone.now())
    withdraw(teams[0], by=winter.olga.actor, forfeits=True)
    for home in ("Ann & Cal", "Aces"):
        games = f"1,2026-01-09,{home},Bags,500,300", "2,2026-01-09,Kings,Queens,500,300"
        import_sheet(league, sheet(NUMBERED, *games))
    reasons = Revision.objects.values_list("reason", flat=True)
    assert "The team withdrew." in reasons.all()
    assert "It was Ann & Cal" in " ".join(reasons.all())
    anonymise(league, ann)
    assert "Ann" not in json.dumps(stored(but=[User]), default=str)


def test_their_own_team_loses_the_name_and_a_namesakes_keeps_it(db):
    league = kit.make_league(names=["Ann", "Ann B", "Cal", "Dee", "Anonymous 1"])
    season = kit.make_season(league)
    hers = kit.make_entrant(season, "ANN’s Planners", ["Ann", "Cal"])
    theirs = kit.make_entrant(season, "Ann Arbor", ["Ann B", "Dee"])
    pair = kit.make_entrant(season, "Ann B & Ann", ["Ann B", "Ann"])
    game = kit.season_game(hers, theirs, Result.forfeit(0))
    anonymise(league, league.players.get(name="Ann"))
    for row in (hers, theirs, pair, game):
        row.refresh_from_db()
    assert game.side_names == ["Anonymous 2’s Planners", "Ann Arbor"]
    assert (hers.name, theirs.name, pair.name) == (*game.side_names, "Ann B & Anonymous 2")


def test_a_label_from_before_a_rename_goes_too(db):
    season = kit.make_season(kit.make_league())
    hers, theirs = (
        kit.make_entrant(season, players=["Ann", "Cal"]),
        kit.make_entrant(season, "Bags"),
    )
    game = kit.season_game(hers, theirs, (500, 300))
    game.team_0 = "Ann & Cal"
    game.save()
    rename_player(season.league, hers.first, "Mrs Lee")
    anonymise(season.league, hers.first)
    game.refresh_from_db()
    assert game.side_names == ["Anonymous 1 & Cal", "Bags"]
