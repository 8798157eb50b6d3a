"""Checks on a kind's settings that are valid apart but not together."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wildkin.scenario.biology import Biology
from wildkin.scenario.fields import Section, check_name, limits_in, parts_of, require
from wildkin.scenario.problems import SettingError, number_hint, show
from wildkin.sim.actions.settings import VERBS, Target
from wildkin.sim.mind.settings import FALLING_LAWS, Action

if TYPE_CHECKING:
    from wildkin.scenario.schema import Scenario

_LAWS_USING = {"decay": FALLING_LAWS, "strain": ("eyestrain",)}
_VERBS_USING = {
    name: tuple(verb for verb in VERBS if name in VERBS[verb].settings)
    for row in VERBS.values()
    for name in row.settings
}


def check_biology(biology: Biology, scenario: "Scenario") -> None:
    for food in biology.diet.tastes:
        check_name(food, scenario.foods, "diet.tastes", "food")
    for setting, amounts in biology.smell:
        for scent in amounts:
            check_name(scent, scenario.scents, f"smell.{setting}", "scent")
    _check_genes(biology)
    for key, section in _sections(biology):
        _check_gene_references(biology, key, section)
    require(
        not (biology.knowledge.limited and biology.eyes.omniscient),
        "knowledge.limited",
        "can't be true of one that is omniscient. Set eyes.omniscient = false.",
    )
    falling = [name for name, need in biology.needs.items() if need.law in FALLING_LAWS]
    for name, need in biology.needs.items():
        _check_used(need, f"needs.{name}", "law", _LAWS_USING)
        require(
            not need.risk or biology.mortality.interval,
            f"needs.{name}.risk",
            "does nothing while mortality.interval is 0. Set that too.",
        )
    for name, action in biology.actions.items():
        key = f"actions.{name}"
        _check_used(action, key, "verb", _VERBS_USING)
        require(
            action.need or action.threshold == Action.model_fields["threshold"].default,
            f"{key}.threshold",
            "does nothing, as the action has no need. Give it one, or set this back to 0.5.",
        )
        if action.need is not None:
            check_name(action.need, biology.needs, f"{key}.need", "need")
        require(
            action.need not in falling
            or action.properties.target == Target.UNKNOWN
            or action.fulfils.get(action.need or "", 0) > 0,
            f"{key}.fulfils",
            f"must raise the need that prompts it, or it never ends: {{ {action.need} = 0.2 }}.",
        )
        for fulfilled in action.fulfils:
            check_name(fulfilled, biology.needs, f"{key}.fulfils", "need")
        if action.properties.target == Target.TERRAIN:
            require(action.terrain, f"{key}.terrain", "is missing. Name the terrain to visit.")
        if action.terrain is not None:
            check_name(action.terrain, scenario.terrain, f"{key}.terrain", "terrain")


def _check_used(row: Section, key: str, sort: str, users: dict[str, tuple[str, ...]]) -> None:
    """A setting that would do nothing is a mistake, and a sweep over it would mislead."""
    for name, sorts in users.items():
        require(
            getattr(row, sort) in sorts
            or getattr(row, name) == type(row).model_fields[name].default,
            f"{key}.{name}",
            f"does nothing unless the {sort} is {' or '.join(sorts)}. Leave it out.",
        )


def _check_genes(biology: Biology) -> None:
    for name, gene in biology.genes.items():
        low, high = gene.range
        first, last = gene.start or gene.range
        require(
            low <= first and last <= high,
            f"genes.{name}.start",
            f"of {show(gene.start)} is not within its range of {show(gene.range)}. Change either.",
        )
        require(
            gene.budget is None or gene.range == (0, 1),
            f"genes.{name}.range",
            "must be [0, 1], as the gene is a share of a budget.",
        )
        if gene.at_most:
            check_name(gene.at_most, biology.genes, f"genes.{name}.at_most", "gene")
            other = biology.genes[gene.at_most]
            require(
                (gene.range, gene.budget) == (other.range, other.budget),
                f"genes.{name}.at_most",
                "must name a gene of the same range and budget, as the two may be swapped.",
            )
    if biology.genetics.shuffled:
        groups = sorted({gene.group for gene in biology.genes.values() if gene.group})
        check_name(biology.genetics.shuffled, groups, "genetics.shuffled", "group of genes")


def _sections(biology: Biology) -> Iterator[tuple[str, Section]]:
    for table, content in biology:
        if isinstance(content, dict):
            yield from ((f"{table}.{name}", row) for name, row in content.items())
        else:
            yield table, content


def _check_gene_references(biology: Biology, key: str, section: Section) -> None:
    for name, limits in limits_in(type(section)).items():
        if isinstance(value := getattr(section, name), float):
            continue
        for gene in (part for part in parts_of(value) if isinstance(part, str)):
            if hint := number_hint(gene):
                raise SettingError((*key.split("."), name), f"is the text {show(gene)}.{hint}")
            check_name(gene, biology.genes, f"{key}.{name}", "gene")
            low, high = biology.genes[gene].range
            require(
                limits[0] <= low and high <= limits[1],
                f"genes.{gene}.range",
                f"must lie within {show(limits)}, as the gene sets {key}.{name}.",
            )
