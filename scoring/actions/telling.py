"""The one rule for who is told of a change. It looks at what changed, never at how."""

from collections.abc import Sequence

from django.utils import timezone

from players.live import touch_league
from scoring.card import Card
from scoring.changes import Kind
from scoring.fairness import deadline, name_claimed_before_game
from scoring.fairness.changing import CORRECTION_WINDOW
from scoring.models import Dispute, DisputeNotice, Game, Move, Notice, Revision, Seat
from scoring.queries.timeline import ReplayStep, timeline, undone_for
from scoring.unusual import disputable_facts, rare_facts


def tell_of_revision(revision: Revision, before: Card, unseated: Sequence[int] = ()) -> bool:
    """Leaves notices of a league game's new revision. `unseated` are the ids that it took out.

    Returns whether it was news, in which case the caller raises the league's version.
    """
    game = revision.game
    if not game.league_id:
        return False
    if _changes_result(game, before) or _brings_result(revision):
        # Whoever lost their seat and has not seen that yet keeps a notice.
        unanswered = _unanswered(game)
        players = {player.pk for player in game.players} | unanswered.keys()
    elif _is_news_in_play(revision, before):
        unanswered, players = _unanswered(game), _opponents_of_author(revision)
    else:
        return False
    _replace_notices(revision, players | set(unseated), unanswered)
    return True


def tell_of_results(
    revisions: Sequence[Revision], unseated: Sequence[tuple[int, int]] = ()
) -> None:
    """Tells of many games at once, for an import. Takes the latest revision of each.

    `unseated` holds a game's id and a player's id for each seat that was given up.
    """
    of_game = {revision.game_id: revision for revision in revisions}
    earlier = Notice.objects.filter(revision__game__in=of_game)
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
    return game.ended_at is not None and disputable_facts(card) != disputable_facts(before)


def _brings_result(revision: Revision) -> bool:
    """Whether a quick game's result has just begun to count, and can still be disputed."""
    closes = deadline(revision.game)
    return revision.data.get("did") == "bring" and closes is not None and timezone.now() <= closes


def _is_news_in_play(revision: Revision, before: Card) -> bool:
    """Whether anything happened but plain bidding and scoring."""
    card = revision.game.card
    if revision.kind not in (Kind.BID, Kind.SCORE):
        return revision.kind != Kind.START and disputable_facts(card) != disputable_facts(before)
    if revision.kind == Kind.BID:
        return rare_facts(card.in_play) != rare_facts(before.in_play)
    scored = card.standing[-1]
    return bool(rare_facts(scored) or rare_facts(before.in_play) or undone_for(card, scored))


def _opponents_of_author(revision: Revision) -> set[int]:
    """Their ids, or those of everyone else unless the author is known to be seated."""
    game = revision.game
    side = game.side_of(revision.player_id)
    known = side is not None and name_claimed_before_game(game, revision.player_id)
    players = game.players[1 - side :: 2] if known and side is not None else game.players
    return {player.pk for player in players} - {revision.player_id}


def _unanswered(game: Game) -> dict[int, int]:
    """For each player who has a notice of this game, the last revision before its news."""
    return dict(Notice.objects.filter(revision__game=game).values_list("player", "since"))


def _replace_notices(revision: Revision, players: set[int], unanswered: dict[int, int]) -> None:
    """Leaves none for the author, nor for a player whose unanswered news is now reversed."""
    game = revision.game
    since = {player: unanswered[player] for player in players & unanswered.keys()}
    if since:
        Notice.objects.filter(revision__game=game, player__in=since).delete()
    steps = timeline(game) if any(since.values()) else []
    put_back = {player for player, seen in since.items() if seen and _cancel_out(steps[seen:])}
    Notice.objects.bulk_create(
        Notice(revision=revision, player_id=player, since=since.get(player, revision.number - 1))
        for player in sorted(players - put_back)
        if player != revision.player_id
    )


def _cancel_out(steps: Sequence[ReplayStep]) -> bool:
    """Whether these steps left the card as it was, and nobody needs to hear of them.

    After the end that holds only for a slip. A change that stood for a while, or that named
    another winner, may have been read and believed, so putting it back is news too.
    """
    if not steps or disputable_facts(steps[0].before) != disputable_facts(steps[-1].after):
        return False
    first, last = steps[0].revision, steps[-1].revision
    if not (result := steps[0].before.result):
        return not last.game.ended_at and not any(step.after.abandoned for step in steps)
    outcomes = {step.after.result.outcomes for step in steps if step.after.result}
    return outcomes == {result.outcomes} and last.created_at - first.created_at <= CORRECTION_WINDOW
