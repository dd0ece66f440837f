from django import template
from django.conf import settings

from transfer.backups.rotation import WEEKLIES

register = template.Library()


@register.simple_tag
def how_long_backups_last() -> str:
    if not settings.AUTOMATIC_BACKUPS:
        return "This server makes no backups by itself. Any that its host made last until removed."
    return (
        f"This server’s automatic backups last about {WEEKLIES} weeks, or longer if it is often "
        "off. Copies made by hand, or before an upgrade or a restore, last until removed."
    )
