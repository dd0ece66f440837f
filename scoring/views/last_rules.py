"""The rules that this phone last used, and the house rules that it keeps by name, in cookies."""

import json
from typing import Any
from urllib.parse import quote, unquote

from django.core import signing
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from players.phones import set_lasting_cookie
from players.roster import name_key
from scoring.engine import Rules
from scoring.forms.start import UNNAMED

RULES_COOKIE = "rules"
HOUSE_COOKIE = "house_rules"
MOST_KEPT = 8  # so that the cookie stays within what a browser stores


def last_rules(request: HttpRequest) -> Rules | None:
    try:
        return Rules.from_dict(json.loads(unquote(request.COOKIES.get(RULES_COOKIE, ""))))
    except (ValueError, RecursionError):
        return None


def remember_rules(request: HttpRequest, rules: Rules) -> None:
    if kept := kept_rules(request):
        _store(request, kept)  # they may be only in the cookie that is about to be replaced
    text = json.dumps(_differences(rules), separators=(",", ":"))
    set_lasting_cookie(request, RULES_COOKIE, quote(text))


def kept_rules(request: HttpRequest) -> dict[str, Rules]:
    """By name. A phone that has named none may have house rules as its last used."""
    try:
        stored = signing.loads(request.COOKIES.get(HOUSE_COOKIE, ""), salt=HOUSE_COOKIE)
    except signing.BadSignature:
        last = last_rules(request)
        return {UNNAMED: last} if last and last.differences else {}
    return {name: Rules.from_dict(options) for name, options in stored.items()}


def keep_rules(request: HttpRequest, name: str, rules: Rules) -> None:
    """Replaces any that have this name."""
    others = _all_but(request, name)
    if len(others) >= MOST_KEPT:
        raise ValidationError(
            f"A phone keeps {MOST_KEPT} sets of rules. Use the name of one to replace it."
        )
    _store(request, {name: rules} | others)


def forget_rules(request: HttpRequest, name: str) -> None:
    _store(request, _all_but(request, name))


def _all_but(request: HttpRequest, name: str) -> dict[str, Rules]:
    kept = kept_rules(request).items()
    return {other: rules for other, rules in kept if name_key(other) != name_key(name)}


def _store(request: HttpRequest, kept: dict[str, Rules]) -> None:
    stored = {name: _differences(rules) for name, rules in kept.items()}
    set_lasting_cookie(
        request, HOUSE_COOKIE, signing.dumps(stored, salt=HOUSE_COOKIE, compress=True)
    )


def _differences(rules: Rules) -> dict[str, Any]:
    """Only what differs from the preset, because a cookie is sent with every request."""
    return {"preset": rules.preset} | {one.name: one.value(rules) for one in rules.differences}
