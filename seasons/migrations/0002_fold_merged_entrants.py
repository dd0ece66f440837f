"""Finishes merges that raced with another write, and so left rows that name the duplicate.

The usual result was a second row in the standings for one pair. This repeats what
`merge_players` does, and imports none of it, so that later changes there cannot affect it.
"""

from collections.abc import Callable
from typing import Any

from django.db import migrations
from django.db.models import F, Q

Rows = Callable[[str], Any]  # from a model's label to all its rows

NAME_A_PLAYER = (
    *("scoring.Seat", "scoring.Keeper", "scoring.Notice"),
    *("players.Claim", "players.Link", "players.Organiser"),
)


def finish_merges(apps: Any, schema_editor: Any) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label).objects.using(schema_editor.connection.alias)

    for duplicate in rows("players.Player").exclude(merged_into=None):
        kept = duplicate.merged_into_id
        games = rows("scoring.Game").filter(seats__player=duplicate)
        if games.filter(seats__player=kept).exists():
            continue  # both sat in one game, and only a person can say which seat is wrong
        games.update(version=F("version") + 1)
        for label in NAME_A_PLAYER:
            rows(label).filter(player=duplicate).update(player=kept)
        for entrant in rows("seasons.Entrant").filter(Q(first=duplicate) | Q(second=duplicate)):
            _move_entrant(rows, entrant, duplicate.pk, kept)
        rows("players.League").filter(pk=duplicate.league_id).update(version=F("version") + 1)


def _move_entrant(rows: Rows, entrant: Any, duplicate: int, kept: int) -> None:
    first, second = (kept if pk == duplicate else pk for pk in (entrant.first_id, entrant.second_id))
    entrants = rows("seasons.Entrant").filter(season=entrant.season_id)
    entrants.filter(pk=entrant.pk).update(first=first, second=None if first == second else second)
    same = entrants.filter(Q(first=first, second=second) | Q(first=second, second=first))
    # One that is still playing stays, and of those one that has a name.
    ranked = sorted(same, key=lambda one: (bool(one.withdrawn_at), not one.team_name, one.pk))
    for twin in ranked[1:]:
        if not _must_stay_apart(rows, twin, ranked[0]):
            _fold(rows, twin, ranked[0])


def _must_stay_apart(rows: Rows, twin: Any, entrant: Any) -> bool:
    """As one row they would meet themselves, or hold two seeds."""
    both = [
        Q(home=one) | Q(away=one) | Q(home_partner=one) | Q(away_partner=one)
        for one in (twin, entrant)
    ]
    return bool(
        rows("seasons.Fixture").filter(*both).exists()
        or rows("seasons.SeasonGame").filter(*both).exists()
        or rows("seasons.Seed").filter(entrant__in=[twin, entrant]).count() > 1
    )


def _fold(rows: Rows, twin: Any, entrant: Any) -> None:
    for relation in twin._meta.get_fields(include_hidden=True):
        if relation.one_to_many:
            name = relation.field.name
            referring = rows(relation.related_model._meta.label).filter(**{name: twin.pk})
            referring.update(**{name: entrant.pk})
    twin.delete()
    for label, side in (("team_0", "home"), ("team_1", "away")):
        games = rows("scoring.Game").filter(
            **{f"in_season__{side}": entrant, "in_season__home_partner": None}
        )
        games.exclude(seats=None).update(version=F("version") + 1, **{label: entrant.team_name})


class Migration(migrations.Migration):
    # An import's remembered spellings refer to entrants too.
    dependencies = [("seasons", "0001_initial"), ("transfer", "0001_initial")]

    operations = [migrations.RunPython(finish_merges, migrations.RunPython.noop)]
