"""Sheets in the shapes that people keep for other games. Each is read rightly, or asked about.

The names and scores are made up.
"""

from textwrap import dedent

import pytest

from transfer.sheets import shapes
from transfer.sheets.reading import Choices, read


def reading_of(text, **choices):
    return read(dedent(text).strip("\n").encode(), choices=Choices(**choices))


def results(reading):
    """Each game in words, such as "9/14 Aces 10, Cuts 7"."""
    assert (reading.stopped, reading.questions.unanswered, reading.bad) == (False, [], {})
    found = []
    for row in reading.rows:
        names, score = [side.name for side in row.sides], row.score
        if not score:
            words = " vs. ".join(names)
        elif score.points:
            words = f"{names[0]} {score.points[0]}, {names[1]} {score.points[1]}"
            assert score.winner in (None, score.points.index(max(score.points)))
        elif score.winner is None:
            words = f"{' and '.join(names)} {'tied' if score.winner_only else 'forfeited'}"
        else:
            verb = "beat" if score.winner_only else "won by forfeit over"
            words = f"{names[score.winner]} {verb} {names[1 - score.winner]}"
        found.append(f"{row.night:%y-%m-%d} {words}" if row.night else words)
    return "; ".join(found)


SURE = {
    "euchre, with the scores before the names": (
        """
        blue_score,red_score,red_1,red_2,blue_1,blue_2,loners
        7,10,Ann,Cal,Bea,Dee,1
        10,4,Ann,Bea,Cal,Dee,0
        """,
        "Ann & Cal 10, Bea & Dee 7; Ann & Bea 4, Cal & Dee 10",
    ),
    "euchre, one pair's own log": (
        """
        Date,Team,Opponent,Result,Score
        9/14/2025,Aces,Bowers,W,10-7
        9/21/2025,Aces,Loners,L,10-4
        """,
        "25-09-14 Aces 10, Bowers 7; 25-09-21 Aces 4, Loners 10",
    ),
    "euchre, with W and L in the score": (
        """
        Team,Opponent,Result
        Aces,Bowers,W 10-7
        Aces,Loners,L 10-4
        """,
        "Aces 10, Bowers 7; Aces 4, Loners 10",
    ),
    "cornhole, with the winner's score first": (
        """
        Board,Team 1,Team 2,Winner,Score
        1,Corn Stars,Bag Men,Bag Men,21-15
        2,Holey,Shuckers,Holey,21-8
        """,
        "Corn Stars 15, Bag Men 21; Holey 21, Shuckers 8",
    ),
    "cornhole, with a winning and a losing score": (
        """
        Home,Away,Winner,Winning score,Losing score
        Corn Stars,Bag Men,Bag Men,21,15
        Holey,Shuckers,Holey,21,8
        """,
        "Corn Stars 15, Bag Men 21; Holey 21, Shuckers 8",
    ),
    "cornhole, a column for each game": (
        """
        Team A,Team B,Game 1,Game 2,Game 3,Winner
        Holey,Bag Men,21-15,18-21,21-9,Holey
        Shuckers,Holey,4-21,19-21,,Holey
        """,
        "Holey 21, Bag Men 15; Holey 18, Bag Men 21; Holey 21, Bag Men 9;"
        " Shuckers 4, Holey 21; Shuckers 19, Holey 21",
    ),
    "games grouped by side, with totals": (
        """
        Home,Away,Home G1,Home G2,Home G3,Home total,Away G1,Away G2,Away G3,Away total
        Aces,Cuts,510,520,0,1030,300,410,0,710
        """,
        "Aces 510, Cuts 300; Aces 520, Cuts 410",
    ),
    "darts, under a heading for each week": (
        """
        Tuesday Darts
        Week 1 - March 6, 2025
        Home,Away,Home score,Away score
        Bulls,Flights,7,4
        Week 2 (3/13)
        Home,Away,Home score,Away score
        Flights,Oche,5,6
        Week 3,Thursday March 20th
        Oche,Bulls,,
        """,
        "25-03-06 Bulls 7, Flights 4; 25-03-13 Flights 5, Oche 6; 25-03-20 Oche vs. Bulls",
    ),
    "darts, with only who won": (
        """
        Date,Home,Away,Won by
        2025-03-06,Bulls,Flights,Flights
        2025-03-13,Flights,Oche,tie
        2025-03-20,Oche,Bulls,
        """,
        "25-03-06 Flights beat Bulls; 25-03-13 Flights and Oche tied; 25-03-20 Oche vs. Bulls",
    ),
    "soccer, with half times and odds": (
        """
        Div,Date,Time,HomeTeam,AwayTeam,FTHG,FTAG,FTR,HTHG,HTAG,Referee,HS,AS,OddsH
        E0,16/08/2025,15:00,Rovers,United,2,1,H,1,1,A Lee,14,9,1.85
        E0,23/08/2025,15:00,United,City,2,2,D,0,2,B Ray,8,11,2.4
        """,
        "25-08-16 Rovers 2, United 1; 25-08-23 United 2, City 2",
    ),
    "soccer, with the score between the teams": (
        """
        Round,Date,Team 1,FT,HT,Team 2
        1,Sat Aug 16 2025,Rovers,2-1,1-1,United
        2,Sat Aug 23 2025,United,0-3,0-2,City
        """,
        "25-08-16 Rovers 2, United 1; 25-08-23 United 0, City 3",
    ),
    "soccer, with the visitors first and a season's span": (
        """
        2024-25 season
        Date,Visiting club,Host club,Host goals,Visitor goals
        Dec 14,United,Rovers,2,3
        Jan 11,City,United,4,2
        """,
        "24-12-14 Rovers 2, United 3; 25-01-11 United 4, City 2",
    ),
    "bridge, by seat": (
        """
        North,East,South,West,NS score,EW score
        Ann,Bea,Cal,Dee,1420,860
        """,
        "Ann & Cal 1420, Bea & Dee 860",
    ),
    "four players and the winning pair": (
        """
        Player 1,Player 2,Player 3,Player 4,Winner
        Ann,Cal,Bea,Dee,Dee & Bea
        Ann,Bea,Cal,Dee,Ann/Bea
        """,
        "Bea & Dee beat Ann & Cal; Ann & Bea beat Cal & Dee",
    ),
    "the losers first, with row numbers that have decimals": (
        """
        n,LA,LB,WA,WB,Score
        49.0,Bea,Dee,Ann,Cal,510-300
        50.0,Dee,Cal,Bea,Ann,520-410
        51.0,Ann,Dee,Cal,Bea,505-240
        """,
        "Ann & Cal 510, Bea & Dee 300; Bea & Ann 520, Dee & Cal 410; Cal & Bea 505, Ann & Dee 240",
    ),
    "a verb between the names": (
        """
        9/14/2025,Aces,beat,Bags
        9/21/2025,Cuts,lost to,Aces
        """,
        "25-09-14 Aces beat Bags; 25-09-21 Aces beat Cuts",
    ),
    "H and A for home and away": (
        """
        Home,Away,Score H,Score A
        Aces,Bags,510,300
        """,
        "Aces 510, Bags 300",
    ),
    "sides by color": (
        """
        Date,Red,Blue,Winner
        2025-03-06,Aces,Cuts,Blue
        2025-03-13,Cuts,Bags,Red
        """,
        "25-03-06 Cuts beat Aces; 25-03-13 Cuts beat Bags",
    ),
    "league points beside the scores": (
        """
        Home,Away,Home pts,Away pts,Home score,Away score
        Aces,Cuts,2,0,510,300
        """,
        "Aces 510, Cuts 300",
    ),
    "no headings, with a time, a table and a place": (
        """
        2025-03-06,7:30,2,Aces,Cuts,510,300,Elks Lodge
        2025-03-06,7:30,1,Bags,Deuces,220,505,Elks Lodge
        2025-03-13,7:00,2,Cuts,Bags,500,410,Library
        """,
        "25-03-06 Aces 510, Cuts 300; 25-03-06 Bags 220, Deuces 505; 25-03-13 Cuts 500, Bags 410",
    ),
    "a schedule with its tables": (
        """
        Week,Date,Table,Home,Away
        1,2025-03-06,2,Aces,Cuts
        1,2025-03-06,1,Bags,Deuces
        """,
        "25-03-06 Aces vs. Cuts; 25-03-06 Bags vs. Deuces",
    ),
    "teams that go by numbers": (
        """
        Round,Team 1,Team 2,Score 1,Score 2
        1,3,7,510,300
        2,7,4,220,505
        """,
        "3 510, 7 300; 7 220, 4 505",
    ),
    "notes under an unknown heading": (
        """
        Home,Away,Home score,Away score,Misc
        Aces,Cuts,510,300,Makeup game postponed from 3/6
        Bags,Cuts,0,0,PPD - snow
        Aces,Bags,0,0,Bags no-showed; second time
        Cuts,Aces,0,0,Canceled (holiday)
        Cuts,Bags,0,0,neither team showed up
        Aces,Cuts,,,Rescheduled to 4/3
        """,
        "Aces 510, Cuts 300; Bags vs. Cuts; Aces won by forfeit over Bags;"
        " Cuts and Bags forfeited; Aces vs. Cuts",
    ),
    "answers to a form": (
        """
        Timestamp,Email,Date of match,Your team,Opposing team,Your score,Opponent's score
        9/18/2025 21:14:02,a@example.com,9/16/2025,Aces,Bags,521,310
        """,
        "25-09-16 Aces 521, Bags 310",
    ),
    "a verb under Outcome": (
        "Team,Outcome,Opponent\nAces,def.,Bags\nAces,lost to,Cuts",
        "Aces beat Bags; Cuts beat Aces",
    ),
    "the winner as 1 or 2": (
        "team1,team2,winner\nAces,Bags,1\nAces,Cuts,2",
        "Aces beat Bags; Cuts beat Aces",
    ),
    "cricket, with the margin": (
        "team1,team2,toss_winner,winner,win_by_runs,win_by_wickets\nAces,Bags,Aces,Bags,35,0",
        "Bags beat Aces",
    ),
    "dates under Week": (
        "Week,Home,Away,Score\n9/16/2025,Aces,Bags,521-310",
        "25-09-16 Aces 521, Bags 310",
    ),
    "a week and its date in one cell": (
        "Week,Home,Away,Score\nWeek 1 - March 6 2025,Aces,Bags,521-310\n,Cuts,Nils,200-505",
        "25-03-06 Aces 521, Bags 310; 25-03-06 Cuts 200, Nils 505",
    ),
    "notes that name both sides": (
        "Home,Away,Score,Notes\nAces,Bags,0-0,Bags forfeit to Aces\nAces,Cuts,,Cuts beat Aces",
        "Aces won by forfeit over Bags; Cuts beat Aces",
    ),
    "a lone number beside both scores": (
        "Ticket,Home,Away,Ergebnis\n833,Aces,Bags,521-310\n168,Cuts,Aces,200-505",
        "Aces 521, Bags 310; Cuts 200, Aces 505",
    ),
    "who dealt and who reported": (
        "Home,Away,X,Y,Dealer,Scorer\nAces,Bags,510,300,Bags,Cuts\nCuts,Bags,200,505,Aces,Aces",
        "Aces 510, Bags 300; Cuts 200, Bags 505",
    ),
    "no headings, and no team on both sides yet": (
        "2025-03-07,Aces,510,Bags,300\n2025-03-07,Cuts,200,Nils,505\n2025-03-14,Aces,500,Nils,100",
        "25-03-07 Aces 510, Bags 300; 25-03-07 Cuts 200, Nils 505; 25-03-14 Aces 500, Nils 100",
    ),
    "the last hand's number, and a team with vs in its name": (
        "Home,Away,Score,Hand\nSpy vs Spy,Bags,510-300,9\nCuts,Bags,200-505,11",
        "Spy vs Spy 510, Bags 300; Cuts 200, Bags 505",
    ),
    "a schedule with hours and an empty margin": (
        "Home,Away,Score,Margin,Notes\nAces,Bags,,0,7-9 pm",
        "Aces vs. Bags",
    ),
}
ASKED = {
    "darts singles, who could be partners": (
        """
        Player 1,Player 2,Legs 1,Legs 2
        Ann,Bea,3,2
        Bea,Cal,0,3
        """,
        "Ann 3, Bea 2; Bea 0, Cal 3",
    ),
    "a heading over two partners": (
        """
        Winners,,Losers,,Score
        Ann,Cal,Bea,Dee,10-7
        Eve,Gus,Ann,Cal,10-2
        """,
        "Ann & Cal 10, Bea & Dee 7; Eve & Gus 10, Ann & Cal 2",
    ),
    "a heading over each game's two scores": (
        """
        Home,Away,Game 1,,Game 2,
        Aces,Cuts,510,300,240,505
        """,
        "Aces 510, Cuts 300; Aces 240, Cuts 505",
    ),
    "a first game with no number": (
        """
        Home,Away,Score,Game 2
        Aces,Cuts,510-300,240-505
        """,
        "Aces 510, Cuts 300; Aces 240, Cuts 505",
    ),
    "each team's games after its name": (
        """
        Aces,510,240,Cuts,300,505
        Cuts,520,500,Bags,410,90
        """,
        "Aces 510, Cuts 300; Aces 240, Cuts 505; Cuts 520, Bags 410; Cuts 500, Bags 90",
    ),
    "games won, and then the games": (
        """
        Winner,Loser,W1,L1,W2,L2,W3,L3,Wsets,Lsets
        Ann,Bea,6,4,3,6,6,2,2,1
        Cal,Ann,7,5,6,3,,,2,0
        """,
        "Ann 6, Bea 4; Ann 3, Bea 6; Ann 6, Bea 2; Cal 7, Ann 5; Cal 6, Ann 3",
    ),
    "players in seat order": (
        """
        P1,P2,P3,P4,Us,Them
        Ann,Bea,Cal,Dee,510,300
        Ann,Eve,Cal,Gus,220,505
        Bea,Eve,Dee,Gus,500,410
        """,
        "Ann & Cal 510, Bea & Dee 300; Ann & Cal 220, Eve & Gus 505; Bea & Dee 500, Eve & Gus 410",
    ),
    "one player's own log": (
        """
        Name,Partner,Opponent 1,Opponent 2,Our score,Their score
        Ann,Cal,Bea,Dee,510,300
        Ann,Bea,Cal,Dee,410,520
        """,
        "Ann & Cal 510, Bea & Dee 300; Ann & Bea 410, Cal & Dee 520",
    ),
    "low scores under unknown headings": (
        """
        Datum,Heim,Gast,TH,TG
        2025-08-16,Rovers,United,2,1
        2025-08-23,United,City,2,4
        """,
        "25-08-16 Rovers 2, United 1; 25-08-23 United 2, City 4",
    ),
    "a ticket number before the scores": (
        """
        107,Aces,Cuts,510,300
        233,Cuts,Bags,220,505
        180,Bags,Aces,500,410
        """,
        "Aces 510, Cuts 300; Cuts 220, Bags 505; Bags 500, Aces 410",
    ),
}
STOPPED = {
    "teams that each appear once": "Ann,Cal,510,300\nBea,Dee,220,505\nEve,Gus,500,410",
    "names made of names": 'Home,Away\n"1A,2A","3A,4A"\n"1A,3A","2A,4A"',
    "records in the names": "Home,Away,Score\nAces (1-0),Cuts,510-300\nAces (2-0),Bags,520-410",
    "seeds in the names": "Home,Away,Score\n(1) Aces,Cuts,510-300\n#2 Aces,Bags,520-410",
    "a team and where it played": "Date,Club,Where,For,Against\n2025-03-06,Aces,Elks,510,300\n"
    "2025-03-13,Aces,Library,220,505\n2025-03-13,Cuts,Elks,500,410",
    "a star for the winner": "Home,Away\nAces*,Cuts\nAces,Bags*",
    "low scores inside the names": "Winner,Loser\nAces 21,Bags 15\nAces 21,Cuts 9",
    "books beside matches": "Home,Away,Home books,Away books\nAces,Cuts,8,5",
    "lanes, not scores": "Date,Lanes,Home,Away\n2025-03-06,1-2,Aces,Cuts\n2025-03-06,3-4,Bags,Nils",
    "a date in three columns": "Year,Month,Day,Home,Away,Score\n2025,9,16,Aces,Cuts,510-300",
    "a date in seconds": "played_at,home,away,score\n1758049200,Aces,Cuts,510-300",
    "a row for each hand": "Hand,Home,Away,Score\n1,Aces,Cuts,71-50\n2,Aces,Cuts,132-110",
    "scores under Us and Them": "Date,Us,Them\n2025-03-06,510,300\n2025-03-13,220,505",
    "scores in words": "Home,Away,Summary\nAces,Cuts,won 10-7 in the end\nCuts,Bags,lost 4-10",
    "a margin alone": "Home,Away,Margin\nAces,Cuts,210\nCuts,Bags,-80",
    "a number beside matches": "Home,Away,X\nAces,Cuts,3\nCuts,Bags,1",
    "a winning score and no winner": "Home,Away,Winning score,Losing score\nAces,Cuts,510,300",
    "a row for each deal": "Board,NS,EW,Contract,NS score,EW score\n1,Aces,Cuts,4S,420,0",
    "scores inside the names": "Date,Home,Away\n2025-03-06,Aces 510,Cuts 300",
}
OTHER_SHAPES = {
    "Pos,Club,P,W,D,L,GF,GA,Pts\n1,Rovers,2,2,0,0,5,1,6\n2,City,2,0,0,2,1,5,0": shapes.STANDINGS,
    "Rank,Player 1,Player 2,Wins,Losses\n1,Ann,Cal,5,1\n2,Bea,Dee,3,3": shapes.STANDINGS,
    "Team,Captain,Won,Lost,Points\nAces,Ann,5,1,2900\nCuts,Bea,3,3,2410": shapes.STANDINGS,
    "Name,Round 1,Round 2,Total\nAnn,10,7,17\nBea,4,10,14": shapes.STANDINGS,
    "1,Aces,5,1,2900\n2,Cuts,3,3,2410\n3,Bags,1,5,1800": shapes.STANDINGS,
    ",Aces,Cuts,Bags\nAces,,10-7,10-2\nCuts,7-10,,10-9\nBags,2-10,9-10,": shapes.GRID,
    "Date,7:00 PM,8:00 PM\n3/6/2025,Aces vs Cuts,Bags vs Kings": shapes.GRID,
    "Week,Court 1,Court 2\n1,1 - 2,3 - 4\n2,1 - 3,2 - 4": shapes.GRID,
    "Home,Away,Score,,Home,Away,Score\nAces,Cuts,5-3,,Bags,Kings,2-4": shapes.GRID,
    "Date,Matchup,Score\n2025-03-06,Aces vs Cuts,510-300": shapes.ONE_CELL,
    "Game,Team,Captain,Score\n1,Aces,Ann,510\n1,Cuts,Cal,300\n2,Aces,Ann,220": shapes.ONE_SIDE,
    "Game,Team,Score\n1,Aces,510\n1,Cuts,300\n2,Aces,220\n2,Bags,505": shapes.ONE_SIDE,
    "Team,Opponent,PF,PA\nAces,Cuts,510,300\nCuts,Aces,300,510": shapes.ONE_SIDE,
    "Date,Team,Opponent,Result\n2025-03-06,Aces,Cuts,W\n2025-03-06,Cuts,Aces,L": shapes.ONE_SIDE,
    "Player,Partner,Points\nAnn,Cal,10\nCal,Ann,10\nBea,Dee,7\nDee,Bea,7": shapes.ONE_SIDE,
}


