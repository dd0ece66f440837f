from players.actions.organisers import make_reset_link
from tests import kit
from tests.routes.world import EVERYONE, MEMBERS, ORGANISER, OUTSIDER, Route, league, nothing

BOTH, POST = ("get", "post"), ("post",)
SIGNED_IN = {ORGANISER, OUTSIDER}


def player(world):
    return [world.league.key, world.league.players.get(name="Fay").pk]


def co_organiser(world):
    return [world.league.key, kit.organiser_of(world.league, "Otis").actor.organiser_id]


def reset(world):
    return make_reset_link(world.league, kit.organiser_of(world.league, "Otis").user)


def link(kind, name=None):
    def address(world):
        player = world.league.players.filter(name=name).first()
        return [world.league.links.create(kind=kind, player=player).secret]

    return address


ROUTES = [
    Route("sign_up", nothing, EVERYONE, BOTH, private=False),
    Route("sign_in", nothing, EVERYONE, BOTH, private=False),
    Route("sign_out", nothing, EVERYONE, POST, private=False),
    Route("recover", nothing, EVERYONE, BOTH, private=False),
    Route("league_new", nothing, EVERYONE, BOTH, private=False),  # leads to sign-up
    Route("account", nothing, SIGNED_IN, BOTH, private=False),
    Route("recovery_code", nothing, SIGNED_IN, private=False),
    Route("join_link", link("join"), EVERYONE, BOTH, private=False),
    Route("personal_link", link("personal", "Fay"), EVERYONE, BOTH, private=False),
    Route("organiser_link", link("organiser"), EVERYONE, BOTH, private=False),
    Route("reset_link", lambda world: [reset(world).secret], EVERYONE, BOTH, private=False),
    Route("league_players", league, EVERYONE),
    Route("waiting_phones", league, EVERYONE),
    Route("phones_answer", league, MEMBERS, POST),
    Route("browser_sign_out", lambda world: [world.league.key, 1], MEMBERS, POST),
    Route("players_add", league, {ORGANISER}, BOTH, {"names": "Ivy"}),
    Route("player_manage", player, {ORGANISER}, BOTH, {"name": "Faye"}),
    Route("player_retire", player, {ORGANISER}, POST),
    Route("player_free", player, {ORGANISER}, POST),
    Route("player_tie", player, {ORGANISER}, POST),
    Route("personal_link_replace", player, {ORGANISER}, POST),
    Route("league_announcement", league, EVERYONE),
    Route("league_announcement", league, {ORGANISER}, POST),
    Route("league_settings", league, {ORGANISER}, BOTH),
    Route("join_link_replace", league, {ORGANISER}, POST),
    Route("organiser_link_replace", league, {ORGANISER}, POST),
    Route("organiser_remove", co_organiser, {ORGANISER}, POST),
    Route("organiser_reset", co_organiser, {ORGANISER}, POST),
    Route("reset_link_cancel", lambda w: [w.league.key, reset(w).pk], {ORGANISER}, POST),
]
