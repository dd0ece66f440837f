import json
import os
import random
import subprocess
import sys
from collections import Counter
from io import StringIO
from math import ceil

import pytest
from django.core.management import CommandError, call_command

from seasons.engine.bracket import Series, deciding_match, fill, overturned, places
from seasons.engine.knockout import Side, knockout
from seasons.engine.waves import finish_times, waves

SIZES = range(2, 129)
DOUBLE = {"double": True, "reset": True}
FORMATS = [{}, {"third_place": True}, {"double": True}, DOUBLE]


def play_out(bracket, pick, withdrawn=()):
    """Teams are numbered by their seed. `pick` chooses the winner of two."""
    played = {}
    while True:
        matches = fill(bracket, range(1, bracket.size + 1), played, withdrawn)
        ready = [match for match in matches.values() if match.playable]
        seated = [team for match in ready for team in match.due]
        assert len(seated) == len(set(seated)), "A team is at two tables."
        if not ready:
            return matches, played
        played |= {match.spot: Series(match.due, 1, (pick(match.due),)) for match in ready}


@pytest.mark.parametrize("format", FORMATS, ids=str)
def test_everyone_but_the_champion_goes_out_on_the_promised_losses(format):
    for size in SIZES:
        bracket = knockout(size, **format)
        matches, played = play_out(bracket, random.Random(size).choice)
        placed = places(bracket, matches)
        champion, second, *others = placed
        counted = [spot for spot in played if bracket.pairings[spot].side != Side.THIRD_PLACE]
        losses, lives = Counter(matches[spot].loser for spot in counted), 1 + bracket.double
        assert losses[champion] < lives
        assert [losses[team] for team in others] == [lives] * (size - 2)
        unbeaten_until_the_final = second == matches[bracket.final].due[0]
        assert losses[second] == (1 if unbeaten_until_the_final and not bracket.reset else lives)
        for place, teams in Counter(placed.values()).items():
            ahead = sum(other < place for other in placed.values())
            assert place == (ahead + 1, ahead + teams)


def test_byes_go_to_the_top_seeds():
    for size in SIZES:
        byes = next(2**power for power in range(8) if 2**power >= size) - size
        entering = knockout(size, **DOUBLE).next_match.items()
        late = sorted(source.seed for source, spot in entering if source.seed and spot[0] > 1)
        assert late == list(range(1, byes + 1))


def test_places_are_shared_by_those_who_go_out_together():
    def shown(bracket):
        return [str(place) for place in places(bracket, play_out(bracket, min)[0]).values()]

    assert shown(knockout(9, **DOUBLE)) == ["1", "2", "3", "4", "5–6", "5–6", "7–8", "7–8", "9"]
    assert shown(knockout(6)) == ["1", "2", "3–4", "3–4", "5–6", "5–6"]
    assert shown(knockout(5, third_place=True)) == ["1", "2", "3", "4", "5"]


@pytest.mark.parametrize(("size", "teams_left"), [(8, 4), (16, 6), (32, 8), (64, 8), (128, 12)])
def test_rematches_come_as_late_as_they_can(size, teams_left):
    """A losers' round of n matches can keep apart the losers of only n winners' rounds."""
    bracket, chance, worst = knockout(size, double=True), random.Random(size), 0
    for _ in range(10):
        met = set()
        for spot, series in sorted(play_out(bracket, chance.choice)[1].items()):
            if frozenset(series.teams) in met and spot in bracket.loser_places:
                worst = max(worst, bracket.loser_places[spot].last)
            met.add(frozenset(series.teams))
    assert 0 < worst <= teams_left


def test_rounds_are_named_on_both_sides():
    assert list(dict.fromkeys(knockout(6, **DOUBLE).names.values())) == [
        *("Winners’ quarterfinal", "Winners’ semifinal", "Winners’ final"),
        *("Losers’ round 1", "Losers’ round 2", "Losers’ final", "Final", "Reset final"),
    ]
    names = dict.fromkeys(knockout(12, third_place=True).names.values())
    assert list(names) == ["Round 1", "Quarterfinal", "Semifinal", "Final", "Third place"]


