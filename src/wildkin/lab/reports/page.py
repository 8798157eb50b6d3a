"""Self-contained HTML pages. A template extends base.html, and shows a Figure with `| image`."""

from base64 import b64encode
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from wildkin.lab.words import duration
from wildkin.plot.style import as_svg
from wildkin.runtime.files import replacing
from wildkin.runtime.seals import BLANK_SEAL, checksum, seal
from wildkin.runtime.words import counted, spaced


def write_page(
    path: Path, template: str, *, checksummed: Iterable[Path] = (), **values: Any
) -> None:
    """Write a sealed page, which also lists the checksums of the `checksummed` files."""
    marks = " ".join([*map(checksum, checksummed), BLANK_SEAL])
    page = f"{render(template, **values)}\n<!-- {marks} -->\n"
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")
        seal(draft)


def render(template: str, **values: Any) -> str:
    pages = Environment(
        loader=PackageLoader("wildkin.lab.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {
        "image": lambda figure: data_address("svg+xml", as_svg(figure)),
        "counted": counted,
        "duration": duration,
        "spaced": spaced,
        "number": "{:,.0f}".format,
    }
    return pages.get_template(template).render(version=metadata.version("wildkin"), **values)


def data_address(image_type: str, content: bytes) -> str:
    return f"data:image/{image_type};base64,{b64encode(content).decode()}"
