"""Installs Wildkin from a local git URL and from a wheel, and plays each with no Node on PATH.

Each has a new environment outside the checkout. It also has three trials of Windows: a space and
an accent in its path, a console of few characters, and a default encoding that may not be used.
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
SCENARIO = 'extends = "wild"\nname = "Forêt 森"\nmap = { width = 48, height = 48 }\n'
LIKE_WINDOWS = {"PYTHONIOENCODING": "cp1252", "PYTHONWARNDEFAULTENCODING": "1"}
# Other libraries do use the default encoding, and PYTHONWARNINGS can't name a whole package.
SITE_CUSTOMIZE = """import warnings
warnings.filterwarnings("ignore", category=EncodingWarning)
warnings.filterwarnings("error", category=EncodingWarning, module="wildkin")
"""


class Machine:
    """A folder with a new environment, and a PATH of only what pip needs to clone and build."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._programs = folder, folder / "venv" / "bin"
        subprocess.run([sys.executable, "-m", "venv", self._programs.parent], check=True)
        for program in ("git", "sh", "env", "uname"):
            (self._programs / program).symlink_to(str(shutil.which(program)))
        (folder / "sitecustomize.py").write_text(SITE_CUSTOMIZE, "utf-8")
        self._env = os.environ | {
            "PATH": str(self._programs),
            "PYTHONPATH": str(folder),
            "WILDKIN_GAMES": str(folder / "games"),
        }

    def pip(self, *words: str | Path) -> None:
        subprocess.run(["pip", "--quiet", *words], cwd=self.folder, env=self._env, check=True)

    def install(self, source: str | Path) -> None:
        self.pip("install", "--no-compile", "--constraint", ROOT / "requirements.txt", source)

    def wildkin(self, *words: str) -> subprocess.Popen[bytes]:
        env = self._env | LIKE_WINDOWS
        return subprocess.Popen(
            ["wildkin", *words], cwd=self.folder, env=env, stdout=subprocess.PIPE
        )


def check_run(machine: Machine) -> None:
    (machine.folder / "forêt.toml").write_text(SCENARIO, "utf-8")
    with machine.wildkin("run", "forêt.toml", "--minutes=1", "--format=csv", "--out=out") as run:
        printed = run.communicate()[0].decode("cp1252")
    assert run.returncode == 0
    assert "Forêt" in printed, printed
    report = (machine.folder / "out" / "report.html").read_text("utf-8")
    assert "Forêt 森" in report
    assert "script-src 'sha256-" in report, "The script that draws portraits was not installed."


def check_play(machine: Machine) -> None:
    with machine.wildkin("play", "--port=0", "--no-browser") as server:
        try:
            join_game(server.stdout.readline().decode().split()[-1])
        finally:
            server.terminate()
    assert server.returncode == 0
    assert list((machine.folder / "games").glob("*.wildkin"))


def join_game(address: str) -> None:
    fetch = build_opener(ProxyHandler({})).open
    page = fetch(address).read().decode()
    assets = re.findall(r'(?:src|href)="/?(assets/[^"]+)"', page)
    assert any(asset.endswith(".js") for asset in assets), page
    assert all(fetch(address + asset).read() for asset in assets)
    with connect(f"{address.replace('http', 'ws')}ws", proxy=None) as socket:
        assert "hello" in json.loads(socket.recv())
        socket.send(json.dumps({"ask": "join"}))
        assert json.loads(socket.recv())["reply"]["scenario"] == "garden"


def built_wheel(machine: Machine) -> Path:
    """By way of the source archive, as a release is built, so that is checked too."""
    build = [sys.executable, "-m", "hatchling", "build", "--target=sdist", "-d", machine.folder]
    subprocess.run(build, cwd=ROOT, check=True)
    machine.pip("wheel", "--no-deps", *machine.folder.glob("*.tar.gz"))
    [wheel] = machine.folder.glob("*.whl")
    return wheel


SOURCES = {"a git URL": lambda _: f"git+{ROOT.as_uri()}", "a wheel": built_wheel}

if __name__ == "__main__":
    for name, source in SOURCES.items():
        with tempfile.TemporaryDirectory(prefix="Jeux vidéo ") as folder:
            machine = Machine(Path(folder))
            machine.install(source(machine))
            check_run(machine)
            check_play(machine)
        print(f"Installed from {name}, `wildkin run` and `wildkin play` work.")
