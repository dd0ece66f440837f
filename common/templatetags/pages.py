"""Tags and filters that every template has, without a load."""

import segno
from django import template
from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from common.addresses import reach, shareable
from common.keys import new_key
from common.words import agree, points, signed, t_for_tie

MAX_QR_BYTES = 500  # a camera cannot read a much denser code, and at 2,331 none can be made

register = template.Library()
register.simple_tag(new_key, name="request_key")
register.filter(points)
register.filter(signed)
register.filter(t_for_tie)


@register.filter
def verb(side: object, forms: str) -> str:
    """As in `{{ winner|verb:"wins,win" }}`."""
    return agree(side, *forms.split(","))


@register.filter
def both_names(side: object) -> str:
    """Marks up "Ann & Cal" so that, short of room, each name is clipped and neither is lost."""
    first, _, second = str(side).partition(" & ")
    if not second:
        return first
    clipped = '<bdi class="clip">{}</bdi>'
    return format_html(f'<span class="names">{clipped} &amp; {clipped}</span>', first, second)


@register.inclusion_tag("share_link.html")
def share_link(request: HttpRequest, path: str, label: str) -> dict[str, str]:
    """An address to pass on: its QR code, and the text to copy."""
    return {"address": shareable(request, path), "label": label, "reach": reach(request)}


@register.simple_tag(takes_context=True)
def slot(context: template.RequestContext, name: str) -> SafeString:
    """Includes each template that the `SLOTS` setting lists under this name."""
    engine = template.Engine.get_default()
    return mark_safe("".join(engine.get_template(t).render(context) for t in settings.SLOTS[name]))


@register.simple_tag
def qr(address: str) -> SafeString:
    if len(address.encode()) > MAX_QR_BYTES:
        return SafeString()
    code = segno.make_qr(address, error="m")
    # Dark on white in either theme, because cameras expect it.
    svg = code.svg_inline(omitsize=True, svgclass="qr", lineclass=None, light="#fff", border=3)
    return mark_safe(svg.replace("<svg ", '<svg role="img" aria-label="QR code" ', 1))
