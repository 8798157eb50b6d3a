"""Plain output. It holds users' text, so it never goes through Rich's markup."""

import os
import shlex
import subprocess
from collections.abc import Mapping


def print_facts(facts: Mapping[str, str]) -> None:
    width = max(map(len, facts))
    for label, text in facts.items():
        print(f"{label:{width}}  {text}")


def command_line(*words: object) -> str:
    """A `wildkin` command, quoted for pasting into this system's shell."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["wildkin", *map(str, words)])
