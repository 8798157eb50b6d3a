"""Settings of sexes."""

from wildkin.scenario.fields import NumberOrGene, Section, require, setting
from wildkin.scenario.hooks import Scope


class Sexes(Section):
    """Females and males. A female courts and chooses, and is the `parent_a` of her young."""

    enabled: bool = setting(False, "Whether it has sexes. If not, any two can be mates.")
    sons: NumberOrGene = setting(
        0.5, "The chance that a young is male. If it is a gene, the mother's value counts.", (0, 1)
    )
    founding_males: float = setting(
        0.5,
        "The share of males among founders, immigrants and those spawned. It is kept as exactly as "
        "their number allows.",
        (0, 1),
    )

    def check_in(self, scope: Scope) -> None:
        genes, preferences = scope.biology.genes, scope.biology.breeding.preferences
        readers = [("sexes.sons", self.sons, "female")]
        for ornament, liking in preferences.items():
            key = f"breeding.preferences.{ornament}"
            readers += (key, liking, "female"), (key, ornament, "male")
        for key, name, sex in readers:
            require(
                name not in genes or genes[name].sex in (None, sex),
                key,
                f"reads the gene {name} in {sex}s, who don't express it. Change genes.{name}.sex.",
            )
