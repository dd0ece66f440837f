from typing import Any

from axes.backends import AxesStandaloneBackend
from django import forms
from django.contrib.auth import authenticate, user_login_failed
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest
from django.utils import timezone

from common.fields import NameField
from players.actions.accounts import TAKEN, is_recovery_code, recovery_guesser
from players.models import User
from players.queries import DOUBLE_TAP, account_named

_AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class UsernameField(NameField):
    widget = forms.TextInput(attrs={"autocomplete": "username", **_AS_TYPED})
    default_error_messages = {"required": "Type a username."}

    def to_python(self, value: Any) -> str:
        return User.normalize_username(super().to_python(value))


class PasswordField(forms.CharField):
    widget = forms.PasswordInput(attrs={"autocomplete": "current-password"})
    default_error_messages = {"required": "Type a password."}

    def __init__(self, **options: Any) -> None:
        super().__init__(strip=False, max_length=200, **options)


class NewPasswordField(PasswordField):
    widget = forms.PasswordInput(attrs={"autocomplete": "new-password"})
    default_validators = [validate_password]

    def __init__(self, label: str = "New password") -> None:
        super().__init__(label=label, help_text="At least 8 characters. A few words work well.")


class RequestForm(forms.Form):
    """A form that keeps the request, because failed sign-ins are counted by name and address."""

    def __init__(self, request: HttpRequest, *, sent: bool = True, **options: Any) -> None:
        super().__init__(request.POST if sent and request.method == "POST" else None, **options)
        self.request = request


class SignUpForm(RequestForm):
    username = UsernameField(help_text="Players see it beside your rulings.")
    password = NewPasswordField("Password")
    just_made: User | None = None  # by the first half of a double tap

    def clean(self) -> None:
        username, password = map(self.cleaned_data.get, ["username", "password"])
        if username and (user := account_named(username)):
            recent = user.date_joined > timezone.now() - DOUBLE_TAP
            if recent and authenticate(self.request, username=user.username, password=password):
                self.just_made = user
            else:
                self.add_error("username", TAKEN)


class FirstLeagueForm(SignUpForm):
    league = NameField(
        label="League name", required=False, help_text="Leave it empty to import a league file."
    )
    field_order = ["league", "username", "password"]


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That username and password don’t match. Check both and try again."
    }

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        return user.username if (user := account_named(typed)) else typed


class NewPasswordForm(forms.Form):
    password = NewPasswordField()


class ConfirmForm(RequestForm):
    current = PasswordField(label="Current password")

    def clean_current(self) -> None:
        username, typed = self.request.user.get_username(), self.cleaned_data["current"]
        if not authenticate(self.request, username=username, password=typed):
            raise ValidationError("That is not your current password. Try again.")


class ChangePasswordForm(ConfirmForm):
    password = NewPasswordField()


class RecoverForm(RequestForm):
    username = UsernameField()
    code = forms.CharField(
        label="Recovery code",
        max_length=60,
        widget=forms.TextInput(attrs={"autocomplete": "off", **_AS_TYPED}),
        help_text="You were shown it when you signed up.",
    )
    password = NewPasswordField()
    user: User

    def clean(self) -> None:
        if self.errors:
            return
        user = account_named(self.cleaned_data["username"])
        name = user.username if user else self.cleaned_data["username"]
        guesser = {"username": recovery_guesser(name)}
        allowed = not self._is_locked_out(guesser)
        if not (allowed and is_recovery_code(user, self.cleaned_data["code"]) and user):
            user_login_failed.send(sender=__name__, credentials=guesser, request=self.request)
            raise ValidationError("That username and code don’t match. Check both and try again.")
        self.user = user

    def _is_locked_out(self, guesser: dict[str, str]) -> bool:
        """Asks as a sign-in does, so that a try during a lockout does not prolong it."""
        try:
            AxesStandaloneBackend().authenticate(self.request, **guesser)
        except PermissionDenied:
            return True
        return False
