"""What one genome comes to under its kind's rules, in figures that a game can use."""

from dataclasses import dataclass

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

    def flee_range(self) -> Setting:
        ranges = (it.range for it in self.rules.actions.values() if it.properties.escapes)
        return 0.0 if self.guild == "hunter" else max(ranges, key=self.value, default=0.0)

    def coat(self) -> tuple[float, float, float]:
        looks = self.rules.looks
        return self.value(looks.red), self.value(looks.green), self.value(looks.blue)

    def body(self) -> fauna.SpeciesBody:
        body = self.rules.body
        return fauna.SpeciesBody(
            size=rounded(self.value(body.size)),
            speed=self.length(body.speed),
            sight=self.length(body.sight),
            flee_range=self.length(min(self.flee_range(), body.sight, key=self.value)),
            cohesion=rounded(self.value(self.rules.flocking.cohesion)),
            life_span=rounded(self.value(body.life_span)),
        )

    def diet(self) -> fauna.SpeciesDiet:
        diet = self.rules.diet
        gut = {part: self.value(getattr(diet, part)) for part in ("plants", "carrion", "prey")}
        shares = {part: rounded(share / max(1, sum(gut.values()))) for part, share in gut.items()}
        tastes = {
            name: rounded(self.value(diet.tastes.get(name, 1.0)))
            for name, food in self.scenario.foods.items()
            if shares[food.diet] >= diet.least_share
        }
        liked = sorted(tastes.items(), key=lambda food: -food[1])
        foods = {name: taste for name, taste in liked if taste >= diet.least_taste}
        return fauna.SpeciesDiet(**shares, foods=foods)

    def looks(self) -> fauna.SpeciesLooks:
        figure = self.rules.figure
        return fauna.SpeciesLooks(
            stance=figure.stance,
            height=self.length(self.rules.looks.height),
            coat=_hex(*self.coat()),
            eyes=_hex(*map(self.place, (figure.eye_red, figure.eye_green, figure.eye_blue))),
            **{shape: rounded(self.place(getattr(figure, shape))) for shape in _SHAPES},
        )


def _hex(*shares: float) -> str:
    return "#" + bytes(round(255 * share) for share in shares).hex()
