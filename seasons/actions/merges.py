"""Merging two names on the roster that are one person."""

from collections import defaultdict
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, ManyToOneRel, Q

from players.live import touch_league
from players.models import Claim, Link, Organiser, Player
from scoring.models import DisputeNotice, Game, Keeper, Notice, Seat
from seasons.actions.consequences import advance_all
from seasons.actions.lasting_teams import drop_empty_teams, join_teams, match_again
from seasons.actions.teams import relabel_games
from seasons.models import Entrant, Fixture, Playoff, Season, SeasonGame
from seasons.queries.fixtures import involving


@transaction.atomic
def merge_players(duplicate: Player, kept: Player) -> None:
    """The kept player takes every seat, team and phone. Revisions stay as they were written."""
    touch_league(kept.league_id or 0)
    duplicate.refresh_from_db()
    kept.refresh_from_db()
    if duplicate.merged_into_id == kept.pk:
        return
    _check_mergeable(duplicate, kept)
    Game.objects.filter(seats__player=duplicate).update(version=F("version") + 1)
    for model in (Seat, Keeper, Notice, DisputeNotice, Claim, Link, Organiser):
        model.objects.filter(player=duplicate).update(player=kept)
    Player.objects.filter(Q(pk=duplicate.pk) | Q(merged_into=duplicate)).update(merged_into=kept)
    Player.objects.filter(pk=kept.pk).update(retired=kept.retired and duplicate.retired)
    changed = _entrants_of(duplicate)
    for seat in ("first", "second"):
        Entrant.objects.filter(**{seat: duplicate}).update(**{seat: kept})

    rows = defaultdict(list)
    for entrant in _entrants_of(kept):
        rows[entrant.season_id, frozenset(entrant.players)].append(entrant)
    for same in rows.values():
        # Keep an entrant that has not withdrawn, and then prefer one with a team name.
        entrant, *twins = sorted(same, key=lambda e: (bool(e.withdrawn_at), not e.team_name, e.pk))
        for twin in twins:
            _merge_entrants(twin, entrant)
        relabel_games(entrant)
    for entrant in _entrants_of(kept):
        if entrant in changed:
            match_again(entrant)
    drop_empty_teams(kept.league_id or 0)
    advance_all(Season.objects.filter(league=kept.league_id))


def _check_mergeable(duplicate: Player, kept: Player) -> None:
    if duplicate == kept or duplicate.league_id != kept.league_id:
        raise ValidationError("Pick two different players of this league.")
    if duplicate.merged_into_id or kept.merged_into_id:
        raise ValidationError("One of them has just been merged. Pick again.")
    if game := Game.objects.filter(seats__player=duplicate).filter(seats__player=kept).first():
        raise ValidationError(
            f"{duplicate} and {kept} both sat in {game}, so they are two people. "
            "If that game’s seats are wrong, fix them first."
        )
    theirs, ours = _entrants_of(duplicate), _entrants_of(kept)
    if team := next((entrant for entrant in theirs if entrant in ours), None):
        raise ValidationError(
            f"{duplicate} and {kept} are partners in {team.season}. Change that team first."
        )
    for model in (SeasonGame, Fixture):
        if met := model.objects.filter(involving(theirs), involving(ours)).first():
            raise ValidationError(
                f"{duplicate} and {kept} share a table in {met.season}: {met.title}. "
                "Withdraw the duplicate, or remove that match, first."
            )


def _entrants_of(player: Player) -> list[Entrant]:
    entrants = Entrant.objects.filter(Q(first=player) | Q(second=player))
    return list(entrants.select_related("first", "second"))


def _merge_entrants(twin: Entrant, entrant: Entrant) -> None:
    if Playoff.objects.filter(seeds__entrant=twin).filter(seeds__entrant=entrant).exists():
        raise ValidationError(
            f"{entrant} would have two seeds in {entrant.season}. Change its seeds first."
        )
    for relation in Entrant._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            name, rows = relation.field.name, relation.field.model._default_manager
            rows.filter(**{name: twin}).update(**{name: entrant})
    twin.delete()
    if twin.team_id and entrant.team_id:
        with suppress(ValidationError):  # they stay two teams if both were in another season
            for other in Entrant.objects.filter(team=twin.team_id)[:1]:
                join_teams(entrant, other)
