"""The real settings, and two more routes."""

from spadesleague.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
AUTOMATIC_BACKUPS = False  # or every run would begin beside the day's one backup
