"""Older pads and scorekeeper links did not record the organizer's post that gave them."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, OuterRef, Subquery


def find_posts(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(app: str, model: str) -> Any:
        return apps.get_model(app, model).objects.using(schema_editor.connection.alias)

    keepers, revisions = rows("scoring", "Keeper"), rows("scoring", "Revision").order_by("-number")
    seated = rows("scoring", "Seat").filter(game=OuterRef("game"), player=OuterRef("player"))
    taken = revisions.filter(game=OuterRef("game"), phone=OuterRef("phone"))
    taken = taken.filter(kind__in=["start", "keeper"]).exclude(organiser=None)
    keepers.filter(~Exists(seated), Exists(taken), link=None).update(
        organiser=Subquery(taken.values("organiser")[:1]), player=None
    )

    links = rows("players", "Link").filter(kind="scorekeeper", replaced_at=None)
    for link in links.exclude(league=None):
        made = revisions.filter(game__keeper_link=link, data__did__in=["link", "relink"])
        # A nameless phone that replaced the link did so for whoever had let it in.
        made = made.exclude(organiser=None, player=None).first()
        by_post = keepers.exclude(organiser=None).select_related("organiser")
        if made and (keeper := by_post.filter(game=made.game_id, phone=made.phone_id).last()):
            link.user_id, link.replaced_at = keeper.organiser.user_id, keeper.organiser.removed_at
            link.save(update_fields=["user", "replaced_at"])


class Migration(migrations.Migration):
    dependencies = [("scoring", "0008_keeper_organiser")]

    operations = [migrations.RunPython(find_posts, migrations.RunPython.noop)]
