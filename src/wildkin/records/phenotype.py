"""What one genome comes to under its kind's rules, in figures that a game can use."""

from dataclasses import dataclass

from wildkin.runtime.maths import power
from wildkin.scenario import fauna
from wildkin.scenario.schema import Biology, Scenario

Setting = float | str  # a number, or a gene's name
_SHAPES = ("legs", "girth", "ears", "stripes", "spots", "voice")


def rounded(value: float) -> float:
    return float(f"{value:.4g}")


@dataclass(frozen=True)
class Phenotype:
    scenario: Scenario
    rules: Biology
    genome: fauna.Genome
    guild: str
    drawn: dict[str, float]  # each feature of its figure

    def value(self, setting: Setting) -> float:
        return self.genome[setting] if isinstance(setting, str) else setting

    def place(self, setting: Setting) -> float:
        """From 0 to 1: a gene's place in its range, or else the number itself."""
        if not isinstance(setting, str):
            return min(max(0.0, setting), 1.0)
        low, high = self.rules.genes[setting].range
        return (self.genome[setting] - low) / (high - low or 1)

    def length(self, setting: Setting) -> float:
        """In the host's units."""
        return rounded(self.value(setting) * self.scenario.map.scale)

    def developed(self, setting: str) -> float:
        """A setting of `body`, times what the parts do to it."""
        value = self.value(getattr(self.rules.body, setting))
        for name, part in self.rules.parts.items():
            value *= power(part.effects.get(setting, 1), self.place(name))
        return value

    def flee_range(self) -> Setting:
        ranges = (it.range for it in self.rules.actions.values() if it.properties.escapes)
        is_hunted = any(rules.eats for rules in self.scenario.biologies.values())
        is_fearless = self.guild == "hunter" and not (self.rules.fears or is_hunted)
        return 0.0 if is_fearless else max(ranges, key=self.value, default=0.0)

    def coat(self) -> tuple[float, float, float]:
        return self.drawn["red"], self.drawn["green"], self.drawn["blue"]

    def body(self) -> fauna.SpeciesBody:
        body, size, sight = self.rules.body, self.developed("size"), self.developed("sight")
        return fauna.SpeciesBody(
            size=rounded(size),
            speed=self.length(self.developed("speed")),
            sight=self.length(sight),
            flee_range=self.length(min(self.value(self.flee_range()), sight)),
            cohesion=rounded(self.value(self.rules.flocking.cohesion)),
            life_span=rounded(self.value(body.life_span) * power(size, body.life_scaling)),
        )

    def diet(self) -> fauna.SpeciesDiet:
        diet, foods = self.rules.diet, self.scenario.foods
        gut = {part: self.value(getattr(diet, part)) for part in ("plants", "carrion", "prey")}
        own = {name: self.value(diet.shares.get(name, gut[it.diet])) for name, it in foods.items()}
        for name in diet.shares:
            gut[foods[name].diet] += own[name]
        total, given = max(1, sum(gut.values())), diet.tastes | self.rules.eats
        most = max(own.values())  # a food with a share of its own counts by that share too
        tastes = {
            name: rounded(
                self.value(given.get(name, 1.0)) * (share / most if name in diet.shares else 1)
            )
            for name, share in own.items()
            if rounded(share / total) >= diet.least_share
        }
        liked = sorted(tastes.items(), key=lambda food: -food[1])
        return fauna.SpeciesDiet(
            **{part: rounded(share / total) for part, share in gut.items()},
            foods={name: taste for name, taste in liked if taste >= diet.least_taste},
        )

    def looks(self) -> fauna.SpeciesLooks:
        growth = self.developed("size") / self.value(self.rules.body.size)
        return fauna.SpeciesLooks(
            stance=self.rules.figure.stance,
            height=self.length(self.value(self.rules.looks.height) * power(growth, 1 / 3)),
            coat=_hex(*self.coat()),
            eyes=_hex(self.drawn["eye_red"], self.drawn["eye_green"], self.drawn["eye_blue"]),
            **{shape: rounded(self.drawn[shape]) for shape in _SHAPES},
        )


def _hex(*shares: float) -> str:
    return "#" + bytes(round(255 * share) for share in shares).hex()
