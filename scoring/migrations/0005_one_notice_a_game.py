"""Keeps each player's latest notice of a game, and turns unread answers into notices."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def fold_notices(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    notices, dispute_notices, disputes = (
        apps.get_model("scoring", name).objects.using(schema_editor.connection.alias)
        for name in ("Notice", "DisputeNotice", "Dispute")
    )
    seen = set()
    latest_first = notices.order_by("-revision__number", "-pk")
    for pk, game, player in list(latest_first.values_list("pk", "revision__game", "player")):
        if (game, player) in seen:
            notices.filter(pk=pk).delete()
        seen.add((game, player))

    for dispute in disputes.filter(unread=True):
        answer = dispute.moves.exclude(act="comment").order_by("pk").last()
        if answer and dispute.player:
            author = dispute.player.merged_into_id or dispute.player_id
            dispute_notices.create(move=answer, player_id=author)


class Migration(migrations.Migration):
    dependencies = [("scoring", "0004_acceptances")]
    operations = [migrations.RunPython(fold_notices, migrations.RunPython.noop)]
