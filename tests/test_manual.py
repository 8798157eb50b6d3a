"""The manual's commands parse, and its links lead somewhere. test_docs.py runs its code."""

import re
import shlex
from pathlib import Path

import pytest
import typer

import wildkin
from benchmarks.__main__ import catalogue, pages_citing
from wildkin.cli import app

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
PROGRAM = re.compile(r"(?:^|^time |/)(?:wildkin|python3 run\.py) (?!(?:test|install)\b)(.*)")
# As of species.nwk and pack.json, which are no settings.
SUFFIXES = {"csv", "html", "json", "nwk", "parquet", "py", "wildkin"}
COMMANDS = typer.main.get_command(app).commands

each_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix()
)


def text_of(page):
    return page.read_text(encoding="utf-8")


def prose(page):
    return FENCED.sub("", text_of(page))


def scripted(page):
    """The lines of its shell blocks, which are to be typed as they stand."""
    blocks = (code for language, code in FENCED.findall(text_of(page)) if language == "sh")
    return "".join(blocks).replace("\\\n", " ").splitlines()


def mentioned(page):
    """Code in a sentence or indented, which may leave out arguments or have placeholders."""
    spans = re.findall(r"`([^`]+)`", prose(page)) + re.findall(r"^    (.*)", prose(page), re.M)
    return [" ".join(span.split()) for span in spans]


def arguments(lines):
    return [match[1] for match in map(PROGRAM.search, lines) if match]


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


@each_page
def test_commands_to_type_parse(page):
    for line in arguments(scripted(page)):
        name, *words = shlex.split(line, comments=True)
        COMMANDS[name].make_context(name, words)


@each_page
def test_commands_and_options_in_prose_exist(page):
    for line in arguments(mentioned(page)):
        name = line.split()[0]
        if name not in ("--version", "--help", "...", "COMMAND"):
            known = {"--help", *(flag for each in COMMANDS[name].params for flag in each.opts)}
            assert set(re.findall(r"--[a-z-]+", line)) <= known, line


def test_every_command_is_in_the_manual():
    named = {
        line.split()[0] for line in arguments(mentioned(ROOT / "docs/reference/command-line.md"))
    }
    assert named >= COMMANDS.keys()


def test_the_benchmarks_are_those_that_the_manual_cites():
    cited = re.findall(r"-m benchmarks\.([\w.]*\w)", "".join(map(text_of, PAGES)))
    assert set(cited) <= catalogue().keys()
    assert [name for name in catalogue() if not pages_citing(name)] == []


@each_page
def test_links_and_anchors_resolve(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path), f"{path.name}#{anchor}"


@each_page
def test_paths_into_the_repository_exist(page):
    for span in mentioned(page):
        if re.fullmatch(r"(src|tests|web/src|benchmarks|examples|clients|docs)/[\w./-]+", span):
            assert (ROOT / span).exists() or span == "web/src/net/protocol.ts", span


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    assert {path for path, _ in links(index)} >= set(PAGES) - {index, ROOT / "README.md"}


@each_page
def test_settings_in_prose_are_in_the_reference(page):
    tables = text_of(ROOT / "docs/reference/scenario-reference.md").split("\n## ")
    for table in tables:
        heading = re.match(r"`\[(\w+)(\.NAME)?\]`", table)
        if not heading or heading[1] == "kinds":  # a kind also takes the other tables
            continue
        setting = re.compile(heading[1] + (r"\.\w+" if heading[2] else "") + r"\.([a-z_]+)")
        named = {match[1] for match in map(setting.match, mentioned(page)) if match}
        assert named - SUFFIXES <= set(re.findall(r"^\| `(\w+)` \|", table, re.MULTILINE))


@each_page
def test_python_names_in_prose_exist(page):
    for span in mentioned(page):
        if match := re.match(r"(wildkin|world)\.([a-z_]+)\(", span):
            assert hasattr({"wildkin": wildkin, "world": wildkin.World}[match[1]], match[2]), span
