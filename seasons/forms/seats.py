"""Who sits down to a league game, and its final score if it was kept on paper."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import QueryDict
from django.utils import timezone

from common.fields import NameField, NumberField
from common.keys import derived_key
from common.repeats import RequestKeyForm
from players.access import Actor
from players.forms.merged_names import QUESTION_PREFIX, ask_who_is_meant
from players.models import Player
from players.roster import by_name, name_key
from scoring.results import MOST_TOTAL, Result
from seasons.forms.inputs import DayField
from seasons.models import Season
from seasons.queries.fixtures import Progress, own_seats

GUEST = "guest"
LONG_BEFORE = timedelta(days=31)  # its season, so that a score's date may be a slip


class SeatsForm(RequestKeyForm):
    """Seats a match's next game, or any four players if there is no match.

    Once valid, `seats` has a player or a guest's name for each seat, clockwise.
    """

    use_required_attribute = False  # the seats may be in a collapsed section

    number = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, data: QueryDict | None, season: Season, actor: Actor, now: Progress | None = None
    ) -> None:
        super().__init__(data, initial={"number": now and now.next_number})
        self.season, self.actor, self.now = season, actor, now
        self.seats: list[Player | str] = []
        if season.any_four:  # Next game names the game that it follows
            self.fields["after"] = forms.ModelChoiceField(
                season.league.games.filter(in_season__season=season),
                to_field_name="key",
                required=False,
                widget=forms.HiddenInput,
            )
        self.side_names = now.fixture.side_names if now else ["One side", "The other side"]
        own = own_seats(now.fixture) if now else [None] * 4
        usual = [p and p.pk for p in now.seats] if now else [actor.player_id, None, None, None]
        roster = season.league.roster.filter(Q(retired=False) | Q(pk__in=usual))
        self.players = {str(player.pk): player for player in by_name(roster)}
        names = [(pk, player.name) for pk, player in self.players.items()]
        for seat, owner in enumerate(own):
            self.fields[f"seat_{seat}"] = forms.ChoiceField(
                label=f"In {owner}’s seat" if owner else f"Player {seat + 1}",
                required=False,
                initial=usual[seat],
                choices=[("", "Pick…"), *names, (GUEST, "A new guest…")],
                error_messages={"invalid_choice": "They have left the roster. Pick again."},
            )
            self.fields[f"guest_{seat}"] = NameField(
                label="Guest’s name",
                required=False,
                help_text="If the roster has that name already, add a last initial.",
            )

    @property
    def sides(self) -> list[dict[str, Any]]:
        return [
            {
                "name": name,
                "seats": [(self[f"seat_{n}"], self[f"guest_{n}"]) for n in (side, side + 2)],
            }
            for side, name in enumerate(self.side_names)
        ]

    @property
    def game_key(self) -> str:
        """The new game's key, which is the same only for a repeat of this request."""
        return derived_key(self.season.league.key, self.cleaned_data["request_key"])

    @property
    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith(QUESTION_PREFIX)]

    @property
    def seats_in_question(self) -> bool:
        prefixes = ("seat_", "guest_", QUESTION_PREFIX, "__all__")
        return any(name.startswith(prefixes) for name in self.errors)

    def clean(self) -> None:
        if self.errors:
            return
        picked = [self.cleaned_data[f"seat_{seat}"] for seat in range(4)]
        if not self.may_seat_nobody(picked):
            chosen: list[Player | str] = [
                self.players.get(pick) or self.cleaned_data[f"guest_{seat}"]
                for seat, pick in enumerate(picked)
            ]
            guests = [who for who in chosen if isinstance(who, str)]
            meant = ask_who_is_meant(self, self.season.league, guests) if guests else {}
            for seat, who in enumerate(chosen):
                self._seat(seat, picked[seat], meant.get(who, who) if isinstance(who, str) else who)
        for_others = self.now.has(self.actor) if self.now else self.season.any_four
        if self.errors or self.actor.organises or for_others:
            return
        if self.players.get(str(self.actor.player_id)) not in self.seats:
            raise ValidationError("Put yourself in a seat. Only an organizer does this for others.")

    def may_seat_nobody(self, picked: Sequence[str]) -> bool:
        return False

    def _seat(self, seat: int, pick: str, who: Player | str) -> None:
        if not who and pick == GUEST:
            self.add_error(f"guest_{seat}", "Type the guest’s name.")
        elif not who:
            self.add_error(f"seat_{seat}", "Pick who sits here.")
        elif name_key(str(who)) in (name_key(str(other)) for other in self.seats):
            self.add_error(f"seat_{seat}", f"{who} already has a seat. Pick someone else.")
        else:
            self.seats.append(who)


class FinalScoreForm(SeatsForm):
    night = DayField(label="Played on", required=False)
    doubted: date | None = None  # a night that must be confirmed, by posting it as `sure_of`

    def __init__(
        self, data: QueryDict | None, season: Season, actor: Actor, now: Progress | None = None
    ) -> None:
        super().__init__(data, season, actor, now)
        self.tonight = season.league.tonight()
        due = season.league.night_of(now.fixture.starts_at) if now else self.tonight
        self.initial["night"] = min(due, self.tonight)
        if now and now.in_play:  # started by mistake, and then kept on paper
            self.initial["number"] = next(n for n, game in now.games.items() if game == now.in_play)
        for side, name in enumerate(self.side_names):
            self.fields[f"points_{side}"] = NumberField(
                name if now else f"Players {side + 1} & {side + 3} scored",
                -MOST_TOTAL,
                MOST_TOTAL,
            )

    def may_seat_nobody(self, picked: Sequence[str]) -> bool:
        """Allows a score with no seats where a team has no players yet."""
        if not self.now or all(self.now.seats):
            return False
        return list(picked) == [str(player.pk) if player else "" for player in self.now.seats]

    def clean_night(self) -> date:
        night: date = self.cleaned_data["night"] or self.initial["night"]
        if night > timezone.localdate(timezone=self.season.league.zone):
            raise ValidationError("That day has not come yet. Pick the night it was played.")
        if night < min(self.season.first_night, self.initial["night"]) - LONG_BEFORE:
            self.doubted = night
            if self.data.get("sure_of") != str(night):
                raise ValidationError(
                    f"That is long before {self.season} began. Fix the date, or confirm it below."
                )
        return night

    @property
    def result(self) -> Result:
        return Result.final_score(self.cleaned_data["points_0"], self.cleaned_data["points_1"])

    @property
    def played_at(self) -> datetime:
        """Now, for tonight. For an earlier night, the match's latest time on it, or the usual."""
        night, league = self.cleaned_data["night"], self.season.league
        if night >= self.tonight:
            return timezone.now()
        games = self.now.games.values() if self.now else ()
        known = (
            [self.now.fixture.starts_at, *(game.played_at for game in games)] if self.now else []
        )
        usual = datetime.combine(night, self.season.start_time, league.zone)
        return max((at for at in known if league.night_of(at) == night), default=usual)
