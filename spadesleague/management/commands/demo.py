from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand
from django.urls import reverse

from players.actions.links import join_path, personal_path
from players.management.new_leagues import address_of, checked_zone
from spadesleague.demo import add_demo


class Command(BaseCommand):
    help = "Adds a made-up sample league, and prints how to get in."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--time-zone", default="UTC", metavar="ZONE", help="the league's")

    def handle(self, *args: Any, **options: Any) -> None:
        demo = add_demo(checked_zone(options["time_zone"]))
        league, dispute = demo.league, demo.open_dispute
        answering = dispute.game.players[1 - dispute.side]
        say = self.stdout.write

        say(f"Added {league}. Its people and its games are invented.")
        say("Start the server (./run), then open:\n\n")
        self.show("The league", league.get_absolute_url())
        self.show("Sign in as its organizer", reverse("sign_in"))
        say(f"    Username: {demo.organiser.username}\n    Password: {demo.password}")
        self.show("Join it, and pick a name", join_path(league))
        self.show(
            f"Be {answering}, who has a dispute to answer and a game to start (for one person)",
            personal_path(league, answering),
        )
        say("\nWorth a look:\n\n")
        self.show("A game in play", demo.tonight.get_absolute_url())
        self.show("A dispute that would change a winner", dispute.get_absolute_url())
        self.show("A dispute that was decided", demo.decided_dispute.get_absolute_url())
        self.show(
            "Playoffs, and a champion", reverse("season_playoffs", args=[league.key, demo.cup.pk])
        )
        self.show("A tournament under way (its desk, once signed in)", demo.tournament.desk_url)
        self.show("Records and ratings", reverse("league_records", args=[league.key]))
        self.show("The board for a TV", reverse("league_tv", args=[league.key]))
        if demo.quick_game:
            self.show("A quick game with a line waiting", demo.quick_game.get_absolute_url())
        family = demo.family.league
        say(f"\nAlso added {family}, a family of five in changing pairs:\n\n")
        self.show("Its standings", family.get_absolute_url())
        self.show("Join it, and start the next game", join_path(family))
        say(f"    Its organizer is {demo.family_organizer.username}, with the same password.")

    def show(self, what: str, path: str) -> None:
        self.stdout.write(f"  {what}\n    {address_of(path)}")
