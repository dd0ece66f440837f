from django.apps import AppConfig
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate

from players.signals import time_zone_changed
from scoring.signals import results_changed


class SeasonsConfig(AppConfig):
    name = "seasons"

    def ready(self) -> None:
        from seasons.actions.consequences import on_results_changed
        from seasons.actions.time_zones import keep_clock_times

        time_zone_changed.connect(keep_clock_times)
        results_changed.connect(on_results_changed)
        post_migrate.connect(_advance_after_upgrade, sender=self)


def _advance_after_upgrade(using: str, **kwargs: object) -> None:
    """Earlier versions left a bracket or a reseated game behind until a page was opened.

    This is not a migration, because ranking and drawing need the current models.
    """
    from seasons.actions.consequences import advance_all
    from seasons.models import Season

    executor = MigrationExecutor(connection)
    if using == DEFAULT_DB_ALIAS and not executor.migration_plan(
        executor.loader.graph.leaf_nodes()
    ):
        advance_all(Season.objects.all())
