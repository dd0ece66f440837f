"""The real settings, able to check the test accounts' quickly hashed passwords."""

from spadesleague.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
AUTOMATIC_BACKUPS = False  # one would read tables while a test empties them
