"""Organizers' accounts. No mail is sent: a recovery code stands in for it."""

from axes.utils import reset as forget_wrong_guesses
from django.contrib.auth.hashers import check_password, make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from common.keys import derived_key, new_key
from players.actions.links import retire_links, use_up
from players.models import Link, User

TAKEN = "That username is taken. Pick another, or sign in if it is yours."


def create_account(username: str, password: str) -> User:
    try:
        with transaction.atomic():
            return User.objects.create_user(username, password=password)
    except IntegrityError:
        raise ValidationError(TAKEN) from None


def new_recovery_code(user: User) -> str:
    """Only its hash is kept, so it can be shown just this once. The old code stops working."""
    code = new_key()
    user.recovery_code = make_password(code)
    user.save(update_fields=["recovery_code"])
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


def is_recovery_code(user: User | None, typed: str) -> bool:
    code = "".join(filter(str.isalnum, typed.lower()))
    return check_password(code, user.recovery_code if user else "")


def recovery_guesser(username: str) -> str:
    """Wrong codes are counted apart from wrong passwords, which usually come just before."""
    return f"recovering {username}"


def hashed_username(request: HttpRequest | None, credentials: dict[str, str] | None) -> str:
    """What django-axes counts wrong guesses under. People type passwords in the wrong box."""
    return derived_key("username", (credentials or {}).get("username"))


def unlock(user: User) -> None:
    for name in (user.username, recovery_guesser(user.username)):
        forget_wrong_guesses(username=hashed_username(None, {"username": name}))


@transaction.atomic
def set_password(user: User, password: str, link: Link | None = None) -> None:
    """Signs the account out everywhere, and voids its reset links."""
    if link:
        use_up(link)
    user.set_password(password)
    user.save(update_fields=["password"])
    retire_links(user=user)
    unlock(user)
