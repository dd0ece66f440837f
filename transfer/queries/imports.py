from django.db.models import QuerySet

from seasons.models import Season
from transfer.models import Import


def active_imports(season: Season) -> QuerySet[Import]:
    """The season's imports that were not undone, latest first. Only that one can be."""
    imports = season.imports.filter(undone_at=None).defer("log", "sheet")
    return imports.order_by("-imported_at", "-pk")
