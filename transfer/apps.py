from django.apps import AppConfig

from players.signals import time_zone_changed


class TransferConfig(AppConfig):
    name = "transfer"

    def ready(self) -> None:
        from transfer.actions.time_zones import keep_logged_clock_times

        time_zone_changed.connect(keep_logged_clock_times)
