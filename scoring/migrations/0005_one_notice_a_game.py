"""Keeps each player's latest notice of a game, and turns unread answers into notices."""

from django.db import migrations


def fold_notices(apps, schema_editor):
    Notice = apps.get_model("scoring", "Notice")
    seen = set()
    latest_first = Notice.objects.order_by("-revision__number", "-pk")
    for pk, game, player in list(latest_first.values_list("pk", "revision__game", "player")):
        if (game, player) in seen:
            Notice.objects.filter(pk=pk).delete()
        seen.add((game, player))

    DisputeNotice = apps.get_model("scoring", "DisputeNotice")
    for dispute in apps.get_model("scoring", "Dispute").objects.filter(unread=True):
        answer = dispute.moves.exclude(act="comment").order_by("pk").last()
        if answer and dispute.player:
            author = dispute.player.merged_into_id or dispute.player_id
            DisputeNotice.objects.create(move=answer, player_id=author)


class Migration(migrations.Migration):
    dependencies = [("scoring", "0004_acceptances")]
    operations = [migrations.RunPython(fold_notices, migrations.RunPython.noop)]
