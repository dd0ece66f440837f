"""Bringing a phone's quick games into a season for any four, or making a league of them."""

from collections.abc import Mapping, Sequence

from django.core.exceptions import ValidationError
from django.db import transaction

from players.access import Actor
from players.actions.claims import tie_account
from players.actions.leagues import start_league
from players.actions.roster import add_players
from players.live import touch_league
from players.locks import current_ids
from players.models import League, Player, Role, User
from players.roster import name_key
from scoring.actions.games import locked
from scoring.actions.moving import move_into_league
from scoring.models import Game
from scoring.queries.started import games_to_bring
from scoring.refusals import Conflict
from seasons.actions.lock import changing
from seasons.actions.pairs import count_for_each_player
from seasons.actions.seasons import open_season
from seasons.models import GameOffer, Season
from seasons.models.any_four import ANY_FOUR

# By the `name_key` of a name in the games: a roster player's id, or the name of a new player.
# A name that is left out stands for itself.
People = Mapping[str, int | str]

FIRST_SEASON = "All time"


@transaction.atomic
def keep_standings(
    user: User,
    phone: str,
    name: str,
    time_zone: str,
    games: Sequence[Game],
    people: People,
    *,
    plays_as: str = "",
) -> Season:
    """Makes a league of games that this phone started. Asked twice, it makes one.

    `plays_as` is the organizer's own name among the players.
    """
    league = start_league(user, name, time_zone, [])
    League.objects.filter(pk=league.pk).update(keeper_corrects=True)
    latest = max(games, key=lambda game: game.played_at)
    season = league.seasons.filter(any_four=True).first() or open_season(
        league, FIRST_SEASON, latest.card.rules, league.tonight(), **ANY_FOUR
    )
    by = Actor(Role.ORGANISER, phone, organiser_id=league.organisers.active().get(user=user).pk)
    if plays_as:
        [player] = add_players(league, [plays_as])
        tie_account(league, player, phone, by=by)
        by = by.but(player_id=player.pk)
    bring_games(season, games, people, by=by)
    return season


def bring_games(season: Season, games: Sequence[Game], people: People, *, by: Actor) -> None:
    """Makes games that `by`'s phone started count in the season. The caller checks who may."""
    with changing(season):
        league, allowed = season.league, _allowed_ids(season, by)
        roster: dict[str, Player] = {}
        for game in sorted(games, key=lambda game: game.pk):
            with locked(game):
                if game.league_id == league.pk:
                    continue
                if game.league_id or game.pk not in allowed:
                    raise _cannot_bring(game)
                for name in game.names:
                    if (key := name_key(name)) not in roster:
                        roster[key] = _player_for(league, people.get(key, name), name)
                move_into_league(game, league, roster, dispute_days=season.dispute_days, by=by)
                count_for_each_player(season, game)
                season.first_night = min(season.first_night, league.night_of(game.played_at))
        season.save(update_fields=["first_night"])
        GameOffer.objects.filter(game__in=games).delete()


def offer_games(season: Season, games: Sequence[Game], people: People, *, by: Actor) -> None:
    """Asks an organizer to bring a member's games. Until then they stay quick games."""
    with changing(season):
        allowed = _allowed_ids(season, by)
        for game in games:
            if game.pk not in allowed:
                raise _cannot_bring(game)
            keys = set(map(name_key, game.names))
            answers = {key: who for key, who in people.items() if key in keys}
            fields = {"season": season, "people": answers, **by.signature}
            GameOffer.objects.update_or_create(game=game, defaults=fields)


@transaction.atomic
def answer_offers(season: Season, offer_ids: Sequence[int], *, accept: bool) -> int:
    """Brings in, or turns down, only the listed offers. Returns how many were still waiting."""
    touch_league(season.league_id)
    offers = list(season.offers.filter(pk__in=offer_ids).select_related("game"))
    for offer in offers if accept else ():
        [player_id] = current_ids([offer.player_id or 0])
        by = Actor(Role.PLAYER, offer.phone_id, player_id or None)
        bring_games(season, [offer.game], offer.people, by=by)
    season.offers.filter(pk__in=offer_ids).delete()
    return len(offers)


def _allowed_ids(season: Season, by: Actor) -> set[int]:
    if not season.any_four:
        raise ValidationError("Quick games count only in a season for any four. Open one first.")
    return set(games_to_bring(by.phone_id, season.league_id).values_list("pk", flat=True))


def _cannot_bring(game: Game) -> Conflict:
    return Conflict(
        f"{game} cannot be brought: it was started on another phone or abandoned, or it or a copy "
        "of it is in a league already. Leave it out."
    )


def _player_for(league: League, who: int | str, name: str) -> Player:
    """The roster player that `who` stands for, added if new. `name` is as the game has it."""
    if isinstance(who, int) and (player := league.players.filter(pk=who).first()):
        return player.merged_into or player
    return add_players(league, [who if isinstance(who, str) else name], asked=True)[0]
