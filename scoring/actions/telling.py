"""The one rule for who is told of a change. It looks at what changed, never at how."""

from collections.abc import Sequence

from players.live import touch_league
from scoring.card import Card
from scoring.changes import Kind
from scoring.fairness import name_claimed_before_game
from scoring.models import Dispute, DisputeNotice, Game, Move, Notice, Revision, Seat
from scoring.queries.timeline import timeline, undone_for
from scoring.unusual import rare_facts


def tell_of_revision(revision: Revision, before: Card, unseated: Sequence[int] = ()) -> bool:
    """Leaves notices of a league game's new revision. `unseated` are the ids that it took out.

    Returns whether it was news, in which case the caller raises the league's version.
    """
    game = revision.game
    if not game.league_id:
        return False
    if _changes_result(game, before):
        tell_of_results([revision], [(game.pk, player) for player in unseated])
    elif _is_news_in_play(revision, before):
        _tell_in_play(revision, unseated)
    else:
        return False
    return True


def tell_of_results(
    revisions: Sequence[Revision], unseated: Sequence[tuple[int, int]] = ()
) -> None:
    """Tells everyone but the author, in place of older notices. Takes one revision a game.

    `unseated` holds a game's id and a player's id for each seat that was given up.
    """
    of_game = {revision.game_id: revision for revision in revisions}
    earlier = Notice.objects.filter(revision__game__in=of_game)
    # Whoever lost their seat and has not seen that yet keeps a notice.
    told = set(earlier.values_list("revision__game", "player"))
    told |= set(Seat.objects.filter(game__in=of_game).values_list("game", "player"))
    told |= set(unseated)
    earlier.delete()
    Notice.objects.bulk_create(
        Notice(revision=of_game[game], player_id=player)
        for game, player in sorted(told)
        if player != of_game[game].player_id
    )


def tell_of_move(move: Move) -> None:
    """Tells the four, and each organizer who has commented, but not whoever made the move."""
    dispute = move.dispute
    if not dispute.league_id:
        return
    players = {player.pk for player in dispute.game.players} | {dispute.raised_by}
    players -= {move.player_id, None}
    comments = dispute.moves.filter(act=Move.Act.COMMENT).order_by()
    organizers = set(comments.values_list("organiser", flat=True)) - {move.organiser_id, None}
    DisputeNotice.objects.filter(move__dispute=dispute).delete()
    DisputeNotice.objects.bulk_create(
        [DisputeNotice(move=move, player_id=player) for player in players]
        + [DisputeNotice(move=move, organiser_id=organizer) for organizer in organizers]
    )
    dispute.unread = dispute.raised_by in players
    Dispute.objects.filter(pk=dispute.pk).update(unread=dispute.unread)
    touch_league(dispute.league_id)


def _changes_result(game: Game, before: Card) -> bool:
    """Whether the game ended, was abandoned or resumed, or changed in any way after its end."""
    card = game.card
    if card.status != before.status:
        return True
    return game.ended_at is not None and (
        _facts(card) != _facts(before) or card.result != before.result
    )


def _is_news_in_play(revision: Revision, before: Card) -> bool:
    """Whether anything happened but plain bidding and scoring."""
    card = revision.game.card
    if revision.kind not in (Kind.BID, Kind.SCORE):
        return revision.kind != Kind.START and _facts(card) != _facts(before)
    if revision.kind == Kind.BID:
        return rare_facts(card.in_play) != rare_facts(before.in_play)
    scored = card.standing[-1]
    return bool(rare_facts(scored) or rare_facts(before.in_play) or undone_for(card, scored))


def _tell_in_play(revision: Revision, unseated: Sequence[int]) -> None:
    """Tells the author's opponents, or everyone else unless the author is known to be seated."""
    game = revision.game
    side = game.side_of(revision.player_id)
    known = side is not None and name_claimed_before_game(game, revision.player_id)
    players = game.players[1 - side :: 2] if known and side is not None else game.players
    told = {*(player.pk for player in players), *unseated} - {revision.player_id}
    earlier = Notice.objects.filter(revision__game=game, player__in=told)
    since = dict(earlier.values_list("player", "since"))
    earlier.delete()
    if any(since.values()) and not game.ended_at:
        cards = [moment.before for moment in timeline(game)]
        now = _facts(game.card)
        told -= {player for player, seen in since.items() if seen and _facts(cards[seen]) == now}
    Notice.objects.bulk_create(
        Notice(revision=revision, player_id=player, since=since.get(player, revision.number - 1))
        for player in told
    )


def _facts(card: Card) -> object:
    """Everything that a player could object to. Equal facts mean that a change was reversed."""
    hands = [(entry.hand, entry.late_bid) for entry in card.standing]
    return hands, rare_facts(card.in_play), card.rules, card.seats, card.declared
