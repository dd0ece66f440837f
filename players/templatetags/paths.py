"""`url` and `static` for every template: Django's own, but each address is worked out once."""

from functools import lru_cache

from django import template, urls
from django.templatetags import static as files

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=1024)
def url(name: str, *args: str | int) -> str:
    return urls.reverse(name, args=args)


@register.simple_tag
@lru_cache
def static(path: str) -> str:
    return files.static(path)
