"""Which phones keep a game's score. The history records each one, and each link made for one."""

from django.core.exceptions import ValidationError
from django.utils import timezone

from players.access import Actor
from players.actions.links import retire_links
from players.locks import current_ids
from players.models import Link, Role
from scoring.actions.games import locked, revise
from scoring.changes import Change, Kind
from scoring.models import Game
from scoring.queries.keeping import current_link, grounds_for_pad, keepers_of, made_link
from scoring.results import Status

MOST_KEEPERS = 20


def keep_refusal(game: Game, actor: Actor) -> str | None:
    """Why this person may not keep a game's score without a link, or None if they may."""
    if not game.league_id:
        return "A quick game’s pad passes only by its scorekeeper link. Or continue in a copy."
    if not actor.organises and game.side_of(actor.player_id) is None:
        return "Only the four at the table, or an organizer, can keep this game’s score."
    # Or the losers could take the pad, and undo the last hand as a mis-tap.
    if game.status != Status.IN_PLAY:
        return "This game is over. To change it, open a hand and dispute it."
    return None


def keep_score(game: Game, *, by: Actor) -> None:
    with locked(game):
        if refusal := keep_refusal(game, by):
            raise ValidationError(refusal)
        _add_keeper(game, by, None)


def keep_score_by_link(game: Game, link: Link, *, by: Actor) -> None:
    with locked(game):
        if current_link(game) != link:
            raise ValidationError("This link has just been replaced. Ask for the new one.")
        _add_keeper(game, by, link)


def make_keeper_link(game: Game, *, by: Actor, request_key: str = "") -> None:
    """Makes a new scorekeeper link, and cuts off the old one and other phones that used it."""
    with locked(game):
        if request_key and game.revisions.filter(request_key=request_key).exists():
            return
        own = keepers_of(game).filter(phone=by.phone_id or "").first()
        if own is None:
            raise ValidationError("This phone no longer keeps the score.")
        old = current_link(game)
        # In a league the link is retired with its maker's name, or with the post behind their pad.
        maker = by.player_id or (old.player_id if old else None)
        grant = own.organiser or own.link
        game.keeper_link = Link.objects.create(
            kind=Link.Kind.SCOREKEEPER,
            league_id=game.league_id,
            player_id=current_ids([maker])[0] if game.league_id and maker else None,
            user_id=grant.user_id if grant else None,
        )
        game.save(update_fields=["keeper_link"])
        let_in = game.keepers.current().filter(link__isnull=False)
        let_in.filter(phone=by.phone_id).update(link=game.keeper_link)
        let_in.exclude(phone=by.phone_id).update(ended_at=timezone.now())
        if old:
            retire_links(pk=old.pk)
        change = Change(Kind.KEEPER, data={"did": "relink" if old else "link"})
        revise(game, change, by=by, request_key=request_key)


def take_pad_away(game: Game, keeper_id: int, *, by: Actor) -> None:
    """Ends one phone's pad, and the scorekeeper link if that phone knows it."""
    with locked(game):
        if not by.organises:
            raise ValidationError("Only an organizer of this league can take a pad away.")
        keeper = keepers_of(game).filter(pk=keeper_id).first()
        if keeper is None:
            return
        game.keepers.filter(pk=keeper.pk).update(ended_at=timezone.now())
        if keeper.link_id or made_link(game, keeper.phone_id):
            retire_links(pk=game.keeper_link_id)
        revise(game, Change(Kind.KEEPER, data={"did": "taken"}), by=by.but(role=Role.ORGANISER))


def pass_on_pads(game: Game, following: Game, *, seated_only: bool) -> None:
    """In a league, members who kept a game's score keep the next one's. A link is for one game."""
    keepers = keepers_of(game).exclude(player=None, organiser=None)
    if seated_only:
        keepers = keepers.filter(player__in=following.players)
    for keeper in keepers:
        grounds = {"player_id": keeper.player_id, "organiser_id": keeper.organiser_id}
        following.keepers.get_or_create(phone_id=keeper.phone_id, ended_at=None, defaults=grounds)


def record_each_books(game: Game, on: bool) -> None:
    with locked(game):
        game.each_books = on
        game.save(update_fields=["each_books"])


def _add_keeper(game: Game, by: Actor, link: Link | None) -> None:
    assert by.phone_id
    grounds = {"player_id": by.player_id if game.league_id else None}
    if not link:
        grounds = grounds_for_pad(game, by)
    pads = game.keepers.held_by(by) if game.league_id else keepers_of(game)
    if by.keeps or pads.filter(phone=by.phone_id).exists():
        return
    if link and keepers_of(game).count() >= MOST_KEEPERS:
        raise ValidationError(
            f"{MOST_KEEPERS} phones keep this score already, which is the limit. "
            "Ask the scorekeeper to replace the link."
        )
    # End this phone's earlier row, which lapsed when it lost its name, post or link.
    game.keepers.current().filter(phone=by.phone_id).update(ended_at=timezone.now())
    game.keepers.create(phone_id=by.phone_id, link=link, **grounds)
    change = Change(Kind.KEEPER, data={"did": "by_link"} if link else {})
    revise(game, change, by=by.but(role=Role.SCOREKEEPER))
