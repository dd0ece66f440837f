"""The real settings, able to check the test accounts' quickly hashed passwords."""

import os

from spadesleague.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
AUTOMATIC_BACKUPS = False  # one would read tables while a test empties them
if seconds := os.environ.get("TEST_BODY_TIMEOUT_SECONDS"):
    BODY_TIMEOUT_SECONDS = int(seconds)
