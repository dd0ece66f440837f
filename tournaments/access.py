"""Who may see or run a tournament. Its own address and a sign-up grant nothing of its league."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from common.views import NotFound
from players.access import Actor, actor_in, league_to_run
from players.models import League, Role
from players.phones import phone_id
from scoring.models import Game
from tournaments.models import Attendee, SignUp, Tournament
from tournaments.queries.sign_ups import sign_ups_of

_TOURNAMENTS = Tournament.objects.select_related("season__league")
_NO_TEAM = (
    "The sign-up was withdrawn, removed or moved to another phone, or the tournament was called "
    "off. Scan the flyer or your team’s link, or see the director."
)


def event_at(request: HttpRequest, key: str) -> tuple[Tournament, Actor]:
    """The address on the flyer opens for anyone, even where the league is closed."""
    return _with_actor(request, get_object_or_404(_TOURNAMENTS, key=key))


def event_played_in(request: HttpRequest, pk: int) -> tuple[Tournament, Actor, SignUp]:
    """Anyone can guess this address, so a refusal says nothing of the tournament."""
    if found := _TOURNAMENTS.filter(pk=pk).first():
        tournament, actor = _with_actor(request, found)
        if person := own_name(request, tournament, actor):
            team = sign_ups_of(tournament).get(pk=person.sign_up_id)
            return tournament, _as_attendee(actor, person), team
    raise NotFound("This phone isn’t signed up", _NO_TEAM)


def team_by_link(request: HttpRequest, secret: str) -> tuple[Tournament, Actor, SignUp]:
    tournament = get_object_or_404(_TOURNAMENTS, sign_ups__secret=secret)
    sign_up = get_object_or_404(sign_ups_of(tournament), secret=secret)
    return *_with_actor(request, tournament), sign_up


def tournament_to_run(request: HttpRequest, key: str, season_id: int) -> tuple[Tournament, Actor]:
    league, actor = league_to_run(request, key)
    return tournament_in(league, season_id), actor


def tournament_in(league: League, season_id: int) -> Tournament:
    if not (tournament := _TOURNAMENTS.filter(season=season_id, season__league=league).first()):
        raise NotFound("No such tournament", "It was called off, or the address is mistyped.")
    return tournament


def own_name(request: HttpRequest, tournament: Tournament, actor: Actor) -> Attendee | None:
    """Who this phone is for the day: the name that it took, or else its name on the roster."""
    people = _people().filter(sign_up__tournament=tournament)
    player = actor.player_id or 0
    on_roster = people.filter(Q(player=player) | Q(player__merged_into=player))
    return people.filter(phone=phone_id(request) or "").first() or on_roster.first()


def visitor_at_game(request: HttpRequest, game: Game, actor: Actor) -> Actor | None:
    """Fills the `visitor` slot. At a tournament's game, a sign-up stands in for a league's name."""
    if not (tournament := Tournament.objects.filter(season__games__game=game).first()):
        return None
    return _as_attendee(actor, own_name(request, tournament, actor))


def _as_attendee(actor: Actor, person: Attendee | None) -> Actor:
    actor = actor.but(visiting=not actor.is_member)
    if actor.player_id or not (person and person.current_player):
        return actor
    role = Role.PLAYER if actor.visiting else actor.role
    return actor.but(role=role, phone_id=person.phone_id, player_id=person.current_player.pk)


def _people() -> QuerySet[Attendee]:
    return Attendee.objects.select_related("player__merged_into")


def _with_actor(request: HttpRequest, tournament: Tournament) -> tuple[Tournament, Actor]:
    timezone.activate(tournament.league.zone)
    return tournament, actor_in(request, tournament.league)
