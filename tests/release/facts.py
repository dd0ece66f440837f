"""Standings, cards and histories as plain data, read through the public Python names only.

The same code runs against the first release and against this one. It names no ids and none of
the pages' wording, so that a league's copy has the same facts as the league.
"""

import json

from players.models import Player
from seasons.queries.standings import standings


def league_facts(league):
    return {
        **_values(league, "name time_zone closed"),
        "players": [_values(one, "name retired merged_into") for one in _all(league.players)],
        "seasons": [_season(season) for season in _all(league.seasons)],
        "games": [game_facts(game) for game in _all(league.games)],
    }


def game_facts(game):
    card = game.card
    entry_facts = "key dealer opened revision voided corrected inserted late_bid"
    return {
        **_values(game, "names side_names played_at ended_at status disputed ended_by"),
        **_values(game, "points_0 points_1 outcome_0 outcome_1"),
        "card": {
            **_values(card, "dealer revision abandoned declared_in amended_in reshaped_in"),
            "rules": card.rules.to_dict(),
            "hands": [_values(one, entry_facts) | one.hand.to_dict() for one in card.entries],
            "totals": _plain([row.totals for row in card.sheet.rows]),
            "in_play": _plain(card.in_play.hand.to_dict()),
        },
        "history": [
            _signed(one, "number kind hand reason") | _data(one) for one in _all(game.revisions)
        ],
        "disputes": [
            _signed(dispute, "kind hand reason side state closed_at")
            | _data(dispute)
            | {"moves": [_signed(move, "act note") for move in _all(dispute.moves)]}
            for dispute in _all(game.disputes)
        ],
    }


def _season(season):
    record = "form forfeit_wins forfeit_losses points_for points_against"
    return {
        **_values(season, "name format first_night closed_at champion"),
        "standings": [
            _values(row, "name rank disputed games_behind") | _values(row.record, record)
            for row in standings(season).rows
        ],
        "matches": [
            _values(match, "side_names starts_at table games playoff_round playoff_slot")
            | {"points": [_values(one.game, "points_0 points_1") for one in _all(match.played)]}
            for match in _all(season.fixtures)
        ],
        "seeds": [_values(seed, "number entrant") for seed in _all(season.playoff.seeds)]
        if hasattr(season, "playoff")
        else [],
    }


def _signed(row, names):
    return _values(row, f"role player organiser created_at {names}")


def _data(change):
    seats = [Player.objects.get(pk=pk).name for pk in change.data.get("seats", ())]
    return {"data": change.data | ({"seats": seats} if seats else {})}


def _all(related):
    return related.order_by("number" if hasattr(related.model, "number") else "pk")


def _values(thing, names):
    return _plain({name: getattr(thing, name) for name in names.split()})


def _plain(value):
    return json.loads(json.dumps(value, default=str))
