"""What `run` and `run.cmd` share: make or update .venv, then pass the arguments on.

It runs before anything is installed, so it keeps to the standard library.
"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

from spadesleague.locks import exclusive

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def wanted(requirements: str) -> str:
    lists = (ROOT / name for name in sorted({"requirements.txt", requirements}))
    return "".join([f"# {sys.version_info[:2]}\n", *(file.read_text("utf-8") for file in lists)])


def is_installed(requirements: str) -> bool:
    stamp = VENV / requirements
    return PYTHON.exists() and stamp.exists() and stamp.read_text("utf-8") == wanted(requirements)


def pip(*arguments: str, quiet: bool = False) -> bool:
    # Standard input and output belong to the command: `score -` reads one and writes the other.
    output = subprocess.DEVNULL if quiet else sys.stderr
    command = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", *arguments]
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output) == 0


def install(requirements: str) -> None:
    if not (PYTHON.exists() and pip("--version", quiet=True)):
        print("Setting up Spades League. This happens once.", file=sys.stderr)
        try:
            venv.create(VENV, clear=True, symlinks=os.name != "nt", with_pip=True)
        except subprocess.CalledProcessError:
            sys.exit("Python could not set up .venv: on Debian or Ubuntu, install python3-venv.")
    print(f"Installing what {requirements} lists. It may take a minute.", file=sys.stderr)
    if not pip("install", "--quiet", "--requirement", str(ROOT / requirements)):
        sys.exit("The install failed: check the internet connection, and run this again.")
    for name in {"requirements.txt", requirements}:
        (VENV / name).write_text(wanted(name), "utf-8")


def main(arguments: list[str]) -> None:
    requirements = "requirements-dev.txt" if arguments[:1] == ["test"] else "requirements.txt"
    if not is_installed(requirements):
        try:
            with exclusive(ROOT / ".venv.lock"):
                if not is_installed(requirements):
                    install(requirements)
        except OSError as error:
            sys.exit(f"Cannot set up {VENV} ({error}): move Spades League to a folder of your own.")

    # The caller's folder stays the current one, so that file names mean what they typed.
    command = [str(PYTHON), "-P", "-m", "spadesleague", *arguments]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    if os.name != "nt":
        os.execve(PYTHON, command, environment)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the command too
    sys.exit(subprocess.call(command, env=environment))


if __name__ == "__main__":
    main(sys.argv[1:])
