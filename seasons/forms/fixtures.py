"""Adding and moving matches, claiming forfeits, and drawing a drop-in night."""

from datetime import datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models.functions import Concat, Lower
from django.http import QueryDict
from django.utils import timezone

from common.fields import NameField, NoteField, NumberField, RequestKeyField, set_choices
from common.repeats import content_key
from players.roster import names_in, parse_roster
from scoring.forms.rules import RulesChoiceField
from seasons.forms.inputs import ClockField, DayField
from seasons.models import Fixture, Season
from seasons.models.seasons import MOST_GAMES
from seasons.queries.fixtures import SIDES


class FixtureForm(forms.Form):
    day = DayField(label="Date")
    time = ClockField(label="Time")
    table = NameField(label="Table or place", required=False)
    games = NumberField("Games", 1, MOST_GAMES)

    def __init__(self, data: QueryDict | None, fixture: Fixture) -> None:
        self.season = fixture.season
        starts_at = fixture.starts_at.astimezone(self.season.league.zone)
        initial = {"table": fixture.table, "games": fixture.games}
        super().__init__(
            data, initial=initial | {"day": starts_at.date(), "time": starts_at.time()}
        )
        self.fields["rules"] = RulesChoiceField(self.season.league, fixture.rules)
        if fixture.playoff_round:
            del self.fields["games"]  # the playoffs say how long a series is

    @property
    def facts(self) -> dict[str, Any]:
        """The cleaned data, as keyword arguments for a Match."""
        facts = dict(self.cleaned_data)
        day, time, rules = (facts.pop(name) for name in ("day", "time", "rules"))
        return facts | {
            "starts_at": datetime.combine(day, time, self.season.league.zone),
            "options": None if rules == self.season.rules else rules.to_dict(),
        }


class NewFixtureForm(FixtureForm):
    key = RequestKeyField()  # a RequestKeyForm's, under the name that this route has always taken
    data: QueryDict

    def __init__(self, data: QueryDict | None, season: Season) -> None:
        zone = season.league.zone
        starts_at = datetime.combine(timezone.localdate(timezone=zone), season.start_time, zone)
        super().__init__(
            data, Fixture(season=season, starts_at=starts_at, games=season.fixture_games)
        )
        entrants = season.entrants.active().select_related("first", "second")
        entrants = entrants.order_by(Lower(Concat("team_name", "first__name")))
        labels = {"home": "Team", "away": "Against"}
        if season.rotates:
            labels = dict(zip(SIDES, ("Player", "With", "Against", "And"), strict=True))
        for side, label in labels.items():
            self.fields[side] = forms.ModelChoiceField(
                entrants,
                label=label,
                empty_label="Pick…",
                error_messages=dict.fromkeys(["required", "invalid_choice"], "Pick who plays."),
            )
        self.sides = [self[side] for side in labels]

    def clean_key(self) -> str:
        return content_key(self.data)

    def clean(self) -> None:
        entrants = [self.cleaned_data[side] for side in SIDES if side in self.cleaned_data]
        seated = [who for entrant in entrants for who in entrant.players or [entrant]]
        if twice := next((who for who in seated if seated.count(who) > 1), None):
            raise ValidationError(f"{twice} cannot take two places at one table. Pick again.")


class ForfeitForm(forms.Form):
    winner = forms.TypedChoiceField(
        label="Who didn’t show?",
        widget=forms.RadioSelect,
        coerce={"0": 0, "1": 1, "neither": None}.get,
        error_messages={"required": "Pick who didn’t show."},
    )
    note = NoteField(label="Note (optional)", required=False)

    def __init__(self, data: QueryDict | None, fixture: Fixture, own_side: int | None) -> None:
        super().__init__(data, initial={"winner": own_side})
        home, away = fixture.side_names
        neither = "Neither side came: a double forfeit"
        set_choices(self.fields["winner"], [("1", home), ("0", away), ("neither", neither)])


class DrawForm(forms.Form):
    guests = forms.CharField(
        label="New faces",
        required=False,
        widget=forms.Textarea(attrs={"rows": 2}),
        help_text="One per line.",
    )

    def __init__(self, data: QueryDict | None, season: Season, ticked: list[int]) -> None:
        super().__init__(data, initial={"players": ticked})
        self.fields["players"] = forms.ModelMultipleChoiceField(
            season.league.roster.filter(retired=False).order_by(Lower("name")),
            label="Who came?",
            required=False,
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "invalid_choice": "Someone has just left the roster. Check them again."
            },
        )

    def clean_guests(self) -> list[str]:
        return names_in(parse_roster(self.cleaned_data["guests"]))


class PushBackForm(forms.Form):
    night = DayField()
