"""A phone's quick games become a league, and more are brought later."""

import io

import pytest
from django.test import Client
from django.urls import reverse

from common.keys import new_key
from players.access import HOST, Actor
from players.models import League, Role, User
from players.similar_names import may_be_one_person
from scoring import changes
from scoring.actions.corrections import apply_change
from scoring.actions.disputes import raise_dispute
from scoring.actions.keeping import make_keeper_link
from scoring.actions.names import correct_names
from scoring.actions.tables import join_line, open_table
from scoring.models import Game, Hand
from scoring.queries.started import games_to_bring
from seasons.actions.merges import merge_players
from tests import kit
from tests.seasons.family_kit import (
    GROUP,
    answers,
    game_at,
    keep_standings,
    names_screen,
    play_on,
    start_on,
)
from tests.seasons.season_kit import records, season_url
from transfer.actions.anonymising import Anonymising, anonymise
from transfer.actions.leagues import delete_league, import_league
from transfer.exports.tables import TABLES, Scope
from transfer.league_file.writing import write_league
from transfer.queries.verifying import differing_games

pytestmark = pytest.mark.django_db
FOUR = ("Mom", "Dad", "Tasha", "Dre")


@pytest.fixture
def mom():
    return kit.new_phone()


@pytest.fixture
def games(mom):
    return [play_on(mom, *FOUR), play_on(mom, "mom", "Tasha", "Nana", "Dre")]


def fresh(game):
    return Game.objects.get(pk=game.pk)


def copy_on(phone, game):
    return game_at(phone.post(kit.at("game_copy", game), {"request_key": new_key()}))


def dispute_first_hand(game, seat=1):
    entry = game.card.standing[0]
    change = changes.correct(entry.key, kit.hand([7, 1, 6, 1], 12), replaces=entry.revision)
    by = Actor(Role.WATCHER, kit.new_phone().phone_id, game.players[seat].pk)
    return raise_dispute(game, change, by=by, reason="We took one")


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Mom", "Momma", True),
        ("Ray", "Uncle Ray", True),
        ("Jon", "John", True),
        ("T.J.", "TJ", True),
        ("Mom", "Tom", False),
        ("Dad", "Dan", False),
        ("Al", "Alice", False),
        ("Uncle Ray", "Uncle Joe", False),
        ("♠", "♥", False),
    ],
)
def test_names_worth_asking_about(one, other, alike):
    assert may_be_one_person(one, other) == may_be_one_person(other, one) == alike


def test_two_screens_make_a_league_with_every_hand_and_the_right_table(mom, games):
    third = play_on(mom, "Dad", "Momma", "Nana", "Dre")
    first = mom.get(reverse("keep_standings"))
    assert first.text.count(" checked>") == 3
    address = names_screen([*games, third])
    second = mom.get(address)
    assert "Mom 2 games · also “mom”" in kit.words(second)
    assert "Who is Momma? Same person as Mom Someone else" in kit.words(second)

    unanswered = mom.post(address, GROUP)
    assert unanswered.status_code == 422
    assert "Say who Momma is." in kit.words(unanswered)
    assert not User.objects.exists()

    done = mom.post(address, GROUP | answers(second, Momma="is mom") | {"me": "momma"}, follow=True)
    league = League.objects.get()
    assert "recovery code" in kit.words(done)
    assert league.keeper_corrects
    assert league.organisers.get().player.name == "Mom"
    assert records(league.seasons.get()) == {
        "Mom": (2, 1, 0),
        "Nana": (2, 0, 0),
        "Dad": (1, 1, 0),
        "Tasha": (1, 1, 0),
        "Dre": (0, 3, 0),
    }
    assert Hand.objects.played_by(league.roster.get(name="Mom")).count() == 12
    assert not list(differing_games())
    for route in ("league_records", "league_ratings", "league_players", "league_nights"):
        assert mom.get(kit.at(route, league)).status_code == 200


def test_names_that_sat_together_are_two_people(mom):
    games = [play_on(mom, *FOUR), play_on(mom, *FOUR), play_on(mom, "Momma", "Mommy", "A", "B")]
    page = mom.get(names_screen(games))
    assert "Same person as Momma" not in str(page.context["form"].questions[-1])
    both = answers(page, Momma="is mom", Mommy="is mom")
    refused = mom.post(names_screen(games), GROUP | both)
    assert "Momma and Mommy sat in one game" in kit.words(refused)
    assert not League.objects.exists()


