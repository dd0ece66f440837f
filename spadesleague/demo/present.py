"""The season that is being played, and what has happened at its tables."""

from collections.abc import Callable
from datetime import datetime, time, timedelta

from players.actions.leagues import pin_announcement
from scoring import changes
from scoring.actions.corrections import apply_change
from scoring.actions.disputes import Act, make_move, raise_dispute
from scoring.actions.notices import accept_result
from scoring.changes import Change
from scoring.engine import NIL, STANDARD, Hand, replay
from scoring.models import Dispute, Game
from scoring.results import Result
from seasons.actions.forfeits import claim_forfeit, confirm_forfeit
from seasons.actions.move_requests import ask_to_move
from seasons.actions.night import enter_result
from seasons.actions.playoffs import plan_playoffs
from seasons.actions.schedule import change_fixture
from seasons.actions.seasons import open_season
from seasons.models import Fixture, Season
from spadesleague.demo.club import SUBSTITUTE, TEAMS, Club, sides_of
from spadesleague.demo.hands import deciding_book, is_plain, with_a_book_moved

WEEKS_PLAYED, WEEKS = 8, 11  # late enough for a team to have clinched a playoff spot
BOSTON = Hand(bids=(5, 1, 5, 1), team_books=(13, 0))
RENEGE = Hand(bids=(3, 4, 3, 2), team_books=(6, 7), reneges=(0, 1))
ADJUSTED = Hand(bids=(3, 3, 3, 3), team_books=(6, 7), adjust=(0, -30), note="Table talk")
MISDEAL = Hand(misdeal=True)
# 282 to 248, with the side behind on 8 bags.
TONIGHT = [
    Hand(bids=(4, 3, 3, 2), team_books=(8, 5)),
    Hand(bids=(NIL, 4, 5, 3), team_books=(6, 7), books=(0, None, None, None)),
    Hand(bids=(4, 2, 3, 2), team_books=(6, 7)),
    Hand(bids=(2, 3, 4, 1), team_books=(6, 7)),
    Hand(bids=(3, 2, 4, 2), team_books=(7, 6)),
]


