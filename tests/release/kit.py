"""What the first release stored, and what it made of it. `make_files.py` says how."""

import json
from pathlib import Path

FILES = Path(__file__).parent / "files"
BACKUP = FILES / "server.spades-backup"


def recorded(name):
    return json.loads((FILES / f"{name}.json").read_bytes())
