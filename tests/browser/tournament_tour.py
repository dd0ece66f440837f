"""The tour's stops at the demo's tournament, and at one that has yet to be drawn."""

from tests import kit
from tests.tournaments.hall import Hall
from tournaments.actions.sign_ups import sign_up

DIRECTING = ("tournament", *(f"tournament_{n}" for n in ("details", "format", "check_in", "draw")))
PUBLIC = ("event", *(f"event_{name}" for name in ("flyer", "rules", "results", "tv")))


def tournament_stops(tour):
    tournament = tour.demo.tournament
    team, guest = tournament.sign_ups.get(seed=2), kit.new_phone()
    team.attendees.filter(pk=team.people[0].pk).update(phone=guest.phone_id)
    for name in DIRECTING:
        yield tour.stop(name, season_id=tournament.season_id)
    yield tour.stop("tournament_sign_up", season_id=tournament.season_id, pk=team.pk)
    for name in PUBLIC:
        yield tour.stop(name, by=guest, key=tournament.key)
    yield tour.stop("own_team", by=guest, pk=tournament.pk)
    yield tour.stop("team_link", by=tour.stranger, secret=team.secret)

    early = Hall(3, cap=4, fee_cents=1250)
    for names in (["Ann"], ["Uma"], ["Val", "Wes"]):
        sign_up(early.tournament, names, by=kit.Actor(phone_id=kit.new_phone().phone_id))
    where = {"key": early.league.key, "season_id": early.tournament.season_id}
    yield tour.stop("tournament_check_in", "before the draw", early.director, **where)
    yield tour.stop("event", "before the draw", tour.stranger, key=early.tournament.key)

    stuck = Hall(3).draw()
    wrong = stuck.wins(2)
    stuck.wins(1)
    kit.correct_score(wrong, 200, 300)
    where = {"key": stuck.league.key, "season_id": stuck.tournament.season_id}
    question = stuck.day.questions[0].key
    yield tour.stop("tournament_ruling", by=stuck.director, question_key=question, **where)
