"""Self-contained HTML pages. A template extends base.html, and shows a Figure with `| image`."""

from base64 import b64encode
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from matplotlib.figure import Figure

import wildkin
from wildkin.core.files import replacing
from wildkin.lab.words import counted, duration
from wildkin.plot.style import as_svg, spaced


def write_page(path: Path, template: str, **values: Any) -> None:
    page = render(template, **values)
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")


def render(template: str, **values: Any) -> str:
    pages = Environment(
        loader=PackageLoader("wildkin.lab"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {
        "image": _data_address,
        "counted": counted,
        "duration": duration,
        "spaced": spaced,
        "number": "{:,.0f}".format,
    }
    return pages.get_template(template).render(version=wildkin.__version__, **values)


def _data_address(figure: Figure) -> str:
    return f"data:image/svg+xml;base64,{b64encode(as_svg(figure)).decode()}"
