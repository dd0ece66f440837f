"""What an import did, kept so that it can be undone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import F, ForeignObjectRel, Model

from players.live import announce
from players.models import League
from transfer.models import Import, Spelling

Facts = dict[str, Any]  # some of a row's fields, as JSON

SIDES = ("home_id", "away_id", "home_partner_id", "away_partner_id")
LINK = (*SIDES, "source")
FIXTURE = (*SIDES, "source", "starts_at", "table", "games")
GAME = ("played_at", "team_0", "team_1")
ENTRANT = ("season_id", "team_name", "first_id", "second_id", "division")


@dataclass
class Log:
    made_season: bool = False
    first_night: list[str] = field(default_factory=list)  # before and after, if it moved
    games: list[int] = field(default_factory=list)
    entrants: list[int] = field(default_factory=list)
    players: list[int] = field(default_factory=list)
    fixtures: list[Facts] = field(default_factory=list)  # made or changed, as it left them
    # As they were before:
    old_games: list[Facts] = field(default_factory=list)  # with "result", and "seats" if changed
    old_links: list[Facts] = field(default_factory=list)
    old_fixtures: list[Facts] = field(default_factory=list)
    old_entrants: list[Facts] = field(default_factory=list)  # left with no games, and removed


class LeagueMovedOn(ValidationError):
    def __init__(self) -> None:
        super().__init__("The league changed while this was being checked. Nothing was saved.")


def lock(league: League) -> None:
    """Raises the league's version, if it is still the one at which everything was read."""
    as_read = League.objects.filter(pk=league.pk, version=league.version)
    if not as_read.update(version=F("version") + 1):
        raise LeagueMovedOn
    announce(("league", league.pk))


def facts_of(row: Model, names: Sequence[str]) -> Facts:
    values = {name: getattr(row, name) for name in ("pk", *names)}
    return {n: v.timestamp() if isinstance(v, datetime) else v for n, v in values.items()}


def restore(row: Model, facts: Facts, names: Sequence[str]) -> None:
    for name in names:
        moment = name.endswith("_at")
        setattr(row, name, datetime.fromtimestamp(facts[name], UTC) if moment else facts[name])


def unused(model: type[Model], ids: Iterable[int]) -> set[int]:
    """Those of the ids that no row of any table refers to."""
    left = set(ids)
    for relation in model._meta.get_fields(include_hidden=True):
        if left and isinstance(relation, ForeignObjectRel):
            other, name = relation.field.model, relation.field.name
            if other not in (Import, Spelling):
                using = other._default_manager.filter(**{f"{name}__in": left})
                left -= set(using.values_list(name, flat=True).order_by().distinct())
    return left
