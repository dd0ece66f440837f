from django import template

from players.live import token_for

register = template.Library()


@register.inclusion_tag("live.html")
def live(kind: str, pk: int, version: int) -> dict[str, str]:
    """Makes the page hear a `live` event on its body when the version goes up."""
    return {"token": token_for(kind, pk), "version": str(version)}
