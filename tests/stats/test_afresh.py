"""What the ledger keeps between versions never shows in a figure."""

from contextlib import suppress

from django.core.exceptions import ValidationError
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from players.access import HOST
from scoring import changes
from scoring.actions.games import reload, revise
from scoring.results import Result
from seasons.actions.merges import merge_players
from stats import ledger, measures
from stats.boards import leaderboards
from stats.ledger import Ledger
from stats.records import awards
from tests import kit
from tests.stats.small_league import correct, evening, ledger_now

hands = st.builds(
    lambda bids, cuts: kit.hand(
        bids, [b - a for a, b in zip([0, *cuts], [*cuts, 13], strict=True)]
    ),
    st.lists(st.sampled_from(["nil", 1, 3, 5, 6]), min_size=4, max_size=4),
    st.lists(st.integers(0, 13), min_size=3, max_size=3).map(sorted),
)
DEEDS = ["correct", "correct", "void", "insert", "rules", "seats", "declare", "late", "merge"]
steps = st.tuples(st.sampled_from(DEEDS), st.integers(0, 2), st.integers(0, 11), hands)


def do(small, verb, which, number, hand):
    game = [small.corrected, small.substitute, small.boston][which]
    card, results = game.card, [Result.forfeit(1), Result.final_score(90, 200), None]
    entry = card.standing[number % len(card.standing)] if card.standing else None
    if verb == "late":
        kit.season_game(small.club, small.jokers, (number, 5), played_at=evening(1, number + 1))
    elif verb == "merge":
        merge_players(*kit.players_of(small.league, "Eve", "Cal"))
    elif verb == "correct" and entry:
        correct(game, card.standing.index(entry) + 1, hand)
    elif verb == "void" and entry:
        revise(game, changes.void(entry.key, replaces=entry.revision), by=HOST)
    else:
        change = {
            "rules": changes.change_rules(card.rules.but(target=20 * number + 20)),
            "seats": changes.reseat([*card.seats[1:], card.seats[0]]),
            "declare": changes.declare(results[number % 3], replaces=card.declared_in),
        }.get(verb, changes.insert(hand, follows=entry.key if entry else ""))
        revise(game, change, by=HOST)


def everything(book):
    found = [book.cached(awards, None), book.cached(leaderboards, None, "player")]
    for who in [*book.roster.players.values(), *book.roster.teams.values()]:
        outings = book.record(who).outings
        tally = book.tally(outings)
        found += [outings, book.ratings.of(who.rated_as), book.ratings.history(who.rated_as)]
        found += [tally.read(figure) for figure in measures.STATS.values()]
    return found


@settings(max_examples=30)
@given(st.lists(steps, min_size=1, max_size=6))
def test_after_any_corrections_figures_and_ratings_equal_those_worked_out_afresh(small, series):
    with transaction.atomic():
        for game in (small.corrected, small.substitute, small.boston):
            reload(game)
        everything(small.ledger)
        for step in series:
            with suppress(ValidationError):
                do(small, *step)
            assert everything(small.ledger) == everything(Ledger(small.league))
        transaction.set_rollback(True)
    ledger._ledgers.clear()  # versions come round again after a rollback


def test_a_correction_replays_that_game_and_no_other(small, monkeypatch):
    everything(small.ledger)
    cards, game_hands = [], ledger.game_hands
    monkeypatch.setattr(ledger, "game_hands", lambda card: cards.append(card) or game_hands(card))
    correct(small.boston, 3, kit.hand([5, 2, 4, 2], 10))
    assert not cards  # nothing ran on the tap
    everything(small.ledger)
    assert cards == [small.boston.card]


def test_a_merge_gives_the_kept_player_both_sets_of_games(small):
    assert str(small.record("Cal")) == "3–0"
    merge_players(*kit.players_of(small.league, "Eve", "Cal"))
    cal, ann = small.who("Cal"), small.who("Ann")
    assert str(small.record("Cal")) == "3–1"
    assert small.ledger.ratings.of(cal.rated_as) == small.ledger.ratings.of(ann.rated_as)
    assert small.ledger.roster.player(small.ids["Eve"]) == cal


def test_the_league_longest_unused_makes_room(small, monkeypatch):
    monkeypatch.setattr(ledger, "MAX_CACHED_GAMES", 4)
    held, other = small.ledger, kit.make_league()
    ledger_now(other)
    assert small.ledger is held
    kit.league_game(other, result=Result.final_score(1, 2))
    ledger_now(other)
    assert small.ledger is not held
