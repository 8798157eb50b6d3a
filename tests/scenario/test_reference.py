from pathlib import Path

from wildkin import Scenario
from wildkin.scenario.fauna import Pack
from wildkin.scenario.reference import reference

PAGE = Path(__file__).parents[2] / "docs/reference/scenario-reference.md"


def test_the_committed_page_is_current():
    mend = "Run: python -m wildkin.scenario.reference > docs/reference/scenario-reference.md"
    assert PAGE.read_text(encoding="utf-8") == reference(), mend


def pack_parts():
    """A pack is a file of its own, with its own page."""
    schema = Pack.model_json_schema()
    return schema.pop("$defs") | {"Pack": schema}


def test_every_key_of_a_pack_is_on_its_page():
    page = (PAGE.parents[1] / "games/fauna.md").read_text(encoding="utf-8")
    keys = {key for part in pack_parts().values() for key in part["properties"]}
    assert {key for key in keys if f"`{key}`" not in page} == set()


def test_every_description_of_a_limited_setting_is_there_with_its_limits():
    lines = reference().splitlines()
    sections = Scenario.model_json_schema()["$defs"]
    for section in (sections[name] for name in sections.keys() - pack_parts().keys()):
        for name, field in section["properties"].items():
            if "limits" in field:
                low, high = field["limits"]
                words = (f"| `{name}` |", f"from {low:,} to {high:,}", field["description"])
                line = next(line for line in lines if all(word in line for word in words))
                each = field.get("items") or field.get("additionalProperties") or field
                takes_a_gene = {"type": "string"} in each.get("anyOf", [])
                assert ("or a gene's name" in line) == takes_a_gene
