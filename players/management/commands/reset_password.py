from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from players.actions.accounts import new_recovery_code, unlock
from players.queries import account_named


class Command(BaseCommand):
    help = "Prints a new recovery code, with which an organizer chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **options: Any) -> None:
        user = account_named(username)
        if user is None:
            raise CommandError(f"No organizer has the username {username}. Check the spelling.")
        unlock(user)
        self.stdout.write(f"New recovery code for {user}: {new_recovery_code(user)}")
        self.stdout.write('On the sign-in page, choose "Forgot your password?" and type it in.')
