import json
from pathlib import Path

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from common.keys import new_key
from players.models import Claim, League, Link, User
from scoring.actions.disputes import make_move
from scoring.models import Dispute, Game, Move
from seasons.models import Calendar, Fixture
from tests import kit
from tests.kit import words
from tests.transfer.sheets import import_sheet
from tests.transfer.winter import Winter, download, league_file, pages_of, run
from transfer.actions.leagues import import_league

# The made-up league of `Winter`, as the first release wrote it. Never write it again.
FORMAT_1 = Path(__file__).parent / "samples" / "league-format-1.json"


@pytest.fixture
def user(db):
    return User.objects.create(username="nina")


def imported(content, user):
    return import_league(content, user, request_key=new_key())


def test_a_league_comes_back_with_the_same_pages_and_the_same_file(user):
    kit.quick_game()  # so that no id in the file is one of the database's
    winter = Winter()
    content = download(winter.olga, "export_league", winter.league.key)
    copy = imported(content, user)

    pages = pages_of(winter.league, Client())
    assert {"season", "game", "game_history", "dispute", "season_playoffs"} <= dict(pages).keys()
    for (name, page), (_, again) in zip(pages, pages_of(copy, Client()), strict=True):
        assert again == page or name in ("league_players", "dispute"), name  # who has a phone
    assert "15 games: every stored result matches" in run("verify")
    copy.organisers.filter(user=user).delete()
    assert league_file(copy).split(b"\n")[2:] == content.split(b"\n")[2:]


def test_the_file_holds_nothing_that_opens_the_original(db):
    winter = Winter()
    elsewhere = kit.make_league(names=[])
    import_sheet(elsewhere, download(winter.olga, "export_table", winter.league.key, "results"))
    text = (league_file(winter.league) + league_file(elsewhere)).decode()
    secrets = {League: "key", Game: "key", Fixture: "key", Link: "secret", Calendar: "secret"}
    for model, field in (secrets | {User: "password", Claim: "phone"}).items():
        values = model.objects.values_list(field, flat=True)
        assert values
        assert not [value for value in values if value in text]


def test_an_organiser_uploads_it_once_however_often_they_tap_and_can_rule_in_it(db):
    nina = kit.organiser_of(kit.make_league("Her first"), "Nina")
    url, request_key = reverse("league_file_import"), new_key()
    assert all(url in nina.get(reverse(name)).text for name in ("account", "league_new"))
    for _ in range(2):
        file = SimpleUploadedFile("league.json", FORMAT_1.read_bytes())
        page = nina.post(url, {"request_key": request_key, "file": file}, follow=True)
    league = League.objects.get(name="Friday Night Spades")
    assert "Friday Night Spades is here" in words(page)

    dispute = Dispute.objects.get(closed_at=None)
    ruler = nina.actor.but(organiser_id=league.organisers.get(user=nina.user).pk)
    make_move(dispute, Move.Act.UPHOLD, by=ruler, note="It was Gus.")
    assert Game.objects.get(pk=dispute.game_id).names == ["Ann", "Bea", "Eve", "Gus"]


def test_a_refusal_shows_on_the_form(db):
    nina = kit.organiser_of(kit.make_league(), "Nina")
    sent = {"request_key": new_key(), "file": SimpleUploadedFile("week.csv", b"Home,Away")}
    page = nina.post(reverse("league_file_import"), sent)
    assert page.status_code == 422
    assert "This is not a league file" in words(page)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_editor_may_lay_it_out_again(user, encoding):
    text = json.dumps(json.loads(FORMAT_1.read_bytes()), indent=4, sort_keys=True)
    content = text.replace("\n", "\r\n").replace(": 150,", ": 150.0,").replace("+00:00", "Z")
    assert (
        imported(content.encode(encoding), user).games.filter(points_0=160, points_1=161).exists()
    )


def refusal(content, user):
    with pytest.raises(ValidationError) as refused:
        imported(content, user)
    assert not League.objects.exists()
    return refused.value.message


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda good: good[:5000], "is cut short"),
        (lambda good: good[:-2] + b",}", "is not JSON at line"),
        (lambda good: good.replace(b'"Ann"', b"Ann"), "is not JSON at line 6"),
        (lambda good: good.decode().encode("cp1252", "replace"), "not as UTF-8"),
        (lambda good: good.replace(b'league": 1', b'league": 99'), "A newer version"),
        (
            lambda good: good.replace(b"We took six", b"We took ten"),
            "changed after it was exported",
        ),
        (lambda good: good.replace(b'"seeds"', b'"seed"'), "no list of “seeds”"),
        (lambda good: b"\x1f\x8b\x08", "a server's backup"),
        (lambda good: b'{"format": 1, "hands": []}', "not a league file"),
        (lambda good: b"[" * 100_000, "too deeply nested"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(user, spoil, said):
    assert said in refusal(spoil(FORMAT_1.read_bytes()), user)


@pytest.mark.parametrize(
    ("part", "change", "said"),
    [
        ("league", {"key": "mine"}, '"key" is not one of its keys'),
        ("league", {"time_zone": "../etc"}, "time zone is unknown"),
        ("organisers", {"user": 1}, '"user" is not one of its keys'),
        ("players", {"name": "x" * 41}, "“players”, id 1: “name” must be 1 to 40 characters"),
        ("players", {"name": "a\0b"}, "ordinary text"),
        ("players", {"name": None}, "“name” is missing"),
        ("players", {"id": 2}, "Two of “players” have the id 2"),
        ("players", {"merged_into": 1}, "merged too"),
        ("entrants", {"first": 99}, "“first” is 99, not an id in “players”"),
        ("seasons", {"dates_off": ["Christmas"]}, "“dates_off” must list"),
        ("seasons", {"ranking": ["luck"]}, "“ranking” must list"),
        ("seasons", {"options": {"target": 0}}, "target"),
        ("seasons", {"format": "rotating"}, "each side needs two entrants"),
        ("seasons", {"weeks_apart": 0}, "“weeks_apart” cannot be 0"),
        ("fixtures", {"starts_at": "9999-12-31T23:00:00+00:00"}, "as the export wrote it"),
        ("fixtures", {"home": 2, "away": 2}, "sides must be different"),
        ("fixtures", {"playoff_round": 1, "playoff_slot": 5}, "does not exist"),
        ("seeds", {"number": 2}, "needs seeds 1 to 2"),
        ("games", {"points_0": 999}, '"points_0" is not one of its keys'),
        ("revisions", {"number": 99}, "first revision must start it"),
        (
            "revisions",
            {"data": {"rules": {}, "dealer": 0, "seats": [1, 2, 3, 99]}},
            "unknown player",
        ),
        ("revisions", {"data": {"rules": {}, "dealer": 7, "seats": []}}, "“dealer” cannot be 7"),
        ("revisions", {"data": {"rules": {"board": 9}, "dealer": 0, "seats": []}}, "is refused"),
        ("disputes", {"hand": "another"}, "a hand that its game never had"),
        ("disputes", {"state": "open"}, "disagree"),
        ("moves", {"dispute": 2, "revision": 1}, "of another game"),
    ],
)
def test_an_edited_row_is_named_with_its_fault(user, part, change, said):
    file = json.loads(FORMAT_1.read_bytes())
    file[part][0] |= change
    assert said in refusal(json.dumps(file).encode(), user)
