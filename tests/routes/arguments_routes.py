from scoring import changes
from scoring.actions.disputes import raise_dispute
from tests import kit
from tests.routes import world
from tests.routes.world import EVERYONE, KEEPER, MEMBERS, ORGANISER, SEATED, Route

AT_THE_TABLE = {KEEPER, SEATED, ORGANISER}
BOTH = ("get", "post")


def dispute(world):
    claim = changes.correct(world.hand, kit.hand([4, 3, 3, 2], 7), replaces=2)
    raised = raise_dispute(world.game, claim, by=world.phones[SEATED].actor, reason="We took six.")
    return [world.game.key, raised.pk]


def revision(world):
    return [world.game.key, 2]


ROUTES = [
    Route("hand", world.hand, EVERYONE),
    Route("game_result", world.game, EVERYONE),
    Route("game_history", world.game, EVERYONE),
    Route("game_as_it_stood", revision, EVERYONE),
    Route("dispute", dispute, EVERYONE),
    Route("dispute_queue", world.league, EVERYONE),
    Route("waiting_for_you", world.league, MEMBERS),
    Route("hand_correct", world.hand, AT_THE_TABLE, BOTH),
    Route("hand_void", world.hand, AT_THE_TABLE, BOTH),
    Route("hand_insert", world.game, AT_THE_TABLE, BOTH),
    Route("game_undo", world.game, AT_THE_TABLE, BOTH),
    Route("game_seats", world.game, AT_THE_TABLE, BOTH),
    Route("game_abandon", world.game, AT_THE_TABLE, BOTH),
    Route("game_resume", world.game, AT_THE_TABLE, BOTH),
    Route("game_declare", world.game, AT_THE_TABLE, BOTH),
    Route("dispute_answer", dispute, AT_THE_TABLE, ("post",)),
    Route("dispute_amend", dispute, {ORGANISER}, BOTH),
    Route("result_accept", revision, AT_THE_TABLE, ("post",)),
    Route("notice_seen", revision, AT_THE_TABLE, ("post",)),
    Route("game_dispute", world.game, AT_THE_TABLE),
    Route("results_accept", world.league, MEMBERS, ("post",)),
    Route("keeper_name", world.game, {KEEPER}, ("post",)),
]