@pytest.mark.parametrize("name", SURE)
def test_a_sheet_that_leaves_no_doubt_is_read_unasked(name):
    text, games = SURE[name]
    assert results(reading_of(text)) == games


@pytest.mark.parametrize("name", ASKED)
def test_a_doubtful_sheet_is_asked_about_and_the_guess_is_right(name):
    text, games = ASKED[name]
    asked = reading_of(text)
    assert asked.doubts
    assert not asked.rows
    assert results(reading_of(text, columns=asked.holds)) == games


@pytest.mark.parametrize("name", STOPPED)
def test_a_sheet_that_would_be_misread_is_asked_about(name):
    reading = reading_of(STOPPED[name])
    assert reading.doubts
    assert not reading.rows


@pytest.mark.parametrize("text", OTHER_SHAPES)
def test_a_sheet_that_is_not_one_game_a_row_is_told_what_it_is(text):
    reading = reading_of(text)
    assert reading.other_shape.startswith(OTHER_SHAPES[text])
    assert not reading.rows


@pytest.mark.parametrize(
    ("answer", "games"),
    [
        ("real", "Rovers 3, City 2; City 1, United 0; United 0, Rovers 0"),
        (
            "forfeits",
            "Rovers 3, City 2; City won by forfeit over United; United and Rovers forfeited",
        ),
    ],
)
def test_one_to_nothing_among_low_scores_is_asked_about(answer, games):
    text = "Home,Away,Score\nRovers,City,3-2\nCity,United,1-0\nUnited,Rovers,0-0"
    assert [question.key for question in reading_of(text).questions.unanswered] == ["low-scores"]
    assert results(reading_of(text, answers={"low-scores": answer})) == games


