"""Installs the last commit from a local git URL, and plays it outside the checkout with no Node.

Pip builds a wheel from that URL and installs the wheel, so this checks both ways in.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from websockets.sync.client import connect

ROOT = Path(__file__).resolve().parents[1]


def without_node(folder: Path) -> dict[str, str]:
    """An environment whose PATH has only what pip needs to clone and build."""
    for program in ("git", "sh", "env", "uname"):
        (folder / program).symlink_to(str(shutil.which(program)))
    return os.environ | {
        "PATH": str(folder),
        "PYTHONPATH": "",
        "WILDKIN_GAMES": str(folder / "games"),
    }


def check_play(address: str) -> None:
    fetch = build_opener(ProxyHandler({})).open
    page = fetch(address).read().decode()
    assets = re.findall(r'(?:src|href)="/?(assets/[^"]+)"', page)
    assert any(asset.endswith(".js") for asset in assets), page
    assert all(fetch(address + asset).read() for asset in assets)
    with connect(f"{address.replace('http', 'ws')}ws", proxy=None) as socket:
        assert "hello" in json.loads(socket.recv())
        socket.send(json.dumps({"ask": "join"}))
        assert json.loads(socket.recv())["reply"]["scenario"] == "garden"


def main(scratch: Path) -> None:
    env, programs = without_node(scratch), scratch / "venv" / "bin"

    def run(*command: object) -> None:
        subprocess.run(list(map(str, command)), cwd=scratch, env=env, check=True)

    run(sys.executable, "-m", "venv", programs.parent)
    run(programs / "pip", "wheel", "--quiet", "--no-deps", f"git+{ROOT.as_uri()}")
    pins = ROOT / "requirements.txt"
    run(programs / "pip", "install", "--quiet", "--constraint", pins, *scratch.glob("*.whl"))

    run(programs / "wildkin", "run", "wild", "--minutes", 1, "--out", "out")
    assert (scratch / "out" / "report.html").stat().st_size
    play = [programs / "wildkin", "play", "--port", "0", "--no-browser"]
    with subprocess.Popen(play, cwd=scratch, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            check_play(server.stdout.readline().split()[-1])
        finally:
            server.terminate()
    print("The installed game works.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
