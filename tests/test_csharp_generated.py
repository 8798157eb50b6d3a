"""The C# client's generated files are committed, so they must keep up with the protocol."""

import runpy
from pathlib import Path

GENERATOR = runpy.run_path(str(Path(__file__).parents[1] / "clients" / "csharp" / "generate.py"))


def test_the_generated_files_are_up_to_date():
    found = {path.name: path.read_text("utf-8") for path in GENERATOR["FOLDER"].glob("*.g.cs")}
    assert found == GENERATOR["files"](), "Run: python clients/csharp/generate.py"
