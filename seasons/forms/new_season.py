"""The form for a new season: how it is played, who plays, the rules and the first night."""

from dataclasses import replace
from datetime import datetime
from itertools import count
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from common.fields import NameField, NumberField, label_with_hint
from players.models import NAME_LENGTH, League
from players.roster import name_key
from scoring.forms.rules import RulesChoiceField
from seasons.actions.teams import Team
from seasons.forms.inputs import ClockField, DatesField, DayField
from seasons.forms.team_lines import read_teams, split_into, write_teams
from seasons.models import Entrant, Season
from seasons.models.any_four import ANY_FOUR
from seasons.models.seasons import MOST_GAMES
from seasons.queries.teams import taking_part

Format = Season.Format
KINDS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "single": ("Round robin", "Fixed pairs. Every team meets once.", {"format": Format.FIXED}),
    "double": (
        "Double round robin",
        "Fixed pairs. Every team meets twice.",
        {"format": Format.FIXED, "meetings": 2},
    ),
    "open": ("Open season", "No schedule. Whoever shows up plays.", {"format": Format.OPEN}),
    "rotating": (
        "Rotating partners",
        "A new partner each round. Players are ranked on their own.",
        {"format": Format.ROTATING},
    ),
    "drop_in": (
        "Drop-in nights",
        "Check who came, and tables are drawn. Players are ranked on their own.",
        {"format": Format.ROTATING, "drop_in": True},
    ),
    "any_four": (
        "Any four",
        "No schedule. Whoever is there plays, and players are ranked on their own.",
        ANY_FOUR,
    ),
}
MAX_ROUNDS = 100
MAX_DIVISIONS = 26
_UNSCHEDULED = ("open", "drop_in", "any_four")
_ROOM_FIELDS = ("nights", "tables", "round_minutes")
_SCHEDULE_FIELDS = (
    "start_time",
    "weeks_apart",
    "rounds_a_night",
    "fixture_games",
    "rounds",
    *_ROOM_FIELDS,
    "min_games",
)


