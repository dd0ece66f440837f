import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("SPADES_")]:
    del os.environ[name]  # the tests must not meet a real install's data or settings
os.environ["SPADES_DATA_DIR"] = tempfile.mkdtemp(prefix="spades-tests-")
atexit.register(shutil.rmtree, os.environ["SPADES_DATA_DIR"], ignore_errors=True)
# Playwright runs an event loop beside the tests, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from spadesleague.settings import *  # noqa: F403
from spadesleague.settings import DATA_DIR, DATABASES

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # On disk, so that the live server's threads each get a connection of their own.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