def test_a_taken_username_makes_nothing_and_keeps_what_was_typed(mom, games):
    User.objects.create_user("mom")
    refused = mom.post(names_screen(games), GROUP)
    assert refused.status_code == 422
    assert "The Sunday table" in refused.text
    assert not League.objects.exists()


def test_a_double_tap_makes_one_league(mom, games):
    lost_reply = Client()
    lost_reply.cookies.load({name: one.value for name, one in mom.cookies.items()})
    assert keep_standings(lost_reply, games) == keep_standings(mom, games)
    assert League.objects.get().games.count() == 2


def test_back_from_the_new_standings_is_no_error_and_leads_to_them(mom, games):
    season = keep_standings(mom, games)
    mom.get(season.get_absolute_url())
    page = mom.get(names_screen(games), follow=True)
    assert [message.level_tag for message in page.context["messages"]] == ["info"]
    assert "The Sunday table See the standings" in kit.words(page)


def test_closed_sign_up_needs_an_account(mom, games, settings):
    settings.SIGN_UP_OPEN = False
    assert mom.post(names_screen(games), GROUP).url.startswith(reverse("sign_in"))
    assert not User.objects.exists()
    mom.force_login(User.objects.create_user("host"), "django.contrib.auth.backends.ModelBackend")
    assert keep_standings(mom, games).league.organisers.get().name == "host"


def test_only_the_phone_that_started_a_game_brings_it_and_only_once(mom, games):
    helper = kit.keeper_of(games[0])
    assert helper.post(names_screen(games), GROUP).url == reverse("keep_standings")
    assert not League.objects.exists()

    keep_standings(mom, games)
    assert not games_to_bring(mom.phone_id)
    again = mom.post(names_screen(games), {"name": "Another"})
    assert again.status_code == 409
    assert League.objects.count() == 1


def test_an_original_and_its_copies_count_once(mom):
    original, other = start_on(mom, *FOUR), play_on(mom, *FOUR)
    own_copy = kit.play(copy_on(mom, original), *[kit.hand([7, 1, 6, 1], 13)] * 4)
    copy_on(mom, own_copy).delete()
    assert set(games_to_bring(mom.phone_id)) == {own_copy, other}

    dads = kit.new_phone()
    dads_copy = copy_on(dads, original)
    season = keep_standings(mom, [original, own_copy, other])
    assert set(season.league.games.all()) == {own_copy, other}
    assert not games_to_bring(mom.phone_id)
    assert list(games_to_bring(dads.phone_id)) == [dads_copy]
    assert not games_to_bring(dads.phone_id, season.league_id)


def test_earlier_pads_lapse_and_the_bringer_corrects_at_any_time(mom, games):
    game = games[0]
    make_keeper_link(game, by=Actor(Role.SCOREKEEPER, mom.phone_id, keeps=True))
    link, helper = game.keeper_link.get_absolute_url(), kit.new_phone()
    helper.post(link)
    keep_standings(mom, games)

    refused = helper.post(kit.at("game_score", game))
    assert refused.status_code == 403
    assert "the game was brought into a league" in refused.text
    assert fresh(game).league.key not in refused.text
    assert Client().post(kit.at("game_score", game)).status_code == 404
    assert helper.post(link).status_code == 404
    actor = mom.get(game.get_absolute_url()).context["actor"]
    entry = game.card.standing[-1]
    apply_change(fresh(game), changes.void(entry.key, replaces=entry.revision), by=actor)
    assert fresh(game).revisions.last().role == Role.SCOREKEEPER


def test_the_rematch_button_of_a_game_left_behind_gives_no_pad_in_the_league(mom, games):
    rematch = game_at(mom.post(kit.at("game_rematch", games[0])))
    helper = kit.keeper_of(games[0])
    keep_standings(mom, [rematch, games[1]])
    helper.post(kit.at("game_rematch", games[0]))
    assert not rematch.keepers.current().filter(phone=helper.phone_id).exists()


