"""Signing up, checking in and pairing singles. None of it touches the league's roster."""

import random
from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.keys import derived_key
from players.access import Actor
from players.queries import DOUBLE_TAP, players_by_name
from players.roster import name_key
from scoring.actions.quick import TooMany
from seasons.engine.knockout import MOST_TEAMS
from tournaments.actions.lock import changing_sign_up, changing_tournament
from tournaments.models import Attendee, SignUp, Tournament
from tournaments.queries.sign_ups import Sheet, sign_ups_of

# A full hall of singles on one Wi-Fi, with a few to spare for the waitlist.
MOST_FROM_ONE_ADDRESS = 2 * MOST_TEAMS + 44
MOST_SIGN_UPS = 600


def sign_up(
    tournament: Tournament,
    names: Sequence[str],
    team_name: str = "",
    *,
    by: Actor,
    address: str = "",
) -> SignUp:
    """Signs up one or two names. The phone in `by` becomes the first name's for the day."""
    with changing_tournament(tournament):
        own = Attendee.objects.filter(sign_up__tournament=tournament, phone=by.phone_id or "")
        if earlier := own.first():
            if _has_names(earlier.sign_up, names, team_name):
                return earlier.sign_up
            raise ValidationError(
                f"This phone has signed up {earlier.sign_up}. Withdraw that first, or use another."
            )
        if tournament.drawn_at:
            raise ValidationError("The draw is made, so sign-up is over. Ask the director.")
        hashed = derived_key("address", address)
        if tournament.sign_ups.filter(address=hashed).count() >= MOST_FROM_ONE_ADDRESS:
            raise TooMany("This network has sent too many sign-ups. Ask the director to add you.")
        made = _create(tournament, names, team_name, address=hashed)
        if by.player_id:
            _match_to_roster(tournament, made.people, only=by.player_id)
        made.attendees.filter(pk=made.people[0].pk).update(phone=by.phone_id)
        return made


def add_walk_in(tournament: Tournament, names: Sequence[str], team_name: str = "") -> SignUp:
    """The director adds someone who is here, whatever the cap. Sent twice, it adds one."""
    with changing_tournament(tournament):
        recent = timezone.now() - DOUBLE_TAP
        for earlier in sign_ups_of(tournament).filter(address="", created_at__gt=recent):
            if _has_names(earlier, names, team_name):
                return earlier
        if tournament.season.games.exists():
            raise ValidationError("A game has started, so it is too late to add a team.")
        made = _create(tournament, names, team_name, admitted=True)
        made.attendees.update(here=True)
        _match_to_roster(tournament, made.people)
        return made


def withdraw_sign_up(sign_up: SignUp) -> None:
    with changing_sign_up(sign_up):
        _check_not_drawn(sign_up)
        sign_up.delete()


def check_in(sign_up: SignUp, *, here: bool | None = None, paid: bool | None = None) -> None:
    """Checking in a team from the waitlist lets it in."""
    with changing_sign_up(sign_up):
        if paid is not None:
            sign_up.attendees.update(paid=paid)
        if here is not None:
            sign_up.attendees.update(here=here)
        if here and sign_up in Sheet(sign_up.tournament).waitlist:
            SignUp.objects.filter(pk=sign_up.pk).update(admitted=True)


def confirm_name(person: Attendee) -> None:
    """The director says that this is the roster's player of that name."""
    with changing_sign_up(person.sign_up):
        _match_to_roster(person.sign_up.tournament, [person])


def correct_names(sign_up: SignUp, names: Sequence[str], team_name: str) -> None:
    """A changed name is a newcomer again. A second name gives a single a partner."""
    with changing_sign_up(sign_up):
        _check_not_drawn(sign_up)
        _check_names(sign_up.tournament, names, team_name, but=sign_up)
        people = sign_up.people
        for person, name in zip(people, names, strict=False):
            if name != person.name:
                person.typed_name, person.player = name, None
                person.save()
        for name in names[len(people) :]:
            sign_up.attendees.create(typed_name=name, here=people[0].here)
        for person in people[len(names) :]:
            person.delete()
        SignUp.objects.filter(pk=sign_up.pk).update(team_name=team_name)