@pytest.mark.parametrize(
    ("cells", "answer", "games"),
    [
        ("510,300,Postponed", "score", "Aces 510, Cuts 300"),
        ("510,300,Postponed", "unplayed", "Aces vs. Cuts"),
        ("310,200,Aces had to forfeit", "home-forfeit", "Cuts won by forfeit over Aces"),
        ("510,300,Practice game - doesn't count", "skip", ""),
        ("0,0,Power outage", "unplayed", "Aces vs. Cuts"),
        ("0,0,Forfeit (car trouble)", "away-forfeit", "Aces won by forfeit over Cuts"),
        ("1,0,Aces never showed", "home-forfeit", "Cuts won by forfeit over Aces"),
        ("250,110,Suspended - to be finished", "unplayed", "Aces vs. Cuts"),
        ("250,110,Aces retired", "home-forfeit", "Cuts won by forfeit over Aces"),
        ("510,300,Scores reversed?", "score", "Aces 510, Cuts 300"),
        (",,Cuts won it on a nil", "away-won", "Cuts beat Aces"),
    ],
)
def test_a_note_that_may_disagree_with_its_score_is_asked_about(cells, answer, games):
    text = f"Home,Away,Home score,Away score,Notes\nAces,Cuts,{cells}"
    [question] = reading_of(text).questions.unanswered
    assert cells.split(",")[2] in question.text
    assert results(reading_of(text, answers={"row-2": answer})) == games


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Home,Away,Winner\nAces,Cuts,Acse", "is neither side"),
        ('Winner,Loser,Score\nAces,Cuts,"300-510, 410-520"', "lost most of the games"),
    ],
)
def test_a_winner_who_cannot_be_right_stops_the_row(text, cause):
    assert cause in reading_of(text).bad[2]


