"""Run by the `bench` command, which gives it a scratch data folder."""

import asyncio
import sys

import django
from django.conf import settings

from benchmarks.sizes import Sizes

TIMEOUT_MINUTES = 15  # past the run's own target, so that a slow run still prints its figures


def main(parts: list[str], sizes: Sizes) -> None:
    django.setup()
    if settings.ROOT_URLCONF != "benchmarks.urls":
        sys.exit("Use the bench command, which keeps this away from your own data.")

    from benchmarks.report import run
    from spadesleague.server import raise_file_limit
    from spadesleague.startup import prepare_database

    prepare_database()
    raise_file_limit()
    try:
        sys.exit(asyncio.run(asyncio.wait_for(run(parts, sizes), TIMEOUT_MINUTES * 60)))
    except TimeoutError:
        sys.exit(f"This machine is too slow or too busy to finish in {TIMEOUT_MINUTES} minutes.")


if __name__ == "__main__":
    main(sys.argv[1:], Sizes())
