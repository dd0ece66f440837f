"""A tournament's details and its format."""

import re
from dataclasses import replace
from datetime import datetime, time, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from common.fields import NameField, NumberField
from players.models import League
from scoring.engine import Rules
from scoring.forms.rules import RulesChoiceField
from seasons.actions.playoffs import BEST_OF
from seasons.engine.knockout import MOST_TEAMS
from seasons.forms.inputs import ClockField, DayField
from tournaments.engine.timing import FEWEST_TEAMS, SHORTEST_GAME
from tournaments.models import MOST_MINUTES, MOST_ROUNDS, MOST_TABLES, PLACE_LENGTH, Tournament

_AN_AMOUNT = "Type dollars, such as 20 or 12.50, up to 10,000."
_LENGTHS = [(games, f"Best of {games}" if games > 1 else "One game") for games in BEST_OF]
LATEST_CLOSE = time(6)  # a closing time up to this is on the next morning


class FeeField(forms.DecimalField):
    widget = forms.TextInput(attrs={"inputmode": "decimal"})
    default_error_messages = dict.fromkeys(
        ["invalid", "min_value", "max_value", "max_decimal_places"], _AN_AMOUNT
    )

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=10_000, decimal_places=2, **options)

    def to_python(self, value: Any) -> Any:
        return super().to_python(value and str(value).strip().removeprefix("$"))


class DetailsForm(forms.Form):
    """`league` may be unsaved, for a tournament that is to have a league of its own."""

    name = NameField(label="Name of the tournament")
    day = DayField(label="Day")
    starts = ClockField(label="Play starts at")
    place = NameField(label="Place", max_length=PLACE_LENGTH, required=False)
    tables = NumberField("Tables", 1, MOST_TABLES)
    minutes = NumberField("Minutes per game", SHORTEST_GAME, MOST_MINUTES, initial=40)
    timed = forms.BooleanField(
        label="Call the last hand when time is up", required=False, initial=True
    )
    closes = ClockField(label="The hall closes at", required=False)
    cap = NumberField("Most teams", FEWEST_TEAMS, MOST_TEAMS, required=False)
    fee = FeeField(label="Fee for a team, $", required=False)
    split = forms.CharField(
        label="Split of the pot, %",
        required=False,
        initial="60, 30, 10",
        max_length=100,
        help_text="From first place down. What is left stays with the house.",
    )

    def __init__(
        self, data: QueryDict | None, league: League, tournament: Tournament | None = None
    ) -> None:
        super().__init__(data, initial=_details_of(tournament) if tournament else {})
        self.league = league
        self.initial.setdefault("day", league.tonight())
        self.fields["starts"].help_text = f"{league.time_zone.replace('_', ' ')} time"
        self.fields["rules"] = RulesChoiceField(league, _untimed(tournament))

    def clean_split(self) -> list[int]:
        typed = re.findall(r"[^\s,/%-]+", self.cleaned_data["split"])
        if not all(share.isdecimal() for share in typed) or sum(map(int, typed)) > 100:
            raise ValidationError(
                "Type whole percentages, such as 60, 30, 10, adding to 100 at most."
            )
        return [int(share) for share in typed]

    def clean(self) -> None:
        starts, closes = map(self.cleaned_data.get, ("starts", "closes"))
        if starts and closes and LATEST_CLOSE < closes <= starts:
            self.add_error("closes", "That is before play starts. Check a.m. and p.m.")

    @property
    def details(self) -> dict[str, Any]:
        """The arguments of `start_tournament` and `change_details`."""
        data, zone = self.cleaned_data, self.league.zone
        starts_at, closes_at = datetime.combine(data["day"], data["starts"], zone), None
        if data["closes"] is not None:
            next_day = timedelta(days=data["closes"] <= data["starts"])
            closes_at = datetime.combine(data["day"] + next_day, data["closes"], zone)
        return {name: data[name] for name in ("name", "place", "tables", "minutes", "cap")} | {
            "rules": replace(data["rules"], time_limit=data["minutes"] * data["timed"]),
            "starts_at": starts_at,
            "closes_at": closes_at,
            "fee_cents": int((data["fee"] or 0) * 100),
            "shares": data["split"],
        }


class FormatForm(forms.Form):
    format = forms.ChoiceField(choices=Tournament.Format.choices, widget=forms.RadioSelect)
    rounds = NumberField("Rounds", 1, MOST_ROUNDS)
    ranked_by = forms.ChoiceField(
        label="Ranked by", choices=[("wins", "Wins"), ("total_points", "Total points")]
    )
    cut = NumberField(
        "Teams that go on", 2, MOST_TEAMS, required=False, help_text="Empty for no bracket."
    )
    cut_double = forms.BooleanField(label="Their bracket is double elimination", required=False)
    third_place = forms.BooleanField(
        label="Single elimination has a game for third place", required=False
    )
    reset_final = forms.BooleanField(
        label="Double elimination has a reset final",
        required=False,
        help_text="If the unbeaten team loses the final, they play again.",
    )
    best_of = forms.TypedChoiceField(label="A bracket’s match", choices=_LENGTHS, coerce=int)
    final_best_of = forms.TypedChoiceField(label="The final", choices=_LENGTHS, coerce=int)
    own_final = forms.BooleanField(
        label="The final has its own rules",
        required=False,
        help_text="Those below, with no clock unless they have one.",
    )
    teams = NumberField("Teams", FEWEST_TEAMS, MOST_TEAMS)  # only for working out the times
    tables = DetailsForm.base_fields["tables"]
    minutes = DetailsForm.base_fields["minutes"]

    def __init__(self, data: QueryDict | None, tournament: Tournament, teams: int) -> None:
        stored = [name for name in self.base_fields if hasattr(tournament, name)]
        initial = {name: getattr(tournament, name) for name in stored} | {
            "cut": tournament.cut or None,
            "ranked_by": tournament.season.ranking[0],
            "own_final": bool(tournament.final_options),
            "teams": teams,
        }
        super().__init__(data, initial=initial)
        self.stored = stored
        rules = tournament.final_rules or _untimed(tournament)
        self.fields["final"] = RulesChoiceField(tournament.league, rules, label="The final’s rules")

    @property
    def choices(self) -> dict[str, Any]:
        """The tournament's own fields, as chosen."""
        data = self.cleaned_data
        final = data["final"].to_dict() if data["own_final"] else None
        chosen = {name: data[name] for name in self.stored}
        return chosen | {"cut": data["cut"] or 0, "final_options": final}


def _untimed(tournament: Tournament | None) -> Rules | None:
    return replace(tournament.season.rules, time_limit=0) if tournament else None


def _details_of(tournament: Tournament) -> dict[str, Any]:
    zone = tournament.league.zone
    starts_at, closes_at = tournament.starts_at.astimezone(zone), tournament.closes_at
    return {name: getattr(tournament, name) for name in ("place", "tables", "minutes", "cap")} | {
        "name": tournament.season.name,
        "day": starts_at.date(),
        "starts": starts_at.time(),
        "closes": closes_at.astimezone(zone).time() if closes_at else None,
        "timed": bool(tournament.season.rules.time_limit),
        "fee": f"{tournament.fee_cents / 100:.2f}" if tournament.fee_cents else "",
        "split": ", ".join(map(str, tournament.shares)),
    }
