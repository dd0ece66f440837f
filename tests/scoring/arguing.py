"""A league table at which everyone has a phone, and a game that turns on one book."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from common.keys import new_key
from scoring import changes
from scoring.actions.disputes import raise_dispute
from scoring.actions.games import reload
from scoring.engine import STANDARD
from tests import kit
from tests.kit import hand

TO_150 = STANDARD.but(target=150)
# Ann & Cal win 161 to 160. With ONE_BOOK for the first hand, they lose 160 to 161.
CLOSE_GAME = (
    hand([2, 3, 2, 2], 8),  # 44 and 50
    hand([1, 3, 1, 2], 8),  # 26, less 100 for the tenth bag, and 50
    hand([5, 1, 5, 1], 11),  # 101 and 20
    hand([5, 2, 4, 2], 9),  # 90 and 40
)
ONE_BOOK = hand([2, 3, 2, 2], 7)  # 43 and 51


class Table:
    """Ann keeps the score. Olga organizes and sits out. Those `without_phones` never joined."""

    def __init__(self, *hands, without_phones=()):
        self.league = kit.make_league()
        self.season = kit.make_season(self.league, rules=TO_150)
        self.home = kit.make_entrant(self.season, players=["Ann", "Cal"])
        self.away = kit.make_entrant(self.season, players=["Bea", "Dee"])
        self.ann, self.bea, self.cal, self.dee = (
            None if name in without_phones else self.join(name) for name in kit.NAMES
        )
        self.olga = kit.organiser_of(self.league)
        self.game = kit.season_game(self.home, self.away)
        kit.keeper_of(self.game, self.ann)
        self.play(*hands)

    def join(self, name):
        return kit.phone_of(self.league.players.get(name=name))

    def play(self, *hands):
        kit.play(self.game, *hands, by=self.ann.actor)

    def fresh(self):
        reload(self.game)
        return self.game

    def entry(self, number):
        return self.fresh().card.standing[number - 1]

    def correction(self, number, to):
        entry = self.entry(number)
        return changes.correct(entry.key, to, replaces=entry.revision)

    def voiding(self, number):
        entry = self.entry(number)
        return changes.void(entry.key, replaces=entry.revision)

    def undoing(self):
        entry = self.fresh().card.standing[-1]
        return changes.undo(entry.key, replaces=entry.revision)

    def dispute(self, change=None, by=None, reason="We took six."):
        change = change or self.correction(1, ONE_BOOK)
        return raise_dispute(self.game, change, by=(by or self.bea).actor, reason=reason)

    def url(self, name, *more):
        return reverse(name, args=[self.game.key, *more])


def wait(monkeypatch, **how_long):
    then = timezone.now() + timedelta(**how_long)
    monkeypatch.setattr(timezone, "now", lambda: then)


def looked_at(client, url, **fields):
    """The form as it is sent by someone who has been shown what would change."""
    fields = {"request_key": new_key(), "shown": ""} | fields
    shown = client.post(url, fields).context
    return fields | {"shown": shown["proposal"].digest, "seen": shown["game"].card.amended_in}


def confirm(client, url, **fields):
    return client.post(url, looked_at(client, url, **fields))


def answer(client, dispute, act, **fields):
    seen = client.get(dispute.get_absolute_url()).context["case"].seen
    url = reverse("dispute_answer", args=[dispute.game.key, dispute.pk])
    return client.post(url, {"request_key": new_key(), "seen": seen, "act": act} | fields)
