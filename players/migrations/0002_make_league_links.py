"""Gives each league the join link and organizer link that its pages used to make on first view."""

from typing import Any

from django.db import migrations


def make_links(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    leagues = apps.get_model("players", "League").objects.using(database)
    Link = apps.get_model("players", "Link")
    links = Link.objects.using(database)
    for kind in ("join", "organiser"):
        has_one = set(links.filter(kind=kind, replaced_at=None).values_list("league", flat=True))
        links.bulk_create(
            Link(league_id=pk, kind=kind)
            for pk in leagues.order_by("pk").values_list("pk", flat=True)
            if pk not in has_one
        )


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial")]
    operations = [migrations.RunPython(make_links, migrations.RunPython.noop)]
