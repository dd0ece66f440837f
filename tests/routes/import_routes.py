from players.access import HOST
from tests.routes.world import ORGANISER, Route, league
from tests.transfer.sheets import import_sheet, sample
from transfer.actions.imports import keep_draft, new_import


def draft(world):
    record = new_import(world.league, "Autumn", "week.csv", sample("league-sheet"), by=HOST)
    keep_draft(record)
    return [world.league.key, record.pk]


def imported(world):
    import_sheet(world.league, sample("league-sheet"))
    return [world.league.key, world.league.imports.get().pk]


ROUTES = [
    Route("league_import", league, {ORGANISER}, ("get", "post")),
    Route("import_preview", draft, {ORGANISER}, ("get", "post")),
    Route("import_undo", imported, {ORGANISER}, ("get", "post")),
]
