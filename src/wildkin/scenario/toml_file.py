"""Reads a TOML file as people save it, and names the slip in one that can't be read."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from wildkin.runtime.errors import WildkinError
from wildkin.scenario.fields import MAX_NESTING, TOO_DEEP, plain
from wildkin.scenario.limits import MAX_FILE_BYTES
from wildkin.scenario.problems import DECIMAL_POINT, SettingError

STRAIGHT_QUOTES = 'Use "straight quotes", not the curly ones of a word processor.'
# The first that is found in the line at fault gives the mend.
_TYPO_HINTS = {
    r"\x00": "Save it again as UTF-8, not UTF-16.",
    r"\ufeff": "Type this line again: it holds a byte-order mark, as when files are joined.",
    r"(^|[=\[{,.])\s*[\u2018-\u201f«»]|[\u2019\u201d]\s*$": STRAIGHT_QUOTES,
    r"[\u2013\u2212]\d": "Type its minus sign again, as -.",
    r"=\s*-?\d+,\d|\d,0\d|\d,\d+\s*;|;\s*-?\d+,\d": DECIMAL_POINT,
    r"[=\[,]\s*-?(\.\d|\d+\.(?!\d))": "Write a digit on each side of the point, as in 0.5.",
    r'"[^"]*\\': r"Write / for \ in a path, or put it in 'single quotes'.",
    r"[^\S \t]": "Type its spaces again: one is a special space, as pasted from a web page.",
    r"^```": "Remove the ``` lines.",
    r"^[^=]*(?![\0-\x7f])\w": 'Put a name with accents in quotes, as in genes."größe".',
    r"=\s*[^\W\d]": 'Put text in "straight quotes", and write true and false in lower case.',
}
_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\[^\n]|[^"\\\n])*"?'
    r"|'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?|#[^\n]*",
    re.DOTALL,
)
# These are valid TOML. They are looked for outside strings and comments.
_TRAPS = {
    # The parser's memory grows as the square of a key's length.
    rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_NESTING}}}": TOO_DEEP,
    r"\[(?=[-\d\s,]*?\d,\d)(?=[-\d\s,]*?, +-?\d)[-\d\s,]*+\]": (
        "A list may have decimal commas. Write decimals with a point, or a space after each comma."
    ),
}


def read_toml(path: Path, origin: str) -> dict[str, Any]:
    """Parse a file, which messages call `origin`."""
    text = _text(path, origin)
    if trap := trap_in(text):
        number, problem = trap
        raise WildkinError(f"{origin}: line {number}: {problem}{_quoted(_line(text, number))}")
    try:
        settings: dict[str, Any] = plain(tomllib.loads(text))
    except (RecursionError, SettingError):
        raise WildkinError(f"{origin}: {TOO_DEEP}") from None
    except ValueError as error:
        raise WildkinError(f"{origin}: is not valid TOML: {error}. {_mend(error, text)}") from None
    return settings


def trap_in(text: str) -> tuple[int, str] | None:
    """The number of a line that must not be parsed, and why."""
    bare = _STRING_OR_COMMENT.sub(lambda it: "_" + "\n" * it[0].count("\n"), text)
    for trap, problem in _TRAPS.items():
        if found := re.search(trap, bare):
            return bare.count("\n", 0, found.start()) + 1, problem
    return None


def composed(text: str) -> str:
    """Normalise text, as an accent may be saved as part of its letter or after it."""
    return unicodedata.normalize("NFC", text)


def _text(path: Path, origin: str) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise WildkinError(
                f"{origin}: is over {MAX_FILE_BYTES:,} bytes, which is the limit. Shorten it."
            )
        return composed(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise WildkinError(f"{origin}: can't be read ({error.strerror}).") from error
    except UnicodeDecodeError as error:
        number = error.object.count(b"\n", 0, error.start) + 1
        raise WildkinError(
            f"{origin}: line {number} is not UTF-8 text. Save it again as UTF-8, "
            "not as UTF-16 (Unicode) or Latin-1 (ANSI)."
        ) from None


def _mend(error: ValueError, text: str) -> str:
    """The mend for the commonest slips, and the line at fault."""
    number = re.search(r"at line (\d+)", str(error))
    line = _line(text, int(number[1])) if number else _line(text.rstrip(), 0)
    mends = (mend for slip, mend in _TYPO_HINTS.items() if re.search(slip, line))
    return next(mends, "Mend this line.") + _quoted(line)


def _line(text: str, number: int) -> str:
    """A line by its number, with 0 for the last. It is cut short, so that searches are quick."""
    return text.split("\n")[number - 1][:1000]


def _quoted(line: str) -> str:
    return "\n    " + "".join(it if it.isprintable() else " " for it in line.strip()[:100])