def test_teams_that_withdraw_play_nothing_and_everyone_is_still_placed():
    for size in range(2, 34):
        chance, bracket = random.Random(size), knockout(size, **DOUBLE)
        gone = set(chance.sample(range(1, size + 1), size // 2))
        matches, played = play_out(bracket, chance.choice, gone)
        assert not gone & {team for series in played.values() for team in series.teams}
        assert len(places(bracket, matches)) == size
        assert deciding_match(bracket, matches).winner not in gone


def test_a_team_that_won_by_forfeit_keeps_its_later_games_when_it_withdraws_too():
    played = {(1, 1): Series((2, 3), 1, (2,)), (2, 0): Series((4, 2), 1, (2,))}
    bracket = knockout(4)
    assert list(places(bracket, fill(bracket, [1, 2, 3, 4], played, {1, 4})))[:2] == [2, 4]


def test_a_changed_winner_holds_both_of_its_teams_until_a_ruling():
    bracket = knockout(4, **DOUBLE)
    played = {
        (1, 0): Series((1, 4), 1, (4,)),  # it was 1 when the next match began
        (1, 1): Series((2, 3), 1, (2,)),
        (2, 0): Series((1, 2), 1, in_play=True),
    }
    matches = fill(bracket, [1, 2, 3, 4], played)
    assert [match.spot for match in overturned(matches)] == [(1, 0)]
    assert not any(match.playable for match in matches.values())


def test_a_changed_winner_is_found_behind_a_forfeit():
    played = {(1, 0): Series((1, 8), 1, (8,)), (3, 0): Series((1, 2), 1, in_play=True)}
    matches = fill(knockout(8), range(1, 9), played, withdrawn={3, 4, 5, 6, 7})
    assert [match.spot for match in overturned(matches)] == [(1, 0)]


def test_a_reset_that_a_correction_makes_needless_is_a_question():
    bracket = knockout(2, **DOUBLE)
    played = {(number, 0): Series((1, 2), 1, (1,)) for number in (1, 2, 3)}
    matches = fill(bracket, [1, 2], played)
    assert [match.spot for match in overturned(matches)] == [bracket.final]
    assert deciding_match(bracket, matches).winner is None


def fewest_waves(bracket, tables):
    """No order beats this: matches that wait a waves and have b after them need tables between."""
    before = {}
    for spot, pairing in bracket.pairings.items():
        before[spot] = max((before[feeder] + 1 for feeder in pairing.feeders), default=0)
    kinds = Counter((before[spot], bracket.road[spot] - 1) for spot in before)
    return max(
        a + b + ceil(between / tables)
        for a in set(before.values())
        for b in {after for _, after in kinds}
        if (between := sum(n for (one, other), n in kinds.items() if one >= a and other >= b))
    )


@pytest.mark.parametrize("format", FORMATS, ids=str)
def test_no_table_idles_and_the_day_ends_within_a_wave_of_the_least(format):
    for size in SIZES:
        bracket = knockout(size, **format)
        for tables in {1, 8, *random.Random(size).choices(range(1, size // 2 + 2), k=3)}:
            wave_of = waves(bracket, tables)
            busy = Counter(wave_of.values())
            assert max(busy.values()) <= tables
            for spot, pairing in bracket.pairings.items():
                ready = max((wave_of[feeder] for feeder in pairing.feeders), default=0) + 1
                assert ready <= wave_of[spot]
                assert all(busy[wave] == tables for wave in range(ready, wave_of[spot]))
            assert max(busy) <= fewest_waves(bracket, tables) + 1


def test_22_teams_on_8_tables_take_11_waves_and_a_day_under_way_takes_the_rest():
    bracket = knockout(22, **DOUBLE)
    whole = waves(bracket, 8)
    assert max(whole.values()) == 11
    done, playing = ([spot for spot in whole if whole[spot] in these] for these in ((1, 2), (3,)))
    rest = waves(bracket, 8, done=done, playing=playing)
    assert rest == {spot: wave - 2 for spot, wave in whole.items() if wave > 2}


def test_a_long_final_waits_for_the_slower_semifinal():
    bracket = knockout(4)
    ends = finish_times(bracket, 2, lambda spot: 120 if spot[0] == 2 else 40, playing={(1, 0): 5})
    assert ends == {(1, 0): 5, (1, 1): 40, (2, 0): 160}


def test_the_command_prints_json_and_makes_no_database(tmp_path):
    command = [sys.executable, "-m", "spadesleague", "bracket", "3", "--double", "--json"]
    environment = os.environ | {"SPADES_DATA_DIR": str(tmp_path / "data")}
    environment.pop("DJANGO_SETTINGS_MODULE", None)
    assert json.loads(subprocess.check_output(command, env=environment)) == [
        {"match": 1, "teams": [{"seed": 2}, {"seed": 3}], "wave": 1},
        {"match": 2, "teams": [{"seed": 1}, {"winner": 1}], "wave": 2},
        {"match": 3, "teams": [{"loser": 2}, {"loser": 1}], "wave": 3},
        {"match": 4, "teams": [{"winner": 2}, {"winner": 3}], "wave": 4},
        {"match": 5, "teams": [{"loser": 4}, {"winner": 4}], "wave": 5, "if_needed": True},
    ]
    assert not (tmp_path / "data").exists()


def test_the_command_lists_the_waves():
    call_command("bracket", "4", "--tables", "1", stdout=(printed := StringIO()))
    last_lines = " ".join(printed.getvalue().split()[-12:])
    assert last_lines == "Wave 3 Match 3 winner of 1 vs. winner of 2 Final"


@pytest.mark.parametrize("arguments", ["1", "129", "8 --tables 0"])
def test_the_command_refuses_what_cannot_be_played(arguments):
    with pytest.raises(CommandError, match=r"2 to 128 teams|1 or more"):
        call_command("bracket", *arguments.split())
