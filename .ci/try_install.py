"""Installs a wheel or a git URL far from the checkout, and serves it as the Dockerfile would.

That means an unprivileged user, a program folder that it cannot write, an empty data folder, the
port from PORT, and the Dockerfile's own command and health check.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

get = build_opener(ProxyHandler({})).open
dockerfile = (Path(__file__).parent.parent / "Dockerfile").read_text("utf-8")
health_check, serve = map(json.loads, re.findall(r"CMD (\[.*\])", dockerfile))

with tempfile.TemporaryDirectory() as folder:
    programs, data = Path(folder, "venv", "bin"), Path(folder, "data")
    # The system's Python, because ours may be in a home folder that no other user can enter.
    subprocess.run(["/usr/bin/python3", "-m", "venv", "--without-pip", programs.parent], check=True)
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", sys.argv[1]], check=True)
    subprocess.run(["chmod", "-R", "a=rX", folder], check=True)
    Path(folder).chmod(0o755)
    data.mkdir(mode=0o700)
    user = "nobody" if os.geteuid() == 0 else None
    if user:
        shutil.chown(data, user)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    environment = {"PATH": str(programs), "SPADES_DATA_DIR": str(data), "PORT": str(port)}
    as_in_the_image = {"cwd": "/", "env": environment, "user": user}

    with subprocess.Popen(
        [*serve, "--host", "127.0.0.1"], stdout=subprocess.PIPE, encoding="utf-8", **as_in_the_image
    ) as server:
        try:
            url = f"http://127.0.0.1:{port}"
            assert server.stdout.readline().split()[-1] == f"{url}/"
            subprocess.run(health_check, check=True, **as_in_the_image)
            home = get(url).read().decode()
            assert "Start game" in home
            files = re.findall(r'"(/static/[^"]+)"', home)
            assert {".css", ".js"} <= {Path(file).suffix for file in files}
            assert all(get(url + file).read() for file in files)
        finally:
            server.terminate()
    assert subprocess.run(health_check, capture_output=True, **as_in_the_image).returncode
print(f"{sys.argv[1]} serves the home page and its {len(files)} static files")