def take_name(person: Attendee, *, by: Actor) -> None:
    """Makes this phone that person's for the day, in place of any other."""
    with changing_sign_up(person.sign_up):
        everyone = Attendee.objects.filter(sign_up__tournament=person.sign_up.tournament)
        everyone.filter(phone=by.phone_id).update(phone=None)
        everyone.filter(pk=person.pk).update(phone=by.phone_id)
        if by.player_id:
            _match_to_roster(person.sign_up.tournament, [person], only=by.player_id)


def pair_singles(tournament: Tournament, two: Sequence[SignUp]) -> None:
    with changing_tournament(tournament):
        singles = [single for single in Sheet(tournament).singles if single in two]
        if len(singles) != 2:
            raise ValidationError("Pick two players who are still without a partner.")
        _join(singles)


def pair_singles_by_lot(tournament: Tournament) -> None:
    """Pairs the singles who are here. With an odd number, one is left."""
    with changing_tournament(tournament):
        singles = [single for single in Sheet(tournament).singles if single.here]
        if len(singles) < 2:
            raise ValidationError(
                "No two singles are left to pair. The lot takes those who are here."
            )
        random.shuffle(singles)
        for two in zip(singles[::2], singles[1::2], strict=False):
            _join(two)


def split_pair(sign_up: SignUp) -> None:
    """Makes two singles, who each keep their phone and their half of the fee."""
    with changing_sign_up(sign_up):
        _check_not_drawn(sign_up)
        for person in sign_up.people[1:]:
            person.sign_up = sign_up.tournament.sign_ups.create(
                admitted=sign_up.admitted, created_at=sign_up.created_at
            )
            person.save()
        SignUp.objects.filter(pk=sign_up.pk).update(team_name="")


def _join(two: Sequence[SignUp]) -> None:
    """The pair keeps the earlier sign-up's place in line."""
    earlier, later = sorted(two, key=lambda single: (single.created_at, single.pk))
    later.attendees.update(sign_up=earlier)
    later.delete()


def _create(
    tournament: Tournament, names: Sequence[str], team_name: str, **fields: object
) -> SignUp:
    if tournament.sign_ups.count() >= MOST_SIGN_UPS:
        raise TooMany(f"The waitlist is full: a tournament holds {MOST_SIGN_UPS} sign-ups.")
    _check_names(tournament, names, team_name)
    made = tournament.sign_ups.create(team_name=team_name, **fields)
    Attendee.objects.bulk_create(Attendee(sign_up=made, typed_name=name) for name in names)
    return made


def _has_names(sign_up: SignUp, names: Sequence[str], team_name: str) -> bool:
    stored = [(sign_up.entrant or sign_up).team_name, *(one.name for one in sign_up.people)]
    return list(map(name_key, stored)) == list(map(name_key, [team_name, *names]))


def _check_not_drawn(sign_up: SignUp) -> None:
    if sign_up.entrant_id:
        raise ValidationError(
            f"The draw includes {sign_up}. The director can take it back, or let the team leave."
        )


def _check_names(
    tournament: Tournament, names: Sequence[str], team_name: str, but: SignUp | None = None
) -> None:
    others = [other for other in Sheet(tournament).everyone if other != but]
    taken = {name_key(person.name) for other in others for person in other.people}
    for name in names:
        if name_key(name) in taken:
            raise ValidationError(
                f"{name} is already signed up. If this is someone else, add a last initial."
            )
        taken.add(name_key(name))
    if team_name and name_key(team_name) in {name_key(str(other)) for other in others}:
        raise ValidationError(f"A team is already called {team_name}. Pick another name.")


def _match_to_roster(
    tournament: Tournament, people: Sequence[Attendee], only: int | None = None
) -> None:
    """Makes each typed name the roster's player of that name. `only` limits it to one player."""
    roster = players_by_name(tournament.league)
    for person in people:
        player = roster.get(name_key(person.typed_name))
        if player and only in (None, player.pk):
            Attendee.objects.filter(pk=person.pk).update(player=player, typed_name="")
