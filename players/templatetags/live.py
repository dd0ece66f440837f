from django import template

register = template.Library()


@register.inclusion_tag("live.html")
def live(kind: str, pk: int, version: int) -> dict[str, object]:
    """Makes the page hear a `live` event on its body when the version goes up."""
    return {"kind": kind, "pk": pk, "version": version}
