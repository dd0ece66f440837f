from scoring.actions.keeping import make_keeper_link
from scoring.actions.tables import join_line, open_table
from tests import kit
from tests.routes.table_routes import quick_game
from tests.routes.world import EVERYONE, KEEPER, ORGANISER, SEATED, Route, game, nothing

BOTH, POST = ("get", "post"), ("post",)


def keeper_link(world):
    make_keeper_link(world.game, by=world.phones[KEEPER].actor)
    return [world.game.keeper_link.secret]


def game_at_table(world):
    world.quick = kit.quick_game()
    kit.keeper_of(world.quick, world.phones[KEEPER])
    open_table(world.quick)
    return [world.quick.key]


def table(world):
    game_at_table(world)
    return [world.quick.table.key]


def pair(world):
    """Put in line by the phone that is seated in the league's game."""
    address = table(world)
    join_line(world.quick.table, ["Ivy", "Jo"], phone_id=world.phones[SEATED].phone_id)
    return [*address, world.quick.table.pairs.get().pk]


ROUTES = [
    Route("game_share", game, EVERYONE),
    Route("game_tv", game, EVERYONE),
    Route("game_hand_over", game, {KEEPER}, BOTH),
    Route("game_each_books", game, {KEEPER}, POST),
    Route("game_keep", game, {KEEPER, SEATED, ORGANISER}, POST),
    Route("game_pads", game, {ORGANISER}),
    Route("pad_take_away", lambda w: [w.game.key, w.game.keepers.get().pk], {ORGANISER}, POST),
    Route("scorekeeper_link", keeper_link, EVERYONE, BOTH, private=False),
    Route("game_copy", quick_game, EVERYONE, BOTH, private=False, quick=True),
    Route("game_copy", game, set(), BOTH),
    Route("game_names", quick_game, {KEEPER}, BOTH, quick=True),
    Route("game_names", game, set(), BOTH),
    Route("game_line", game, EVERYONE),
    Route("game_line", quick_game, {KEEPER}, POST, quick=True),
    Route("game_next", game_at_table, {KEEPER}, POST, quick=True),
    Route("table", table, EVERYONE, BOTH, private=False, quick=True),
    Route("table_news", table, EVERYONE, private=False, quick=True),
    Route("table_tv", table, EVERYONE, private=False, quick=True),
    Route("pair_move", pair, {KEEPER}, POST, quick=True),
    Route("pair_leave", pair, {KEEPER, SEATED}, POST, quick=True),
    Route("pair_put_back", pair, {KEEPER, SEATED}, POST, quick=True),
    Route("manifest", nothing, EVERYONE, private=False),
    Route("service_worker", nothing, EVERYONE, private=False),
]
