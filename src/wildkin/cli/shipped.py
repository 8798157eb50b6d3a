"""The program in a shipped folder: `wildkin serve`, with its kernels already compiled."""

import os
from pathlib import Path

from wildkin import cli
from wildkin.cli.serve import serve

KERNELS = "kernels"  # the folder that is its cache


def main() -> None:
    os.environ.update(  # Numba reads its own as it is imported
        WILDKIN_BACKEND="fast",  # the plain one's kernels are lost when the folder is moved
        WILDKIN_CACHE=str(Path(__file__).parent / KERNELS),
        NUMBA_CPU_NAME="generic",  # a kernel is filed under the processor's name
        NUMBA_CPU_FEATURES="",
    )
    commands = cli.app.registered_commands
    commands[:] = [command for command in commands if command.callback is serve]
    cli.main()


if __name__ == "__main__":
    main()
