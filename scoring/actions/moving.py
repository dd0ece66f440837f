"""Moving a quick game into a league, whole, and back out when that league is deleted."""

from collections.abc import Mapping
from itertools import pairwise

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone

from players.access import Actor
from players.actions.links import retire_links
from players.models import League, Player, Role
from players.roster import name_key
from scoring.actions.games import locked, reload, revise
from scoring.changes import Change, Kind
from scoring.models import Acceptance, Dispute, Game, Move, Revision
from scoring.queries.keeping import grounds_for_pad

SignedRow = Revision | Dispute | Move


def move_into_league(
    game: Game, league: League, roster: Mapping[str, Player], *, dispute_days: int, by: Actor
) -> None:
    """Call it with the league and the game locked. Every earlier pad lapses, and `by` gets one.

    `roster` gives a player for the `name_key` of each of the four names. The game's own players
    become merged duplicates of those, because its revisions name them by id.
    """
    seated = [roster[name_key(name)] for name in game.names]
    if len(set(seated)) < len(seated):
        raise ValidationError(f"Two names in {game} would be one player. Leave that game out.")
    kept_for = _kept_by_id(game, seated)
    by_name = {name_key(player.name): player for player in league.roster} | dict(roster)
    for player in _people_in(_signed_rows(game)):
        kept = kept_for.get(player.pk) or by_name.get(name_key(player.name))
        Player.objects.filter(pk=player.pk).update(
            league=league, merged_into=kept, retired=not kept
        )
    for number, player in enumerate(seated):
        game.seats.filter(number=number).update(player=player)
    game.disputes.update(league=league)
    _end_pads(game)
    Game.objects.filter(pk=game.pk).update(
        league=league, brought_at=timezone.now(), dispute_days=dispute_days, table=None
    )
    reload(game)
    if by.phone_id:
        game.keepers.create(phone_id=by.phone_id, **grounds_for_pad(game, by))
    revise(game, Change(Kind.KEEPER, data={"did": "bring"}), by=by)


def make_quick_again(game: Game) -> None:
    """Takes a game that was brought in out of its league, and returns the pad to its starter.

    The league's people are about to be deleted, so each is replaced by a player of no league.
    """
    with locked(game):
        rows = _signed_rows(game)
        new = {one.pk: Player.objects.create(name=one.name).pk for one in _people_in(rows)}
        posts = {row.organiser for row in rows if row.organiser}
        authors = {post.pk: Player.objects.create(name=post.name).pk for post in posts}
        for row in rows:
            if row.organiser_id and (row.role == Role.ORGANISER or not row.player_id):
                row.player_id = authors[row.organiser_id]  # so the history still names them
            elif row.player_id:
                row.player_id = new[row.player_id]
            row.organiser = None
            if not isinstance(row, Move) and "seats" in row.data:
                row.data["seats"] = [new[seat] for seat in row.data["seats"]]
            row.save()
        seats = [new[seat] for seat in game.snapshot["seats"]]
        for number, player_id in enumerate(seats):
            game.seats.filter(number=number).update(player=player_id)

        Acceptance.objects.filter(revision__game=game).delete()
        game.disputes.update(league=None)
        _end_pads(game)
        for starter in game.keepers.order_by("pk")[:1]:
            game.keepers.create(phone_id=starter.phone_id)
        Game.objects.filter(pk=game.pk).update(
            league=None, brought_at=None, snapshot=game.snapshot | {"seats": seats}
        )
    reload(game)


def _kept_by_id(game: Game, seated: list[Player]) -> dict[int, Player]:
    """The roster player for each of the game's four, and for each spelling that was corrected."""
    kept = dict(zip(game.card.seats, seated, strict=True))
    seatings = game.revisions.filter(kind__in=[Kind.START, Kind.SEATS]).reverse()
    for later, earlier in pairwise(seatings):
        if later.data.get("renamed"):
            same_seats = zip(earlier.data["seats"], later.data["seats"], strict=True)
            kept |= {old: kept[new] for old, new in same_seats if new in kept}
    return kept


def _signed_rows(game: Game) -> list[SignedRow]:
    moves = Move.objects.filter(dispute__game=game)
    return [*game.revisions.all(), *game.disputes.all(), *moves]


def _people_in(rows: list[SignedRow]) -> QuerySet[Player]:
    """Everyone who signed one of these rows, or is seated by one."""
    ids = {row.player_id for row in rows if row.player_id}
    for row in rows:
        if not isinstance(row, Move):
            ids.update(row.data.get("seats", ()))
    return Player.objects.filter(pk__in=ids)


def _end_pads(game: Game) -> None:
    game.keepers.current().update(ended_at=timezone.now())
    if game.keeper_link_id:
        retire_links(pk=game.keeper_link_id)
        Game.objects.filter(pk=game.pk).update(keeper_link=None)
