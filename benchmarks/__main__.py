"""Run by the `bench` command, which gives it a scratch data folder."""

import asyncio
import sys

import django
from django.conf import settings

MOST_SECONDS = 9 * 60

if __name__ == "__main__":
    django.setup()
    if settings.ROOT_URLCONF != "benchmarks.urls":
        sys.exit("Use the bench command, which keeps this away from your own data.")

    from benchmarks.report import run
    from spadesleague.server import raise_file_limit
    from spadesleague.startup import prepare_database

    prepare_database()
    raise_file_limit()
    try:
        sys.exit(asyncio.run(asyncio.wait_for(run(), MOST_SECONDS)))
    except TimeoutError:
        sys.exit("This machine is too slow or too busy to finish within ten minutes.")
