"""A league small enough to work out with a pencil. Games go to 200, and 5 bags cost 50.

Book Club is Ann & Cal, and Jokers is Bea & Dee. Bids and books go Ann, Bea, Cal, Dee.

               bids        books      Book Club                    Jokers
January 2      4 3 3 2     8-5        71, 1 bag              71    50                       50
               a misdeal
               nil 4 5 3   0 3 7 3    nil, 52, 2 bags       223    set                     -20
               That hand was corrected, which left the one after it uncounted.
January 9      3 2 4 2     10-3       73, 3 bags             73    set                     -40
(Eve for Cal)  a voided hand
               4 bn 4 6    3 0 3 7    set                    -7    blind nil, 61, 1 bag    221
January 16     Jokers forfeit. A final score alone, 210 to 190. One game abandoned, one in play.
June 5, in     2 nil 2 4   9, Bea 1   45, 5 bags, -50        -5    nil lost, renege, set  -140
the next       6 1 6 1     13-0       121, 1 bag, a Boston  116    set                    -160
season         5 2 4 2     9-4        90                    206    40                     -120
"""

from datetime import UTC, date, datetime

from players.access import HOST
from scoring import changes
from scoring.actions.games import revise
from scoring.engine import STANDARD, Hand
from scoring.results import Result
from stats.ledger import ledger_of
from tests.kit import hand, make_entrant, make_league, make_season, play, players_of, season_game

RULES = STANDARD.but(target=200, bag_limit=5, bag_penalty=50)


def evening(month, day, hour=20):
    return datetime(2026, month, day, hour, tzinfo=UTC)


def correct(game, number, fixed):
    entry = game.card.standing[number - 1]
    revise(game, changes.correct(entry.key, fixed, replaces=entry.revision), by=HOST)


def ledger_now(league):
    league.refresh_from_db()
    return ledger_of(league)


def two_teams(season):
    return (
        make_entrant(season, "Book Club", ["Ann", "Cal"]),
        make_entrant(season, "Jokers", ["Bea", "Dee"]),
    )


class SmallLeague:
    def __init__(self):
        self.league = make_league()
        self.ids = dict(self.league.players.values_list("name", "pk"))
        self.winter = make_season(self.league, rules=RULES, format="fixed")
        self.club, self.jokers = teams = two_teams(self.winter)

        self.corrected = season_game(*teams, played_at=evening(1, 2))
        wrong = hand(["nil", 4, 5, 3], [1, 3, 6, 3])
        hands = hand([4, 3, 3, 2], 8), Hand(misdeal=True), wrong, hand([1, 6, 1, 5], 2)
        correct(play(self.corrected, *hands), 3, hand(["nil", 4, 5, 3], [0, 3, 7, 3]))

        self.substitute = game = season_game(*teams, played_at=evening(1, 9))
        seats = [player.pk for player in players_of(self.league, "Ann", "Bea", "Eve", "Dee")]
        revise(game, changes.reseat(seats), by=HOST)
        play(game, hand([3, 2, 4, 2], 10), hand([1, 1, 1, 1], 13))
        revise(game, changes.void(game.card.last_key, replaces=game.card.revision), by=HOST)
        play(game, hand([4, "blind_nil", 4, 6], [3, 0, 3, 7]))

        self.forfeit = season_game(*teams, Result.forfeit(0), played_at=evening(1, 16, 19))
        self.paper = season_game(*teams, (210, 190), played_at=evening(1, 16))
        self.abandoned, self.in_play = (
            play(season_game(*teams, played_at=evening(1, 16, 21)), hand([4, 3, 3, 2], 13))
            for _ in range(2)
        )
        revise(self.abandoned, changes.Change(changes.Kind.ABANDON), by=HOST)

        self.summer = make_season(self.league, "Summer", RULES, date(2026, 6, 5))
        sunk = {"bids": [2, "nil", 2, 4], "team_books": [9, 4], "books": [None, 1, None, None]}
        self.boston = play(
            season_game(*two_teams(self.summer), played_at=evening(6, 5)),
            Hand.from_dict(sunk | {"reneges": [0, 1]}),
            hand([6, 1, 6, 1], 13),
            hand([5, 2, 4, 2], 9),
        )

    @property
    def ledger(self):
        return ledger_now(self.league)

    def who(self, name):
        """A player, "Ann & Cal" or a team."""
        roster = self.ledger.roster
        if " & " in name:
            return roster.pair(*(self.ids[one] for one in name.split(" & ")))
        everyone = [*roster.players.values(), *roster.teams.values()]
        return next(who for who in everyone if who.name == name)

    def record(self, name, season=None):
        return self.ledger.record(self.who(name), season and season.pk)
