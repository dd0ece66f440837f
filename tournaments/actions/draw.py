"""The draw, which puts those who are here on the roster and in order, and taking it back."""

import random
from collections.abc import Mapping, Sequence
from contextlib import suppress
from statistics import fmean

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import RestrictedError
from django.utils import timezone

from common.slots import ask_slot
from common.words import listed, some
from players.models import Player
from seasons.actions.lasting_teams import drop_empty_teams
from seasons.actions.playoffs import cancel_playoffs
from seasons.actions.teams import Team, enter
from seasons.engine.knockout import MOST_TEAMS
from tournaments.actions.lock import changing_tournament
from tournaments.engine.timing import FEWEST_TEAMS
from tournaments.models import Attendee, SignUp, Tournament
from tournaments.queries.sign_ups import Sheet

AT_RANDOM, BY_RATING, AS_ORDERED = "random", "rating", "ordered"


def make_draw(
    tournament: Tournament,
    how: str = AT_RANDOM,
    order: Sequence[int] = (),
    *,
    replaces: str | None = None,
) -> bool:
    """`order` has the ids of sign-ups, best first, for `AS_ORDERED`.

    `replaces` is the `draw_stamp` that the director saw. If a draw has been made since, as by the
    first half of a double tap, that one stands and this gives False.
    """
    ratings = ask_slot("player_ratings", tournament.league) if how == BY_RATING else None
    with changing_tournament(tournament):
        if tournament.drawn_at and replaces not in (None, tournament.draw_stamp):
            return False
        take_back_draw(tournament)
        sheet = Sheet(tournament)
        _check_ready(sheet)
        teams = random.sample(sheet.ready, len(sheet.ready))
        if ratings:
            teams.sort(key=lambda team: -_rating(team, ratings))
        elif how == AS_ORDERED:
            if {team.pk for team in teams} != set(order):
                raise ValidationError("Who is here has just changed. Check the order again.")
            teams.sort(key=lambda team: order.index(team.pk))
        _enter(tournament, teams)
        tournament.drawn_at = timezone.now()
        tournament.save(update_fields=["drawn_at"])
    return True


def take_back_draw(tournament: Tournament) -> None:
    """Also takes those whom the draw added off the roster again."""
    season = tournament.season
    with changing_tournament(tournament):
        if season.games.exists():
            raise ValidationError("A game has started, so the draw stands.")
        cancel_playoffs(season)
        season.fixtures.all().delete()
        for sign_up in Sheet(tournament).everyone:
            if sign_up.entrant:
                undrawn = {"team_name": sign_up.entrant.team_name, "entrant": None, "seed": None}
                SignUp.objects.filter(pk=sign_up.pk).update(**undrawn)
        season.entrants.all().delete()
        drop_empty_teams(season.league_id)
        added = Attendee.objects.filter(sign_up__tournament=tournament, added_by_draw=True)
        for person in added.select_related("player"):
            _take_off_roster(person)
        tournament.drawn_at = tournament.clock_started_at = None
        tournament.round = 0
        tournament.save()


def _check_ready(sheet: Sheet) -> None:
    if not sheet.can_be_drawn:
        raise ValidationError(
            f"The draw takes {FEWEST_TEAMS} to {MOST_TEAMS} teams, and check-in has "
            f"{some(len(sheet.ready), 'team')} here."
        )
    if names := [one.name for one in sheet.unconfirmed if one.sign_up in sheet.ready]:
        raise ValidationError(
            f"The roster already has {listed(names, 4)}. Confirm or change each name first."
        )


def _rating(team: SignUp, ratings: Mapping[int, float]) -> float:
    """A newcomer counts as the league's average player."""
    players = (one.current_player for one in team.people)
    return fmean(ratings.get(one.pk if one else 0, fmean(ratings.values())) for one in players)


def _enter(tournament: Tournament, teams: Sequence[SignUp]) -> None:
    typed = [Team(tuple(one.name for one in team.people), team.team_name) for team in teams]
    entrants = enter(tournament.season, typed)
    people = []
    for seed, (team, entrant) in enumerate(zip(teams, entrants, strict=True), 1):
        team.entrant, team.seed, team.team_name = entrant, seed, ""
        for person, player in zip(team.people, entrant.players, strict=True):
            person.added_by_draw = not person.player_id
            person.player, person.typed_name = player, ""
            people.append(person)
    SignUp.objects.bulk_update(teams, ["entrant", "seed", "team_name"])
    Attendee.objects.bulk_update(people, ["player", "typed_name", "added_by_draw"])


def _take_off_roster(person: Attendee) -> None:
    """A player stays who has meanwhile joined the league, played in it or signed up again."""
    own = Attendee.objects.filter(pk=person.pk)
    own.update(added_by_draw=False)
    untouched = Player.objects.filter(
        pk=person.player_id or 0, claims=None, duplicates=None, merged_into=None
    )
    if Attendee.objects.filter(player__in=untouched).count() == 1:
        with suppress(RestrictedError), transaction.atomic():
            own.update(player=None, typed_name=person.name)
            untouched.delete()
