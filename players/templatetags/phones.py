from django import template
from django.http import HttpRequest

from players import queries
from players.access import Actor
from players.models import Claim, League
from players.phones import phone_id

register = template.Library()
register.simple_tag(queries.phones_waiting_for)
register.simple_tag(queries.other_browsers)


@register.simple_tag
def waiting_claim(request: HttpRequest, actor: Actor, league: League) -> Claim | None:
    """The name that this phone has picked and not yet been given."""
    return None if actor.is_member else queries.claim_of(league, phone_id(request))
