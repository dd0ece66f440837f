"""The rules that this phone last used for a quick game, kept in a cookie."""

import json
from urllib.parse import quote, unquote

from django.http import HttpRequest

from players.phones import set_lasting_cookie
from scoring.engine import Rules

RULES_COOKIE = "rules"


def last_rules(request: HttpRequest) -> Rules | None:
    try:
        return Rules.from_dict(json.loads(unquote(request.COOKIES.get(RULES_COOKIE, ""))))
    except (ValueError, RecursionError):
        return None


def remember_rules(request: HttpRequest, rules: Rules) -> None:
    # Store only what differs from the preset, because the cookie is sent with every request.
    changed = {one.name: one.value(rules) for one in rules.differences}
    text = json.dumps({"preset": rules.preset} | changed, separators=(",", ":"))
    set_lasting_cookie(request, RULES_COOKIE, quote(text))
