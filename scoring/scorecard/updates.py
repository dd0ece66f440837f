"""The regions of a scorecard that every role shares, rendered once for all who follow a game."""

from django.template.loader import render_to_string

from common.version_cache import cached_for_version
from scoring.models import Game
from scoring.scorecard.stamps import Stamp
from scoring.scorecard.summary import summary_of


def shared_update(game: Game, shown: Stamp | None) -> str | None:
    """What a page with the stamp `shown` lacks, or None if it needs the whole page.

    A page that gives no stamp gets every shared region.
    """
    # Players' names belong to the league.
    version = game.version, game.league.version if game.league else None
    stamp, top = cached_for_version(("card", game.key, game.pk), version, lambda: _top(game))
    if shown == stamp:
        return top
    if shown and shown.page != stamp.page:
        return None
    return top + cached_for_version(("hands", game.key, game.pk), stamp, lambda: _hands(game))


def _top(game: Game) -> tuple[Stamp, str]:
    context = {"game": game, "scorecard": summary_of(game)}
    return Stamp.of(game), render_to_string("scoring/card.html#top", context)


def _hands(game: Game) -> str:
    return render_to_string("scoring/card.html#hands", {"game": game})
