"""Playoffs put through results, corrections and withdrawals in any order."""

import random

import pytest

from players.access import HOST
from scoring.models import Game
from scoring.results import Result
from seasons.actions.games import record_fixture
from seasons.actions.playoffs import rule_on
from seasons.actions.teams import bring_back, withdraw
from seasons.models import Season
from seasons.queries.bracket_rounds import ruling_sentences, trees_of
from seasons.queries.fixtures import progress_of
from seasons.queries.playoff_questions import questions
from tests.kit import correct_score
from tests.seasons.playoff_kit import bracket_in, field_of

pytestmark = pytest.mark.django_db

SCORES = [(500, 300), (300, 500)]


def upset(season, chance):
    """Corrects a score, or has a team withdraw or come back."""
    games = list(Game.objects.filter(in_season__season=season).order_by("pk"))
    team = chance.choice(list(season.entrants.order_by("pk")))
    if games and chance.random() < 0.6:
        game = chance.choice(games)
        correct_score(game, game.points_1, game.points_0)
    else:
        (bring_back if team.withdrawn_at else withdraw)(team, by=HOST)


@pytest.mark.parametrize("seed", [*range(4), 69])
def test_the_bracket_never_sticks_and_offers_only_what_can_be_played(seed):
    chance = random.Random(seed)
    plan = {"double": True, "reset_final": True} if seed % 4 else {"third_place": True}
    season, upsets = field_of(chance.randint(4, 6), games=chance.choice([1, 1, 3]), **plan), 6
    season.format = Season.Format.OPEN  # so that a team's return schedules no round robin
    season.save()
    while True:
        bracket = bracket_in(season)
        offered = [one.fixture for one in progress_of(season.fixtures.all()) if one.next_number]
        playing = [team for fixture in offered for team in fixture.entrant_ids]
        assert {fixture.spot for fixture in offered} == {match.spot for match in bracket.ready}
        assert len(playing) == season.entrants.active().filter(pk__in=playing).count()
        assert not bracket.out_of_date
        assert trees_of(bracket)
        asked = questions(bracket)
        if upsets and chance.random() < 0.35:
            upset(season, chance)
            upsets -= 1
        elif asked:
            answer = chance.choice(asked[0].answers)
            fresh = Season.objects.get(pk=season.pk)
            rule_on(fresh, asked[0].key, answer.key, "We talked it over.", by=HOST)
        elif offered:
            result = Result.final_score(*chance.choice(SCORES))
            record_fixture(chance.choice(offered), result, by=HOST)
        else:
            break
    assert bracket.places.keys() == set(bracket.seeded)
    assert len(ruling_sentences(bracket)) == bracket.playoff.rulings.count()
