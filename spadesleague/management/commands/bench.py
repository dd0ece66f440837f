import os
import subprocess
import sys
from argparse import ArgumentParser
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.base import BaseCommand

PARTS = ["weight", "requests", "night", "tournament", "taps"]


class Command(BaseCommand):
    help = "Prints each speed measurement beside its target, and exits 1 on a miss."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="parts to run")

    def handle(self, *args: Any, **options: Any) -> None:
        sys.exit(run_on_scratch_data("-m", "benchmarks", *options["only"]))


def run_on_scratch_data(*arguments: str) -> int:
    """Runs Python with none of this install's settings, and returns its exit status."""
    ours = ("SPADES_", "DATABASE_URL")
    environment = {name: os.environ[name] for name in os.environ if not name.startswith(ours)}
    with TemporaryDirectory(prefix="spades-bench-") as scratch:
        environment |= {
            "SPADES_DATA_DIR": scratch,
            "DJANGO_SETTINGS_MODULE": "benchmarks.settings",
            "DJANGO_ALLOW_ASYNC_UNSAFE": "1",  # it seeds between requests, from the event loop
            "PYTHONUTF8": "1",
        }
        return subprocess.call([sys.executable, *arguments], env=environment)
