from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from common.views import form_page, refusal_shown
from players.access import actor_in, league_to_run
from players.actions import organisers
from players.actions.links import retire_links
from players.forms.accounts import SignUpForm
from players.models import Link
from players.queries import current_link, organisers_of
from players.views.accounts import create_account_from_form, sign_in_with_new_code
from players.views.dead_links import dead_link


def organiser_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Whoever has the link may create an account here, even if sign-up is closed."""
    link = current_link(Link.Kind.ORGANISER, secret)
    if not (link and (league := link.league)):
        return dead_link(request)
    if actor_in(request, league).organises:
        return redirect(league)
    signed_in = request.user if request.user.is_authenticated else None
    form = SignUpForm(request, sent=not signed_in)
    if request.method == "POST" and (user := signed_in or create_account_from_form(form)):
        try:
            organisers.add_organiser(league, user, link)
        except ValidationError:
            return dead_link(request)
        messages.success(request, f"You are now an organizer of {league}.")
        if signed_in:
            return redirect(league)
        return sign_in_with_new_code(request, user, then=league.get_absolute_url())
    return form_page(request, "players/organiser_link.html", form, league=league)


@require_POST
def organiser_link_replace(request: HttpRequest, key: str) -> HttpResponse:
    league, actor = league_to_run(request, key)
    with refusal_shown(request):
        cut_off = ", ".join(map(str, organisers.replace_organiser_link(league, by=actor)))
        messages.success(request, f"The organizer link is new. Removed: {cut_off or 'nobody'}.")
    return redirect("league_settings", key)


@require_POST
def organiser_remove(request: HttpRequest, key: str, pk: int) -> HttpResponse:
    league, actor = league_to_run(request, key)
    organiser = get_object_or_404(league.organisers, pk=pk)
    with refusal_shown(request):
        organisers.remove_organiser(league, organiser)
        messages.success(request, f"{organiser} no longer organizes {league}.")
        if pk == actor.organiser_id:
            return redirect("account")
    return redirect("league_settings", key)


@require_POST
def organiser_reset(request: HttpRequest, key: str, pk: int) -> HttpResponse:
    league, _ = league_to_run(request, key)
    user = get_object_or_404(organisers_of(league), pk=pk).user
    if user is None:
        raise Http404
    with refusal_shown(request):
        organisers.make_reset_link(league, user)
    return redirect("league_settings", key)


@require_POST
def reset_link_cancel(request: HttpRequest, key: str, pk: int) -> HttpResponse:
    league, _ = league_to_run(request, key)
    retire_links(league=league, kind=Link.Kind.RESET, pk=pk)
    messages.success(request, "The reset link no longer works.")
    return redirect("league_settings", key)
