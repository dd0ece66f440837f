"""What a team's phones say: its table, whom it waits for, or where it finished."""

from dataclasses import dataclass

from django.contrib.humanize.templatetags.humanize import ordinal

from common.words import some
from seasons.engine.knockout import Place, Source
from seasons.queries.playoffs import Bracket
from tournaments.queries.day import Day, Pending

RULING = "The director has to rule on a result first."


@dataclass(frozen=True)
class Whereabouts:
    headline: str
    detail: str = ""
    match: Pending | None = None
    won: bool = False


def whereabouts(day: Day, team: int) -> Whereabouts:
    theirs = [match for match in day.pending if team in match.teams]
    if match := next((match for match in theirs if match.table), next(iter(theirs), None)):
        return _in_match(day, match, team)
    if team == day.champion:
        return Whereabouts("Champions!", f"You won {day.tournament}.", won=True)
    if team in day.places and not day.questions:
        return Whereabouts(f"You finished {place_words(day.places[team])}", "Thanks for playing.")
    if day.rows[team].withdrawn:
        return Whereabouts("You have left", "Your remaining matches are forfeited.")
    if day.bracket:
        return _waiting_in_bracket(day, day.bracket, team)
    tournament, to_play = day.tournament, some(len(day.pending), "game")
    detail = f"Round {tournament.round} has {to_play} to finish."
    played = tournament.season.fixtures.filter(at_desk__round=tournament.round)
    if not any(team in pair for pair in played.values_list("home", "away")):
        return Whereabouts("You have a bye", f"It counts as a win. {detail}")
    return Whereabouts("Wait for the round to end", detail)


def place_words(place: Place) -> str:
    """Such as "3rd", or "tied for 5th"."""
    return f"{'tied for ' * (place.first < place.last)}{ordinal(place.first)}"


def _in_match(day: Day, match: Pending, team: int) -> Whereabouts:
    opponent = day.rows[match.teams[1 - match.teams.index(team)]].name
    detail = f"{match.title}: you play {opponent}."
    if match.awaits_ruling:
        return Whereabouts("Wait for a ruling", RULING, match)
    if match.table:
        return Whereabouts(f"Table {match.table}, now", detail, match)
    if match.held:
        return Whereabouts("Your match is on hold", detail, match)
    if day.tournament.paused:
        return Whereabouts("Break", detail, match)
    turn = day.on_deck.index(match) + 1
    headline = "You’re on deck" if turn == 1 else f"{ordinal(turn)} in line for a table"
    return Whereabouts(headline, detail, match)


def _waiting_in_bracket(day: Day, bracket: Bracket, team: int) -> Whereabouts:
    for spot, match in bracket.matches.items():
        if team in match.due and None in match.due and match.needed:
            source = bracket.blank.pairings[spot].sources[match.due.index(None)]
            detail = f"{bracket.blank.names[spot]}: you play {_whoever(day, bracket, source)}."
            return Whereabouts("Wait for your opponents", detail)
    return Whereabouts("Wait for a ruling", RULING)


def _whoever(day: Day, bracket: Bracket, source: Source) -> str:
    """Such as "the winner of Book Club vs. Ann & Cal, at table 4"."""
    spot = source.spot or bracket.blank.final
    who, teams = "the loser" if source.loser else "the winner", bracket.matches[spot].teams
    if not all(teams):
        return f"{who} of match {bracket.blank.pairings[spot].number}"
    title = " vs. ".join(day.rows[team or 0].name for team in teams)
    table = next((one.table for one in day.at_tables.values() if one.spot == spot), None)
    return f"{who} of {title}" + (f", at table {table}" if table else "")
