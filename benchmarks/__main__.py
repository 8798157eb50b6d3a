"""Lists the benchmarks, each with the first line of its docstring and the pages that cite it."""

import ast
import re
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent


def catalogue() -> dict[str, str]:
    """What each one asks, by name. They are read and not imported, which would take seconds."""
    questions = {}
    for path in sorted(HERE.rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        name = ".".join(path.relative_to(HERE).with_suffix("").parts).removesuffix(".__main__")
        if name != "__main__" and (path.stem == "__main__" or '== "__main__":' in source):
            questions[name] = (ast.get_docstring(ast.parse(source)) or "").partition("\n")[0]
    return questions


def pages_citing(name: str) -> list[str]:
    return [
        page.relative_to(ROOT).as_posix()
        for page in sorted([*ROOT.glob("docs/**/*.md"), ROOT / "CONTRIBUTING.md"])
        if re.search(rf"-m benchmarks\.{name}\b", page.read_text(encoding="utf-8"))
    ]


if __name__ == "__main__":
    for name, question in catalogue().items():
        print(f"python -m benchmarks.{name}\n    {question}\n    {', '.join(pages_citing(name))}")
