"""Run by the `bench` command, which gives it a scratch data folder."""

import asyncio
import sys

import django
from django.conf import settings

from benchmarks.sizes import Sizes

MOST_SECONDS = 9 * 60


def main(sizes: Sizes) -> None:
    django.setup()
    if settings.ROOT_URLCONF != "benchmarks.urls":
        sys.exit("Use the bench command, which keeps this away from your own data.")

    from benchmarks.report import run
    from spadesleague.server import raise_file_limit
    from spadesleague.startup import prepare_database

    prepare_database()
    raise_file_limit()
    try:
        sys.exit(asyncio.run(asyncio.wait_for(run(sizes), MOST_SECONDS)))
    except TimeoutError:
        sys.exit("This machine is too slow or too busy to finish within ten minutes.")


if __name__ == "__main__":
    main(Sizes())
