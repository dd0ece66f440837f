from django.apps import apps
from django.db import transaction
from django.utils import timezone

from players.actions.links import join_path, organiser_path
from players.actions.roster import add_players
from players.live import touch_games, touch_league
from players.models import NAME_LENGTH, League, Organiser, User
from players.queries import DOUBLE_TAP, leagues_run_by
from players.signals import time_zone_changed


@transaction.atomic
def create_league(name: str, time_zone: str, user: User | None = None) -> League:
    """Without a user it has no organizer until someone opens its organizer link."""
    league = League.objects.create(name=name, time_zone=time_zone)
    make_secrets(league)
    if user:
        Organiser.objects.create(league=league, user=user, name=user.username[:NAME_LENGTH])
    return league


def make_secrets(league: League) -> None:
    """Makes whichever the league lacks of its join link, organizer link and calendar secret."""
    join_path(league)
    organiser_path(league)
    # By label, because the model lives in a higher app.
    apps.get_model("seasons.Calendar").objects.get_or_create(league=league)


@transaction.atomic
def start_league(user: User, name: str, time_zone: str, names: list[str]) -> League:
    """A league with its first players. Sending the form twice makes one league."""
    User.objects.select_for_update().get(pk=user.pk)
    recent = leagues_run_by(user).filter(created_at__gt=timezone.now() - DOUBLE_TAP)
    just_made = recent.filter(name=name, time_zone=time_zone)
    league = just_made.first() or create_league(name, time_zone, user)
    add_players(league, names)
    return league


@transaction.atomic
def change_league(
    league: League, *, name: str, time_zone: str, closed: bool, keeper_corrects: bool | None = None
) -> None:
    """Saves the settings. With a `keeper_corrects` of None, that one stays as it is."""
    touch_league(league.pk)
    stored = League.objects.filter(pk=league.pk)
    settings: dict[str, object] = {"name": name, "time_zone": time_zone, "closed": closed}
    if keeper_corrects is not None:
        settings["keeper_corrects"] = keeper_corrects
    if stored.exclude(**settings).exists():
        touch_games(league=league)
    was = stored.get().zone
    stored.update(**settings)
    if was.key != time_zone:
        time_zone_changed.send(League, league=stored.get(), was=was)


@transaction.atomic
def pin_announcement(league: League, text: str) -> None:
    """Replaces the league's announcement. Empty text takes it down."""
    touch_league(league.pk)
    League.objects.filter(pk=league.pk).update(announcement=text)