class NewSeasonForm(forms.Form):
    """Starts from the league's last season, or else from its roster or what was `pasted`."""

    use_required_attribute = False  # some fields are in collapsed sections

    follows = forms.IntegerField(required=False, widget=forms.HiddenInput)  # the highest season id
    name = NameField(label="Season name")
    kind = forms.ChoiceField(
        label="How it is played",
        widget=forms.RadioSelect,
        choices=[(key, label_with_hint(name, line)) for key, (name, line, _) in KINDS.items()],
        error_messages={"required": "Pick how the season is played."},
    )
    pair_up = forms.BooleanField(label="Pair single names in the order listed", required=False)
    divisions = forms.CharField(
        label="Divisions (optional)",
        required=False,
        help_text="Their names, such as “East, West”, or how many. Teams fill them in the order "
        "listed: evenly, or up to each blank line.",
    )
    teams = forms.CharField(
        label="Who plays",
        required=False,
        strip=False,
        widget=forms.Textarea(
            attrs={
                "rows": 8,
                "spellcheck": "false",
                "placeholder": "Ann & Cal\nBook Club: Bea & Dee",
            }
        ),
        help_text="One pair or one player per line. A team name goes in front: “Book Club: Ann & "
        "Cal”.",
    )
    first_night = DayField(label="First night")
    start_time = ClockField(label="Starts at", required=False)
    weeks_apart = forms.TypedChoiceField(
        label="How often",
        coerce=int,
        required=False,
        empty_value=None,
        choices=[(1, "Every week"), (2, "Every two weeks"), (4, "Every four weeks")],
    )
    rounds_a_night = NumberField("Rounds per night", 1, 16, required=False)
    fixture_games = NumberField("Games per match", 1, MOST_GAMES, required=False)
    rounds = NumberField(
        "Rounds in all", 1, MAX_ROUNDS, required=False, help_text="Empty for a full rotation."
    )
    nights = NumberField("Nights", 1, MAX_ROUNDS, required=False)
    tables = NumberField("Tables", 1, 250, required=False)
    round_minutes = NumberField("Minutes per round", 10, 600, required=False)
    dates_off = DatesField(required=False)
    min_games = NumberField("Games needed for a rank", 0, 1000, required=False)

    def __init__(self, data: QueryDict | None, league: League, pasted: str = "") -> None:
        self.league, self.unpaired = league, False
        self.last = league.seasons.without_events().order_by("first_night", "pk").last()
        written, self.known = write_teams(_suggested_teams(league, self.last))
        previous = self.last or Season()
        taken = {name_key(name) for name in league.seasons.values_list("name", flat=True)}
        names = (f"Season {number}" for number in count(len(taken) + 1))
        tonight = league.tonight()
        initial = {field: getattr(previous, field) for field in _SCHEDULE_FIELDS} | {
            "name": next(name for name in names if name_key(name) not in taken),
            "follows": max(league.seasons.values_list("pk", flat=True), default=0),
            "kind": "single" if pasted or not (self.last or written) else _kind_of(previous),
            "teams": pasted or written,
            "first_night": self.last.night_from(tonight) if self.last else tonight,
        }
        super().__init__(data, initial=initial)
        self.fields["start_time"].help_text = f"{league.time_zone.replace('_', ' ')} time"
        self.fields["rules"] = RulesChoiceField(league, self.last.rules if self.last else None)

    def clean_divisions(self) -> list[str]:
        text = self.cleaned_data["divisions"]
        if text in map(str, range(MAX_DIVISIONS + 1)):
            return [f"Division {n}" for n in range(1, int(text) + 1)] if int(text) > 1 else []
        names = [" ".join(name.split()) for name in text.split(",") if name.strip()]
        if len(names) == 1 or len({name_key(name) for name in names}) < len(names):
            raise ValidationError(
                f"Type different names with commas between, or a number up to {MAX_DIVISIONS}."
            )
        if any(len(name) > NAME_LENGTH for name in names):
            raise ValidationError(f"A division’s name has at most {NAME_LENGTH} characters.")
        return names

    def clean_teams(self) -> list[Team]:
        lines = read_teams(self.cleaned_data["teams"], self.known)
        if self.cleaned_data.get("kind") not in ("single", "double"):
            return list(lines.values())
        singles = [number for number, team in lines.items() if len(team.names) == 1]
        self.unpaired = bool(singles)
        while self.cleaned_data["pair_up"] and len(singles) > 1:
            one, other = singles.pop(0), singles.pop(0)
            lines[one] = replace(lines[one], names=lines[one].names + lines.pop(other).names)
        if singles:
            raise ValidationError(
                f"Line {singles[0]}: {lines[singles[0]].names[0]} has no partner. Write a pair as "
                "“Ann & Cal”, or a team whose players come later as “Book Club:”."
            )
        if divisions := self.cleaned_data.get("divisions"):
            return split_into(divisions, lines, self.cleaned_data["teams"])
        return list(lines.values())

    def clean(self) -> None:
        if self.errors or self.cleaned_data["kind"] in _UNSCHEDULED:
            return
        plan = self.season
        start = datetime.combine(plan.first_night, plan.start_time, self.league.zone)
        last = start + (plan.rounds_a_night - 1) * plan.match_length(plan.fixture_games)
        if self.league.night_of(last) != self.league.night_of(start):
            self.add_error(
                "rounds_a_night",
                "A round would start after 4 a.m. Start earlier, or play fewer or shorter rounds.",
            )
        if plan.nights and plan.nights * plan.rounds_a_night > MAX_ROUNDS:
            self.add_error("nights", f"Nights can hold {MAX_ROUNDS} rounds in all. Plan fewer.")
        if plan.rotates and plan.nights and plan.rounds:
            self.add_error("rounds", "Give the nights or the rounds in all, and clear the other.")

    @property
    def season(self) -> Season:
        """The season as it would be saved."""
        first_night = self.cleaned_data["first_night"]
        return Season(league=self.league, first_night=first_night, **self.settings)

    @property
    def settings(self) -> dict[str, Any]:
        """The season's own fields. Those that this page does not ask for carry over."""
        carried = ("ranking", "dispute_days") if self.last else ()
        chosen = {field: self.cleaned_data[field] for field in (*_SCHEDULE_FIELDS, "dates_off")}
        if self.cleaned_data["kind"] in _UNSCHEDULED:  # the page hides the room
            chosen |= dict.fromkeys((*_ROOM_FIELDS, "dates_off"))
        return (
            {field: getattr(self.last, field) for field in carried}
            | {field: value for field, value in chosen.items() if value is not None}
            | KINDS[self.cleaned_data["kind"]][2]
        )


def _suggested_teams(league: League, last: Season | None) -> list[Team]:
    """The teams that finished the last season, or else each player on the roster."""
    entrants = taking_part(last).active() if last else Entrant.objects.none()
    teams = [
        Team(tuple(player.name for player in one.players), one.team_name, one.division)
        for one in entrants.select_related("first", "second").order_by("division", "pk")
        if not any(player.retired for player in one.players)
    ]
    roster = league.roster.filter(retired=False).order_by("pk")
    return teams or [Team((player.name,)) for player in roster]


def _kind_of(season: Season) -> str:
    if season.any_four:
        return "any_four"
    if season.rotates:
        return "drop_in" if season.drop_in else "rotating"
    if season.is_open:
        return "open"
    return "double" if season.meetings > 1 else "single"
