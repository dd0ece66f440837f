"""A new model or field fails here until the league file and the backup can carry it."""

import json
import re
from dataclasses import replace

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import models

from common.keys import new_key
from players.models import User
from tests.transfer.test_league_file import FORMAT_1
from transfer.actions.leagues import import_league
from transfer.backups.tables import APPS_LEFT_OUT, models_in
from transfer.league_file import staging
from transfer.league_file.parts import FORMAT, MODELS_LEFT_OUT, PART_OF, PARTS, forward_references

EXPORTABLE = (
    *(models.BooleanField, models.IntegerField, models.CharField, models.TextField),
    *(models.DateField, models.TimeField, models.JSONField, models.ForeignKey),
)
each_part = pytest.mark.parametrize("part", PARTS, ids=lambda part: part.name)


def test_every_model_has_a_part_or_is_named_as_left_out():
    assert set(models_in(apps)) == PART_OF.keys() | MODELS_LEFT_OUT


@each_part
def test_every_field_is_a_key_or_is_named_as_left_out(part):
    fields = {field.name for field in part.model._meta.concrete_fields} - {"id"}
    assert sorted([*part.keys.split(), *part.left_out.split()]) == sorted(fields)


def test_every_exported_field_is_in_the_docs(settings):
    docs = (settings.BASE_DIR / "docs" / "export.md").read_text("utf-8")
    signed = {"role", "player", "organiser", "created_at"}
    for part in PARTS:
        (line,) = re.findall(rf"^\| `{part.name}` \|(.*)", docs, re.MULTILINE)
        listed = set(re.findall(r"`(\w+)`", line)) | (signed if "signed" in line else set())
        assert listed == {field.name for field in part.fields}


@each_part
def test_every_key_can_be_read_back(part):
    assert part.since <= FORMAT, "Raise FORMAT."
    assert all(field.null for field in forward_references(part)), "Move this part further down."
    for field in part.fields:
        assert isinstance(field, EXPORTABLE), field
        assert not field.is_relation or field.related_model in PART_OF, field
        if field.null or field.blank:
            empty = field.get_default() in (None, "", [], {})
            assert empty, f"An empty {field} is not written, and would come back as its default."


def test_a_file_may_lack_only_the_parts_that_are_newer_than_it(db, monkeypatch):
    user, file = User.objects.create(username="nina"), json.loads(FORMAT_1.read_bytes())
    assert file.pop("byes") == []
    content = json.dumps(file).encode()
    with pytest.raises(ValidationError, match="no list of “byes”"):
        import_league(content, user, request_key=new_key())

    parts = [replace(part, since=2) if part.name == "byes" else part for part in PARTS]
    monkeypatch.setattr(staging, "PARTS", parts)
    assert import_league(content, user, request_key=new_key()).games.count() == 7


def test_a_backup_holds_every_table_of_ours():
    every = apps.get_models(include_auto_created=True)
    ours = {
        one for one in every if one._meta.app_label not in APPS_LEFT_OUT and not one._meta.proxy
    }
    assert ours - set(models_in(apps)) == {User.groups.through, User.user_permissions.through}


def test_a_backup_can_restore_every_field():
    for model in models_in(apps):
        for field in model._meta.concrete_fields:
            assert isinstance(field, (*EXPORTABLE, models.BinaryField, models.FloatField)), field
            stamped = getattr(field, "auto_now", False) or getattr(field, "auto_now_add", False)
            assert not stamped, f"A restore would overwrite {field}. Use default=timezone.now."