def test_the_rematch_of_a_brought_game_counts_though_its_quick_rematch_was_left_behind(mom, games):
    left_behind = game_at(mom.post(kit.at("game_rematch", games[1])))
    season = keep_standings(mom, games)
    assert left_behind.key not in mom.get(games[1].get_absolute_url()).text
    assert game_at(mom.post(kit.at("league_rematch", games[1]))).in_season.season == season


def test_the_phone_asks_for_a_missing_answer_before_the_password_is_sent_and_lost(mom, games):
    page = mom.get(names_screen([*games, play_on(mom, "Momma", "Dad", "Tasha", "Dre")]))
    [question] = page.context["form"].questions
    assert " required" in str(question)
    assert not any(" required" in str(one) for one in page.context["form"].other_choices)


@pytest.mark.parametrize("closed", [False, True])
def test_the_old_address_shows_the_game_and_nothing_of_the_league(mom, games, closed):
    game, watcher = games[0], Client()
    dispute = dispute_first_hand(game)
    league = keep_standings(mom, games).league
    League.objects.update(closed=closed)
    watcher.get(game.get_absolute_url())

    for route in ("game", "game_pad", "game_story", "game_tv"):
        assert watcher.get(kit.at(route, game), headers={"HX-Request": "true"}).status_code == 404
        page = watcher.get(kit.at(route, game))
        assert 'data-testid="total-0">520<' in page.text
        assert "We took one" in page.text
        assert league.key not in page.text
        assert league.name not in page.text
    for route in ("game_card", "game_share", "game_copy"):
        assert watcher.get(kit.at(route, game)).status_code == 404
    assert league.key in mom.get(game.get_absolute_url()).text
    assert list(league.disputes.open()) == [dispute]
    disputed = watcher.get(dispute.get_absolute_url())
    assert "We took one" in disputed.text
    assert league.key not in disputed.text

    watcher.get(league.get_absolute_url())  # whoever may watch the league follows its links
    assert (league.key in watcher.get(game.get_absolute_url()).text) == (not closed)


def test_deleting_the_league_makes_them_quick_games_again(mom, games):
    dispute_first_hand(games[0])
    season = keep_standings(mom, games, me="mom")
    league, organizer = season.league, kit.organiser_of(season.league, "Olga")
    seats = [league.roster.get(name=name).pk for name in ("Mom", "Dad", "Nana", "Dre")]
    apply_change(fresh(games[1]), changes.reseat(seats), by=organizer.actor, reason="Dad sat in")

    delete_league(league)
    assert not League.objects.exists()
    assert [fresh(game).names for game in games] == [list(FOUR), ["Mom", "Dad", "Nana", "Dre"]]
    assert not list(differing_games())
    assert "Olga (organizer) changed who sat where" in kit.words(
        Client().get(kit.at("game_history", games[1]))
    )
    assert fresh(games[0]).disputes.open().get().author == "Dad"
    assert mom.get(games[0].get_absolute_url()).context["actor"].keeps

    again = keep_standings(mom, games, name="Second try")
    assert records(again)["Mom"] == (2, 0, 0)
    assert "Olga" not in again.league.roster.filter(retired=False).values_list("name", flat=True)
    write_league(again.league, io.BytesIO())


def test_a_corrected_name_is_one_player(mom, games):
    correct_names(games[0], {"Dad": "Pop"}, by=HOST)
    league = keep_standings(mom, games).league
    names = league.roster.values_list("name", flat=True)
    assert sorted(names) == ["Dre", "Mom", "Nana", "Pop", "Tasha"]
    assert "Dad →became Pop" in kit.words(mom.get(kit.at("game_history", games[0])))


def test_the_league_file_and_the_exports_carry_the_group(mom, games):
    correct_names(games[1], {"Nana": "Grandma"}, by=HOST)
    dispute_first_hand(games[0])
    season = keep_standings(mom, games)
    write_league(season.league, file := io.BytesIO())
    league = import_league(file.getvalue(), User.objects.get(), request_key=new_key())
    assert league.keeper_corrects
    assert league.seasons.get().any_four
    assert records(league.seasons.get()) == records(season)
    assert league.disputes.get().author == "Dad"
    exported = {name: list(rows(Scope(season.league))) for name, rows in TABLES.items()}
    assert len(exported["standings"]) == 1 + 5
    assert len(exported["results"]) == 1 + 2


