from django.apps import AppConfig

from scoring.signals import results_changed


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from seasons.actions import consequences
        from tournaments.actions import calling

        # Receivers run in the order connected, and the bracket must move before tables are called.
        results_changed.connect(consequences.on_results_changed)
        results_changed.connect(calling.on_results_changed)
