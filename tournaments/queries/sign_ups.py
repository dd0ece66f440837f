"""The sign-up sheet: who is in, who waits, and whose name the director must confirm."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Prefetch, QuerySet

from players.queries import players_by_name
from players.roster import name_key
from seasons.engine.knockout import MOST_TEAMS
from tournaments.engine.timing import FEWEST_TEAMS
from tournaments.models import Attendee, SignUp, Tournament


def sign_ups_of(tournament: Tournament) -> QuerySet[SignUp]:
    people = Attendee.objects.select_related("player__merged_into")
    sign_ups = tournament.sign_ups.select_related("entrant__first", "entrant__second")
    return sign_ups.prefetch_related(Prefetch("attendees", people))


@dataclass
class Sheet:
    tournament: Tournament

    @cached_property
    def everyone(self) -> list[SignUp]:
        return list(sign_ups_of(self.tournament))

    @cached_property
    def waitlist(self) -> list[SignUp]:
        """First come, first in. A single takes half a team's room, and nobody jumps the line."""
        room = 2 * (self.tournament.cap or MOST_TEAMS)
        waiting = []
        for sign_up in self.everyone:
            room -= len(sign_up.people)
            if room < 0 and not (sign_up.admitted or sign_up.entrant_id):
                waiting.append(sign_up)
        return waiting

    @cached_property
    def accepted(self) -> list[SignUp]:
        return [sign_up for sign_up in self.everyone if sign_up not in self.waitlist]

    @property
    def by_name(self) -> list[SignUp]:
        return sorted(self.accepted, key=lambda sign_up: name_key(str(sign_up)))

    @property
    def pairs(self) -> list[SignUp]:
        return [sign_up for sign_up in self.accepted if sign_up.is_pair]

    @property
    def singles(self) -> list[SignUp]:
        return [sign_up for sign_up in self.accepted if not sign_up.is_pair]

    @cached_property
    def ready(self) -> list[SignUp]:
        """The teams that a draw would take."""
        return [sign_up for sign_up in self.pairs if sign_up.here]

    @property
    def can_be_drawn(self) -> bool:
        return FEWEST_TEAMS <= len(self.ready) <= MOST_TEAMS

    @property
    def full(self) -> bool:
        """Whether a pair that signed up now would have to wait."""
        people = sum(len(sign_up.people) for sign_up in self.everyone)
        return people + 2 > 2 * (self.tournament.cap or MOST_TEAMS)

    @property
    def expected_teams(self) -> int:
        return len(self.pairs) + len(self.singles) // 2

    @cached_property
    def unconfirmed(self) -> list[Attendee]:
        """Those who typed a name that is on the roster, without holding it on their phone."""
        roster = players_by_name(self.tournament.league)
        people = (person for sign_up in self.everyone for person in sign_up.people)
        return [one for one in people if not one.player_id and name_key(one.typed_name) in roster]


def pot_cents(tournament: Tournament) -> int:
    """Each player's half of the fee is recorded apart, because singles pay on their own."""
    paid = Attendee.objects.filter(sign_up__tournament=tournament, paid=True)
    return paid.count() * tournament.fee_cents // 2 if tournament.fee_cents else 0
