"""Removes a player's name from everywhere that the league stores it. Their results stay."""

import re
from itertools import count

from django.db import transaction
from django.db.models import F, Q

from players.actions.claims import free_name
from players.live import touch_league
from players.locks import current_player
from players.models import NAME_LENGTH, League, Organiser, Player
from players.roster import name_key
from scoring.models import Game, Revision
from seasons.engine.identity import histories
from seasons.models import Entrant, GameOffer, SeasonGame
from seasons.queries.fixtures import involving, name_sides
from seasons.queries.teams import league_entries
from tournaments.models import Attendee, SignUp
from transfer.actions.import_writer import OTHER_TEAMS
from transfer.models import Spelling

_ANONYMOUS = re.compile(r"Anonymous \d+")
_BETWEEN_NAMES = re.compile(r"( ?[&/+] ?| and )")
_LABELS = ("team_0", "team_1")


class Anonymising:
    """What will change. A page shows it first."""

    def __init__(self, league: League, player: Player) -> None:
        self.league, everyone = league, list(league.players.all())
        self.selves = [one for one in everyone if player.pk in (one.pk, one.merged_into_id)]
        self.old = {name_key(one.name) for one in self.selves}
        # Each quick game that was brought in has its own merged copy of the name.
        spelled = {name_key(one.name): one.name for one in self.selves}
        self.merged_names = [name for key, name in spelled.items() if key != name_key(player.name)]
        self.others = {name_key(one.name) for one in everyone if one not in self.selves}
        free = (f"Anonymous {n}" for n in count(1) if f"anonymous {n}" not in self.others)
        self.name = player.name if _ANONYMOUS.fullmatch(player.name) else next(free)
        longest_first = sorted((one.name for one in self.selves), key=len, reverse=True)
        self.word = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)", re.I)
        self.entrants = Entrant.objects.filter(season__league=league)
        self.own = self._own_entrants()

    def _own_entrants(self) -> list[Entrant]:
        """Their own entrants, and every other season of a team that they have played on."""
        ids = {one.pk for one in self.selves}
        on_their_teams = [
            entry.id
            for history in histories(league_entries(self.league.pk))
            if any(ids.intersection(entry.pair) for entry in history)
            for entry in history
        ]
        theirs = Q(first__in=ids) | Q(second__in=ids)
        teams = self.entrants.filter(theirs).exclude(team=None).values("team")
        return list(self.entrants.filter(theirs | Q(team__in=teams) | Q(pk__in=on_their_teams)))

    def organisers(self) -> list[Organiser]:
        """Those who go by the name, play under it, or once did."""
        signed = Revision.objects.filter(player__in=self.selves).exclude(organiser=None)
        once_did = set(signed.values_list("organiser", flat=True))
        plays = {one.pk for one in self.selves}
        return [
            post
            for post in self.league.organisers.order_by("pk")
            if post.pk in once_did or post.player_id in plays or name_key(post.name) in self.old
        ]

    def teams(self) -> dict[Entrant, str]:
        """Those whose name changes, and to what."""
        own = set(self.own)
        names = {
            team: self.label(team.team_name, own=team in own)[:NAME_LENGTH]
            for team in self.entrants.exclude(team_name="")
        }
        return {team: name for team, name in names.items() if name != team.team_name}

    def namesakes(self) -> list[Entrant]:
        """Teams that keep the name, because the player is not known to have been on them."""
        changing = self.teams()
        named = self.entrants.exclude(team_name="").select_related("season").oldest_first()
        return [team for team in named if team not in changing and self.word.search(team.team_name)]

    def label(self, text: str, *, own: bool = False) -> str:
        """Any "Ann & Cal" loses the name. "Ann’s Aces" does only if it is her `own` side."""

        def without_name(piece: str) -> str:
            if name_key(piece) in self.old:
                return self.name
            theirs = own and name_key(piece) not in self.others
            return self.word.sub(self.name, piece) if theirs else piece

        pieces = [text] if name_key(text) in self.old else _BETWEEN_NAMES.split(text)
        return "".join(map(without_name, pieces))


@transaction.atomic
def anonymise(league: League, player: Player) -> str:
    """Makes the player anonymous, and returns their new name."""
    touch_league(league.pk)
    player = current_player(player)
    plan = Anonymising(league, player)
    teams, posts = plan.teams(), [post.pk for post in plan.organisers()]
    free_name(league, player)
    league.organisers.filter(pk__in=posts).update(name=plan.name)
    selves = league.players.filter(pk__in=[one.pk for one in plan.selves])
    selves.update(name=plan.name, retired=True)
    for team, name in teams.items():
        Entrant.objects.filter(pk=team.pk).update(team_name=name)
    theirs = [*teams, *plan.own]
    _relabel_games(plan, theirs)
    Spelling.objects.filter(Q(player__in=plan.selves) | Q(entrant__in=theirs)).delete()
    _clear_imports(plan)
    _clear_sign_ups(plan)
    _turn_down_offers(plan)
    return plan.name


def _relabel_games(plan: Anonymising, entrants: list[Entrant]) -> None:
    """A side's label is a copy, which may spell a name as it used to be."""
    links = list(SeasonGame.objects.filter(involving(entrants)))
    name_sides(links)
    sides = {link.pk: link.side_names for link in links}
    labeled = plan.league.games.exclude(team_0="", team_1="")
    for pk, *labels in list(labeled.values_list("pk", *_LABELS)):
        new = [
            label and (sides[pk][side] if pk in sides else plan.label(label))
            for side, label in enumerate(labels)
        ]
        if new != labels:
            game = Game.objects.filter(pk=pk)
            game.update(version=F("version") + 1, team_0=new[0], team_1=new[1])
    plan.league.games.filter(seats__player__in=plan.selves).update(version=F("version") + 1)


def _clear_imports(plan: Anonymising) -> None:
    """A draft holds a whole sheet, a reason may quote one, and an undo would put old names back."""
    for revision in Revision.objects.filter(game__league=plan.league, reason__contains=OTHER_TEAMS):
        start, words, teams = revision.reason.partition(OTHER_TEAMS)
        if plan.word.search(teams):
            Revision.objects.filter(pk=revision.pk).update(reason=start + words)
    plan.league.imports.drafts().delete()
    for record in plan.league.imports.all():
        for facts in record.log.get("old_games", []) + record.log.get("old_entrants", []):
            for key in facts.keys() & {*_LABELS, "team_name"}:
                facts[key] = plan.label(facts[key], own=True)[: max(len(facts[key]), NAME_LENGTH)]
        record.save(update_fields=["log"])


def _clear_sign_ups(plan: Anonymising) -> None:
    """A tournament keeps names as typed until its draw, and after it for those not drawn."""
    people = Attendee.objects.filter(sign_up__tournament__season__league=plan.league)
    for person in people.select_related("sign_up"):
        if name_key(person.typed_name) in plan.old:
            people.filter(pk=person.pk).update(typed_name=plan.name)
        elif person.player_id not in {one.pk for one in plan.selves}:
            continue
        team_name = plan.label(person.sign_up.team_name, own=True)[:NAME_LENGTH]
        SignUp.objects.filter(pk=person.sign_up_id).update(team_name=team_name)


def _turn_down_offers(plan: Anonymising) -> None:
    """A quick game that waits to be brought in would bring the name back. It stays a quick game."""
    ids = {one.pk for one in plan.selves}
    for offer in GameOffer.objects.filter(season__league=plan.league).select_related("game"):
        if plan.old & set(map(name_key, offer.game.names)) or ids & set(offer.people.values()):
            offer.delete()
