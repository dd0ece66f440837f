from django import template
from django.db.models import QuerySet
from django.http import HttpRequest

from players.phones import phone_id
from tournaments.access import own_name
from tournaments.models import Tournament
from tournaments.queries.times import plan_name

register = template.Library()

MOST_ON_HOME = 5


@register.filter
def dollars(cents: int) -> str:
    return f"${cents / 100:,.2f}".removesuffix(".00")


@register.simple_tag
def tournaments_of_phone(request: HttpRequest) -> QuerySet[Tournament]:
    """Those that this phone has signed up for, the latest first."""
    theirs = Tournament.objects.filter(sign_ups__attendees__phone=phone_id(request) or "")
    return theirs.select_related("season").order_by("-starts_at")[:MOST_ON_HOME]


register.filter(plan_name)
register.simple_tag(own_name, name="signed_up")