def test_an_organizer_brings_more_at_once_and_is_asked_about_near_names(mom, games):
    season = keep_standings(mom, games)
    later = [play_on(mom, "Tash", "Dad", "Dre", "Zed")]
    assert "Add them to The Sunday table" in kit.words(mom.get(reverse("keep_standings")))
    page = mom.get(names_screen(later, season))
    mom.post(names_screen(later, season), answers(page, Tash="is tasha"))
    assert records(season)["Tasha"] == (2, 1, 0)
    assert records(season)["Zed"] == (0, 1, 0)


@pytest.mark.parametrize("approved", [True, False])
def test_a_members_games_wait_for_an_organizer(mom, games, approved):
    season = keep_standings(mom, games)
    dre = kit.phone_of(season.league.roster.get(name="Dre"))
    game = play_on(dre, "Dre", "Momma", "Dad", "Zed")
    address = names_screen([game], season)
    dre.post(address, answers(dre.get(address), Momma="is mom"))
    assert fresh(game).league is None
    assert not season.league.roster.filter(name="Zed").exists()
    assert "1 game to approve" in kit.words(mom.get(season.get_absolute_url()))
    assert "1 game to approve" not in kit.words(dre.get(season.get_absolute_url()))
    offers = season_url("season_offers", season)
    assert "Momma counts as Mom. Zed is new." in kit.words(mom.get(offers))

    answer = {"offers": season.offers.get().pk} | ({} if approved else {"decline": ""})
    mom.post(offers, answer)
    assert not season.offers.exists()
    assert records(season)["Dre"] == (int(approved), 2, 0)
    assert records(season)["Mom"] == (2, int(approved), 0)
    assert dre.get(game.get_absolute_url()).context["actor"].keeps


def test_an_offer_shows_who_a_name_counts_as_after_a_merge(mom, games):
    season = keep_standings(mom, games)
    dre = kit.phone_of(season.league.roster.get(name="Dre"))
    dre.post(names_screen([play_on(dre, "Dre", "Mom", "Nana", "Tasha")], season))
    merge_players(*(season.league.roster.get(name=name) for name in ("Nana", "Dad")))
    assert "Nana counts as Dad." in kit.words(mom.get(season_url("season_offers", season)))


def test_anonymity_lists_each_spelling_once_and_the_phone_stops_offering_the_name(mom, games):
    games += [play_on(mom, "Mom", "Dad", "Tash", "Dre") for _ in range(2)]
    said = answers(mom.get(names_screen(games)), Tasha="is tash")
    league = keep_standings(mom, games, **said).league
    tash = league.roster.get(name="Tash")
    assert Anonymising(league, tash).merged_names == ["Tasha"]
    anonymise(league, tash)
    assert sorted(mom.get("/").context["regulars"].names) == ["Dad", "Dre", "Mom", "Nana"]


def test_an_offer_that_would_bring_an_anonymous_name_back_is_turned_down(mom, games):
    season = keep_standings(mom, games)
    dre = kit.phone_of(season.league.roster.get(name="Dre"))
    with_nana, without = (play_on(dre, "Dre", "Mom", name, "Tasha") for name in ("nana", "Dad"))
    dre.post(names_screen([with_nana, without], season))
    anonymise(season.league, season.league.roster.get(name="Nana"))
    assert [offer.game for offer in season.offers.all()] == [without]


def test_a_line_is_not_left_behind_without_a_word(mom, games):
    table = open_table(games[1])
    assert "waiting in line" not in mom.get(reverse("keep_standings")).text
    join_line(table, ["Zed"])
    assert "waiting in line" in mom.get(reverse("keep_standings")).text


def test_stats_offer_no_choice_between_all_time_and_all_time(mom, games):
    league = keep_standings(mom, games).league
    page = mom.get(reverse("player", args=[league.key, league.roster.first().pk]))
    assert page.status_code == 200
    assert 'aria-label="Season"' not in page.text


def test_no_other_kind_of_season_takes_quick_games():
    season = kit.make_season(kit.make_league())
    olga = kit.organiser_of(season.league)
    game = play_on(olga, *kit.NAMES)
    refused = olga.post(names_screen([game], season))
    assert "only in a season for any four" in kit.words(refused)
    assert fresh(game).league is None
