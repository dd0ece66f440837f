"""The seasons that are over: one from a spreadsheet, one with playoffs, and a mixer."""

from datetime import datetime, time
from itertools import combinations

from scoring.actions.rule_sets import save_rule_set
from scoring.engine import PRESETS, STANDARD, replay
from scoring.models import RuleSet
from seasons.actions.closing import close_season
from seasons.actions.playoffs import confirm_seeds, plan_playoffs
from seasons.actions.seasons import open_season
from seasons.actions.teams import Team
from seasons.models import Season
from seasons.queries.closing import contenders
from seasons.queries.fixtures import progress
from seasons.queries.standings import standings
from spadesleague.demo.club import SKILLS, TEAMS, Club
from spadesleague.demo.hands import play_out
from transfer.actions.imports import carry_out, new_import
from transfer.planning.plan import Answers, make_plan


def import_a_season(club: Club, weeks_ago: int) -> Season:
    name, lines = "The spreadsheet days", ["Date,Home,Away,Home score,Away score,Winner"]
    for number, pair in enumerate(combinations(TEAMS[:4], 2)):
        hands = play_out(club.rng, STANDARD, [SKILLS[team] for team in pair])
        cells = [club.weeks_ago(weeks_ago + 6 - number), *(team.team_name for team in pair)]
        game = replay(STANDARD, hands)
        # Nobody kept the first night's score, only who won.
        result = [*game.totals, ""] if number else ["", "", pair[game.winner or 0].team_name]
        lines.append(",".join(map(str, [*cells, *result])))
    sheet = "\n".join(lines).encode()
    club.set_clock(club.weeks_ago(weeks_ago), 13)
    club.league.refresh_from_db()
    record = new_import(club.league, name, "made-up-results.csv", sheet, by=club.organiser)
    carry_out(record, make_plan(club.league, name, sheet, Answers()), by=club.organiser)
    return _close(club.league.seasons.get(name=name))


def play_a_season_with_playoffs(club: Club, weeks_ago: int) -> Season:
    """Five weeks for six teams, and a sixth for the top four."""
    club.set_clock(first_night := club.weeks_ago(weeks_ago), 12)
    rules, fixed = PRESETS["black"], Season.Format.FIXED
    season = open_season(
        club.league, "Black Spades Cup", rules, first_night, TEAMS[:6], format=fixed
    )
    _play_the_schedule(club, season)

    last_night = datetime.combine(club.weeks_ago(weeks_ago - 5), time(18), club.league.zone)
    plan_playoffs(season, 4, starts_at=last_night, third_place=True)
    confirm_seeds(season, [row.id for row in standings(season).rows[:4]], best_of=[1, 3])
    for playoff_round in (1, 2):
        for fixture in season.fixtures.filter(playoff_round=playoff_round):
            club.clock.moment = fixture.starts_at
            while not progress(fixture).over:
                club.play(fixture)
    return _close(season)


def play_a_mixer(club: Club, weeks_ago: int) -> Season:
    """Five players, each partnering each of the others once, to a short target."""
    club.set_clock(first_night := club.weeks_ago(weeks_ago), 12)
    saved = save_rule_set(
        RuleSet(league=club.league), name="Short and sweet", rules=STANDARD.but(target=250)
    )
    season = open_season(
        club.league,
        "Partner mixer",
        saved.rules,
        first_night,
        [Team(team.names[:1]) for team in TEAMS[:5]],
        format=Season.Format.ROTATING,
        rounds_a_night=3,
    )
    _play_the_schedule(club, season)
    return _close(season)


def _play_the_schedule(club: Club, season: Season) -> None:
    for fixture in season.fixtures.all():
        club.clock.moment = fixture.starts_at
        club.play(fixture)


def _close(season: Season) -> Season:
    season.league.refresh_from_db()
    close_season(season, contenders(season)[0][0].id)
    return season
