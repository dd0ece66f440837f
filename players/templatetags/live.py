from django import template

from players.live import token_for

register = template.Library()


@register.inclusion_tag("live.html")
def live(kind: str, pk: int, version: int) -> dict[str, str]:
    """Makes the page hear a `live` event on its body when the version goes up."""
    return {"token": token_for(kind, pk), "version": str(version)}


@register.inclusion_tag("live_page.html", takes_context=True)
def live_page(
    context: template.RequestContext, kind: str, pk: int, version: int, address: str = ""
) -> dict[str, object]:
    """Redraws the whole page when the version goes up. Put it in the `live` block.

    A page that can also be the answer to a POST passes the `address` that draws it on a GET.
    """
    address = address or context.request.get_full_path()
    return {"kind": kind, "pk": pk, "version": version, "address": address}
