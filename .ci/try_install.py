"""Installs a wheel or a git URL far from the checkout, and checks that it serves the app."""

import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

get = build_opener(ProxyHandler({})).open

with tempfile.TemporaryDirectory() as folder:
    programs = Path(folder, "venv", "bin")
    venv.create(programs.parent, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", sys.argv[1]], check=True)
    with subprocess.Popen(
        [programs / "spadesleague", "serve", "--host", "127.0.0.1", "--port", "0"],
        cwd=folder,
        env=os.environ | {"SPADES_DATA_DIR": f"{folder}/data", "PYTHONPATH": ""},
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as server:
        try:
            url = server.stdout.readline().split()[-1].rstrip("/")
            assert get(f"{url}/healthz").read() == b"ok"
            home = get(url).read().decode()
            assert "Start game" in home
            files = re.findall(r'"(/static/[^"]+)"', home)
            assert {".css", ".js"} <= {Path(file).suffix for file in files}
            assert all(get(url + file).read() for file in files)
        finally:
            server.terminate()
print(f"{sys.argv[1]} serves the home page and its {len(files)} static files")
