from django import template

from spadesleague import automatic_backups

register = template.Library()


@register.simple_tag
def backups_are_failing() -> bool:
    return automatic_backups.failing.is_set()