TRAILING_ZEROS = "Home,Away,Score\nAces,Cuts,510-300\nAces,Bags,0-0\nBags,Cuts,0-0\nNils,Aces,0-0"
PLAYOFFS = "Home,Away,Score\nPlayoffs\nAces,Cuts,510-300\nWeek 9\nBags,Cuts,520-410"


@pytest.mark.parametrize(
    ("text", "key", "answer", "games"),
    [
        (TRAILING_ZEROS, "zeros", "unplayed", "Bags vs. Cuts; Nils vs. Aces"),
        (TRAILING_ZEROS, "zeros", "forfeits", "Nils and Aces forfeited"),
        (PLAYOFFS, "playoffs", "count", "Aces 510, Cuts 300; Bags 520, Cuts 410"),
        ("Home,Away,Score,Played\nAces,Cuts,0-0,N", "row-2", "unplayed", "Aces vs. Cuts"),
        (
            "Winner,Loser,Notes\nAces,Cuts,Aces forfeited",
            "row-2",
            "home-forfeit",
            "Cuts won by forfeit over Aces",
        ),
    ],
)
def test_rows_that_may_not_be_results_are_asked_about(text, key, answer, games):
    assert [question.key for question in reading_of(text).questions.unanswered] == [key]
    assert results(reading_of(text, answers={key: answer})).endswith(games)


def test_only_the_rows_under_playoffs_are_left_out():
    assert results(reading_of(PLAYOFFS, answers={"playoffs": "skip"})) == "Bags 520, Cuts 410"
