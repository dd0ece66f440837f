from typing import Any

from django.core.management.base import BaseCommand
from django.template.defaultfilters import pluralize

from common.words import some
from scoring.models import Game
from transfer.queries.consistent_read import consistent_read
from transfer.queries.verifying import differing_games


class Command(BaseCommand):
    help = "Replays every game against the stored results, and names any that differ."

    def handle(self, *args: Any, **options: Any) -> None:
        differing = 0
        with consistent_read():
            games = Game.objects.count()
            for game, differences in differing_games():
                differing += 1
                place = f"{game.league or 'Quick game'}, {game.played_at:%Y-%m-%d}"
                self.stdout.write(f"{game} ({place}) at {game.get_absolute_url()}")
                self.stdout.write("\n".join(f"  {difference}" for difference in differences))
        replayed = f"Replayed {some(games, 'game')}"
        if differing:
            raise SystemExit(f"{replayed}: {differing:,} differ{pluralize(differing, 's,')}.")
        self.stdout.write(f"{replayed}: every stored result matches.")
