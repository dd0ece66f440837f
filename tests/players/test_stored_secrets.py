"""What a failed try leaves in the database, and the upgrade that clears what it used to leave."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import F
from django.test import Client
from django.urls import reverse

from players.actions.accounts import is_recovery_code, new_recovery_code
from players.models import User
from tests.kit import PASSWORD, words

pytestmark = pytest.mark.django_db
NEW = "deuce of diamonds"


@pytest.fixture
def olga():
    return User.objects.create_user("Olga", password=PASSWORD)


def post(route, client=None, **data):
    return (client or Client()).post(reverse(route), data)


def migrate():
    name = "0005_void_stored_recovery_codes"
    apps = MigrationLoader(connection).project_state(("players", name)).apps
    module = import_module(f"players.migrations.{name}")
    module.void_codes_and_delete_attempts(apps, SimpleNamespace(connection=connection))


def test_no_failed_try_stores_a_secret(client, olga):
    code = new_recovery_code(olga)
    post("recover", username="Ogla", code=code, password=NEW)
    post("sign_in", username="Ogla", password=PASSWORD)
    client.force_login(olga, "django.contrib.auth.backends.ModelBackend")
    post("account", client, current=f"{PASSWORD}!", password=NEW)
    post("account", client, new_code="", **{"code-current": f"{PASSWORD}?"})
    assert sum(AccessAttempt.objects.values_list("failures_since_start", flat=True)) == 4
    stored = str(list(AccessAttempt.objects.values()))
    assert [secret for secret in (code, PASSWORD, NEW) if secret in stored] == []


@pytest.mark.parametrize("route", ["sign_in", "recover"])
def test_a_password_typed_as_the_username_is_not_stored(route, caplog):
    post(route, username=PASSWORD, password=NEW, code="aaaa")
    assert PASSWORD not in str(AccessAttempt.objects.values().get()) + caplog.text


def test_an_upgrade_voids_a_stored_code_and_its_owner_gets_a_new_one(client, olga):
    otis = User.objects.create_user("Otis", password=PASSWORD)
    stored, safe = new_recovery_code(olga), new_recovery_code(otis)
    tries = f"code={'a' * 20}\npassword=***\n---------\ncode={stored.upper()}\npassword=***"
    AccessAttempt.objects.create(
        username="recovering Otis", post_data=tries, failures_since_start=2
    )
    migrate()
    assert not AccessAttempt.objects.exists()
    assert post("recover", username="Olga", code=stored, password=NEW).status_code == 422
    assert is_recovery_code(User.objects.get(pk=otis.pk), safe)
    assert post("sign_in", username="Otis", password=PASSWORD).url == reverse("account")

    page = client.get(post("sign_in", client, username="Olga", password=PASSWORD).url)
    assert "Your old recovery code no longer works" in words(page)
    assert is_recovery_code(User.objects.get(pk=olga.pk), page.context["code"])
    assert post("sign_in", username="Olga", password=PASSWORD).url == reverse("account")


@pytest.mark.parametrize("route", ["sign_in", "recover"])
def test_a_try_during_a_lockout_does_not_prolong_it(olga, route):
    right = {"username": "Olga", "password": PASSWORD, "code": new_recovery_code(olga)}
    wrong = right | {"password": NEW, "code": "aaaa"}

    def wait(minutes):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))

    for _ in range(5):
        post(route, **wrong)
    wait(10)
    assert [post(route, **data).status_code for data in (wrong, right)] == [429, 429]
    wait(6)
    assert post(route, **right).status_code == 302


def test_a_username_matches_in_any_case_beyond_ascii(client):
    emile = User.objects.create_user("Émile", password=PASSWORD)
    assert post("sign_up", username="émile", password=NEW).status_code == 422
    post("sign_in", client, username="émile", password=PASSWORD)
    assert get_user(client) == emile


def test_accounts_that_already_differ_only_in_case_each_sign_in(client):
    User.objects.create_user("Émile", password=PASSWORD)
    second = User.objects.create_user("émile", password=NEW)
    post("sign_in", client, username="émile", password=NEW)
    assert get_user(client) == second
