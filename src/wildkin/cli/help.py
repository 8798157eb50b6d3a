"""The look of a command's --help."""

import re
from typing import Any

from typer.core import TyperCommand


class PlainCommand(TyperCommand):
    """Typer puts a Python type, such as <str>, after each argument, and has no setting for that."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        for title, kind in (("Arguments", "argument"), ("Options", "option")):
            params = (it for it in self.get_params(ctx) if it.param_type_name == kind)
            if rows := [row for it in params if (row := it.get_help_record(ctx))]:
                with formatter.section(title):
                    formatter.write_dl([(re.sub(r" <\w+>$", "", name), on) for name, on in rows])