def play_until_tonight(club: Club) -> Season:
    club.set_clock(first_night := club.weeks_ago(WEEKS_PLAYED), 12)
    season = open_season(
        club.league,
        "This season",
        STANDARD,
        first_night,
        TEAMS,
        format=Season.Format.FIXED,
        meetings=2,
        nights=WEEKS,
        tables=len(TEAMS) // 2,
        round_minutes=90,
    )
    finals = datetime.combine(club.weeks_ago(WEEKS_PLAYED - WEEKS), time(18), club.league.zone)
    plan_playoffs(season, 4, starts_at=finals)
    for fixture in season.fixtures.all()[: WEEKS_PLAYED * len(TEAMS) // 2]:
        club.clock.moment = fixture.starts_at
        week = season.week_of(club.league.night_of(fixture.starts_at))
        SCRIPTED_MATCHES.get((week, fixture.table), Club.play)(club, fixture)
    return season


def start_tonight(club: Club, season: Season) -> Game:
    """Starts one match 35 minutes ago, between teams that have no open dispute."""
    arguing = set(season.games.get(game__disputed=True).entrant_ids)
    to_play = season.fixtures.filter(played=None)
    fixture = next(one for one in to_play if arguing.isdisjoint(one.entrant_ids))
    began = club.clock.present.replace(second=0, microsecond=0) - timedelta(minutes=35)
    club.clock.moment = began = began - timedelta(minutes=began.minute % 5)
    change_fixture(fixture, starts_at=began)
    game = club.start_match(fixture)
    club.score(game, TONIGHT)
    return game


def plan_ahead(club: Club, season: Season) -> None:
    """One team asks to move next week's match, and the organizer pins some news."""
    fixture = season.fixtures.filter(starts_at__gt=club.clock.present + timedelta(days=2))[0]
    asker, note = club.actor_among(sides_of(fixture)[0]), "I’m working late that night."
    ask_to_move(fixture, fixture.starts_at + timedelta(days=2), by=asker, note=note)
    pin_announcement(club.league, "Potluck on playoff night. Bring a dish, and come at 5.")


def _a_substitute(club: Club, fixture: Fixture) -> None:
    home, away = sides_of(fixture)
    game = club.start_match(fixture, [home[0], away[0], club.players[SUBSTITUTE], away[1]])
    club.score(game, club.deal(fixture))


def _a_forfeit(club: Club, fixture: Fixture) -> None:
    club.clock.wait(minutes=30)
    came = club.actor_among(sides_of(fixture)[0])
    claim = claim_forfeit(fixture, 0, by=came, note="We waited half an hour. Flat tire, they say.")
    club.clock.wait(minutes=12)
    confirm_forfeit(claim, by=club.organiser)


def _scored_on_paper(club: Club, fixture: Fixture) -> None:
    result = Result.final_score(*replay(fixture.rules, club.deal(fixture)).totals)
    club.clock.wait(minutes=70)
    enter_result(fixture, 1, result, sides=fixture.entrant_ids, by=club.organiser)


def _a_correction(club: Club, fixture: Fixture) -> None:
    game, hands = club.start_match(fixture), club.deal(fixture)
    slip = next(index for index, hand in enumerate(hands) if index and is_plain(hand))
    club.score(game, [*hands[:slip], with_a_book_moved(hands[slip], 0)])
    club.clock.wait(seconds=45)
    change, keeper = _correction(game, slip, hands[slip]), club.keeper(game.players)
    apply_change(game, change, by=keeper, reason="My thumb hit the key next door.")
    club.score(game, hands[slip + 1 :])
    club.clock.wait(minutes=2)
    losers = game.players[int(game.card.sheet.winner == 0) :: 2]
    accept_result(game, by=club.actor_among(losers), revision=game.card.revision)


def _an_upset_with_an_adjustment(club: Club, fixture: Fixture) -> None:
    """The weaker team wins, which keeps the race for the last playoff spot open."""
    skills, hands = club.skills(fixture), club.deal(fixture, {2: ADJUSTED})
    while replay(fixture.rules, hands).winner != skills.index(min(skills)):
        hands = club.deal(fixture, {2: ADJUSTED})
    club.score(club.start_match(fixture), hands)


def _a_dispute_upheld(club: Club, fixture: Fixture) -> None:
    dispute = _a_close_game(club, fixture, "The last book was ours. I cut it with the four.")
    ours, theirs = (
        club.actor_among(dispute.game.players[side::2]) for side in (dispute.side, 1 - dispute.side)
    )
    for minutes, by, act, note in (
        (4, theirs, Act.CONTEST, "I thought my partner cut over you."),
        (3, ours, Act.COMMENT, "That was the book before. Your partner was out of spades by then."),
        (9, theirs, Act.COMMENT, "Could be. We had swept the cards up, so I can’t swear to it."),
        (25, club.organiser, Act.UPHOLD, "I asked all four, and three remember the cut."),
    ):
        club.clock.wait(minutes=minutes)
        make_move(dispute, act, by=by, note=note)


def _a_dispute_still_open(club: Club, fixture: Fixture) -> None:
    _a_close_game(club, fixture, "We were shorted a book. It got swept into their pile.")


def _a_close_game(club: Club, fixture: Fixture, reason: str) -> Dispute:
    """Plays a game that one book decides, and has the losers dispute that book."""
    hands = club.deal(fixture)
    while not (found := deciding_book(fixture.rules, hands)):
        hands = club.deal(fixture)
    game = club.start_match(fixture)
    club.score(game, hands)
    club.clock.wait(minutes=6)
    losers = game.players[int(game.card.sheet.winner == 0) :: 2]
    return raise_dispute(
        game, _correction(game, *found), by=club.actor_among(losers), reason=reason
    )


def _correction(game: Game, index: int, hand: Hand) -> Change:
    entry = game.card.standing[index]
    return changes.correct(entry.key, hand, replaces=entry.revision)


# By week and table.
SCRIPTED_MATCHES: dict[tuple[int, str], Callable[[Club, Fixture], object]] = {
    (1, "3"): _scored_on_paper,
    (2, "1"): lambda club, fixture: club.play(fixture, {3: MISDEAL}),
    (3, "4"): _a_forfeit,
    (4, "2"): lambda club, fixture: club.play(fixture, {4: RENEGE}),
    (5, "3"): _a_substitute,
    (6, "1"): lambda club, fixture: club.play(fixture, {2: BOSTON}),
    (6, "2"): _a_dispute_upheld,
    (7, "4"): _a_correction,
    (8, "1"): _a_dispute_still_open,
    # Recent, and not yet accepted, so it is on the organizer's list.
    (8, "4"): _an_upset_with_an_adjustment,
}
