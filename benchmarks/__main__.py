"""Lists the benchmarks, each with the first line of its docstring and the pages that cite it."""

import ast
import re
from pathlib import Path

HERE = Path(__file__).parent
MANUAL = HERE.parent / "docs"


def catalogue() -> dict[str, str]:
    """What each one asks, by name. They are read and not imported, which would take seconds."""
    modules = {path.stem: path for path in HERE.glob("[!_]*.py")}
    packages = {path.parent.name: path for path in HERE.glob("*/__main__.py")}
    questions = {}
    for name, path in sorted((modules | packages).items()):
        source = path.read_text(encoding="utf-8")
        if name in packages or '__name__ == "__main__"' in source:
            questions[name] = (ast.get_docstring(ast.parse(source)) or "").partition("\n")[0]
    return questions


def pages_citing(name: str) -> list[str]:
    return [
        f"docs/{page.name}"
        for page in sorted(MANUAL.glob("*.md"))
        if re.search(rf"-m benchmarks\.{name}\b", page.read_text(encoding="utf-8"))
    ]


if __name__ == "__main__":
    for name, question in catalogue().items():
        print(f"python -m benchmarks.{name}\n    {question}\n    {', '.join(pages_citing(name))}")
