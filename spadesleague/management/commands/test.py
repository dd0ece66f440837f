import os
import subprocess
import sys
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]


class Command(BaseCommand):
    help = "Runs all the tests, the browser's included. Any arguments go to pytest."

    def run_from_argv(self, argv: list[str]) -> None:
        self.handle(*argv[2:])

    def handle(self, *args: str, **options: Any) -> None:
        if not (settings.BASE_DIR / "tests").is_dir():
            sys.exit("The tests come with the source: run ./run test in a checkout.")
        command = [sys.executable, "-m", "pytest", *(args or IN_PARALLEL)]
        environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
        sys.exit(subprocess.call(command, cwd=settings.BASE_DIR, env=environment))
