from django.db.models import QuerySet

from seasons.models import Season
from transfer.models import Import


def standing_imports(season: Season) -> QuerySet[Import]:
    """The latest first, which is the only one that can be undone."""
    imports = season.imports.filter(undone_at=None).defer("log", "sheet")
    return imports.order_by("-imported_at", "-pk")
