"""Stores a file's checked rows under new ids, a turn at a time."""

from typing import Any

from django.db.models import Model

from common.batch import Batch
from players.actions.leagues import make_secrets
from players.models import NAME_LENGTH, League, Player, User
from scoring.actions.hands import hand_rows
from scoring.models import Dispute, Game, Revision, Seat
from seasons.actions.consequences import advance
from seasons.actions.lasting_teams import tie_entrants
from seasons.models import SeasonGame
from transfer.actions.turns import HiddenLeague, in_turns
from transfer.league_file.format import with_seats
from transfer.league_file.parts import forward_references
from transfer.league_file.reading import Contents
from transfer.league_file.staging import GAME_PARTS, LEAGUE_PARTS

_NUMEROUS: tuple[type[Model], ...] = (Revision, SeasonGame)
_ORM_ROW = 5  # a row that the ORM writes takes as long as this many of a `Batch`


def save_league(hidden: HiddenLeague, contents: Contents) -> None:
    """Saves all that is not part of a game. The league's own row is saved already."""
    # The fields that refer to rows not stored yet are saved afterward.
    waiting = [
        (row, field.name, target)
        for part in LEAGUE_PARTS
        for field in forward_references(part)
        for row in contents.of(part.model).values()
        if (target := getattr(row, field.name))
    ]
    for row, name, _ in waiting:
        setattr(row, name, None)
    for part in LEAGUE_PARTS:
        unsaved = (row for row in contents.of(part.model).values() if row is not hidden.league)
        for rows in in_turns((row, _ORM_ROW) for row in unsaved):
            with hidden.turn():
                part.model._base_manager.bulk_create(rows)
    for references in in_turns((one, _ORM_ROW) for one in waiting):
        with hidden.turn():
            for row, name, target in references:
                setattr(row, name, target)
                row.save(update_fields=[name])


def save_games(hidden: HiddenLeague, contents: Contents, seats: list[Seat]) -> None:
    """Saves a few whole games in one turn."""
    rows: dict[type[Model], list[Any]] = {
        part.model: list(contents.of(part.model).values()) for part in GAME_PARTS
    }
    players = contents.known(Player)

    def new_id(file_id: int) -> int:
        return players[file_id].pk

    for game in rows[Game]:
        game.snapshot = with_seats(game.snapshot, new_id)
    for change in rows[Revision] + rows[Dispute]:
        change.data = with_seats(change.data, new_id)
    # Most rows need no id back, so they are prepared before the write lock is taken.
    needs_id = _referred_to(contents, _NUMEROUS)
    batches = [Batch(seats), Batch([hand for game in rows[Game] for hand in hand_rows(game)])]
    for model in _NUMEROUS:
        batches.append(Batch([row for row in rows[model] if id(row) not in needs_id]))
        rows[model] = [row for row in rows[model] if id(row) in needs_id]
    with hidden.turn():
        for model, of_model in rows.items():
            model._base_manager.bulk_create(of_model)
        for batch in batches:
            batch.write()


def publish(hidden: HiddenLeague, key: str, user: User) -> None:
    """Gives the league its address and its organizer. Until then nothing leads to it."""
    league = hidden.league
    with hidden.turn():
        tie_entrants(league.pk)  # a file of format 1 has no teams
    for season in league.seasons.select_related("league"):
        with hidden.turn():
            advance(season)  # an earlier version may have left one behind
    with hidden.turn():
        League.objects.filter(pk=league.pk).update(key=key, hidden_at=None)
        league.organisers.create(user=user, name=user.username[:NAME_LENGTH])
        make_secrets(league)


def _referred_to(contents: Contents, models: tuple[type[Model], ...]) -> set[int]:
    """The `id()` of each object of these models that another row refers to."""
    return {
        id(getattr(row, field.name))
        for part in GAME_PARTS
        for field in part.fields
        if field.related_model in models
        for row in contents.of(part.model).values()
    }
