from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from common.views import form_page, posted, refusals_to
from players.actions import accounts, leagues
from players.forms.accounts import (
    ChangePasswordForm,
    ConfirmForm,
    FirstLeagueForm,
    NewPasswordForm,
    RecoverForm,
    SignInForm,
    SignUpForm,
)
from players.models import Link, User
from players.queries import current_link, leagues_run_by, reset_links, runs_only_this_league
from players.views.dead_links import dead_link

_CODE_TO_SHOW = "recovery_code"


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "players/sign_in.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(sign_up_open=settings.SIGN_UP_OPEN, **context)

    def get_default_redirect_url(self) -> str:
        theirs = leagues_run_by(cast(User, self.request.user))[:2]
        return theirs[0].get_absolute_url() if len(theirs) == 1 else reverse("account")

    def form_valid(self, form: Any) -> HttpResponse:
        user, response = form.get_user(), super().form_valid(form)
        if not user.recovery_code_voided:
            return response
        messages.warning(
            self.request,
            "Your old recovery code no longer works. This site stored it unprotected after a "
            "failed try, so it has been replaced. Save this new one.",
        )
        return _show_new_code(self.request, user, then=self.get_success_url())

    def form_invalid(self, form: Any) -> HttpResponse:
        return self.render_to_response(self.get_context_data(form=form), status=422)


def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("league_new")
    if not settings.SIGN_UP_OPEN:
        return render(request, "players/sign_up.html", status=403)
    form = FirstLeagueForm(request)
    if user := create_account_from_form(form):
        then = reverse("league_new")
        if name := form.cleaned_data["league"]:
            league = leagues.start_league(user, name, timezone.get_current_timezone_name(), [])
            then = reverse("season_new", args=[league.key])
        return sign_in_with_new_code(request, user, then=then)
    return form_page(request, "players/sign_up.html", form)


def create_account_from_form(form: SignUpForm) -> User | None:
    if form.is_valid():
        with refusals_to(form, "username"):
            username, password = (form.cleaned_data[name] for name in ("username", "password"))
            return form.just_made or accounts.create_account(username, password)
    return None


def sign_in_with_new_code(request: HttpRequest, user: User, *, then: str) -> HttpResponse:
    """Signs the user in, and shows a new recovery code before going on to `then`."""
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    return _show_new_code(request, user, then=then)


def _show_new_code(request: HttpRequest, user: User, *, then: str) -> HttpResponse:
    request.session[_CODE_TO_SHOW] = {"code": accounts.new_recovery_code(user), "then": then}
    return redirect("recovery_code")


@never_cache
@login_required
def recovery_code(request: HttpRequest) -> HttpResponse:
    shown = request.session.pop(_CODE_TO_SHOW, None)
    return render(request, "players/recovery_code.html", shown)


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    wants_code = "new_code" in request.POST
    code_form = ConfirmForm(request, sent=wants_code, prefix="code")
    password_form = ChangePasswordForm(request, sent=not wants_code)
    if code_form.is_valid():
        return sign_in_with_new_code(request, user, then=reverse("account"))
    if password_form.is_valid():
        accounts.set_password(user, password_form.cleaned_data["password"])
        update_session_auth_hash(request, user)
        messages.success(request, "Your password is changed. Other devices are signed out.")
        return redirect("account")
    return form_page(
        request,
        "players/account.html",
        code_form if wants_code else password_form,
        code_form=code_form,
        password_form=password_form,
        leagues=leagues_run_by(user).order_by("name"),
    )


def recover(request: HttpRequest) -> HttpResponse:
    form = RecoverForm(request)
    if form.is_valid():
        accounts.set_password(form.user, form.cleaned_data["password"])
        return _finish_password_reset(request, form.user)
    return form_page(request, "players/recover.html", form)


def reset_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = current_link(Link.Kind.RESET, secret)
    if not (link and link.user and link.league and reset_links().contains(link)):
        return dead_link(request)
    # Asked again, because the account may have started another league since the link was made.
    if not runs_only_this_league(link.user, link.league):
        return dead_link(request)
    form = NewPasswordForm(posted(request))
    if form.is_valid():
        with refusals_to(form):
            accounts.set_password(link.user, form.cleaned_data["password"], link)
            return _finish_password_reset(request, link.user)
    return form_page(request, "players/reset.html", form, account=link.user)


def _finish_password_reset(request: HttpRequest, user: User) -> HttpResponse:
    response = sign_in_with_new_code(request, user, then=reverse("account"))
    messages.success(request, "Your password is changed, and you are signed in.")
    return response
