"""Gives each league the calendar secret that its pages used to make on first view."""

from typing import Any

from django.db import migrations


def make_secrets(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    leagues = apps.get_model("players", "League").objects.using(database)
    Calendar = apps.get_model("seasons", "Calendar")
    missing = leagues.filter(calendar=None).order_by("pk").values_list("pk", flat=True)
    Calendar.objects.using(database).bulk_create(Calendar(league_id=pk) for pk in missing)


class Migration(migrations.Migration):
    dependencies = [("seasons", "0002_fold_merged_entrants")]
    operations = [migrations.RunPython(make_secrets, migrations.RunPython.noop)]
