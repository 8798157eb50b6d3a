"""A creature's metabolism, gut, breeding and death."""

from benchmarks.mesa_wild import genome
from benchmarks.mesa_wild.food import Food
from benchmarks.mesa_wild.genome import DIETS
from benchmarks.mesa_wild.space import Placed

GUILD_OF_DIET = {"plants": "grazer", "carrion": "scavenger", "prey": "hunter"}


class Body(Placed):
    def __init__(self, model, kind: str, genes: genome.Genome, x: float, y: float) -> None:
        self.kind, self.genes, self.likeness = kind, genes, genome.weighted(genes, model.weights)
        self.rules = rules = model.rules.biologies[kind]
        shares = {diet: genes[f"diet_{diet}"] for diet in DIETS}
        self.guild = GUILD_OF_DIET[max(DIETS, key=shares.__getitem__)]
        self.digestion = {
            diet: share**rules.diet.specialisation
            for diet, share in shares.items()
            if share >= rules.diet.least_share
        }
        # All that can hunt are in one layer, the only one that the wary have to search.
        super().__init__(
            model, model.herds["hunter" if "prey" in self.digestion else self.guild], x, y
        )
        self.size, self.life_span = genes["size"], genes["life_span"]
        self.capacity, self.full_body = rules.body.stores * self.size, rules.body.mass * self.size
        self.maturity = rules.body.maturity * self.life_span
        upkeep = rules.body.upkeep + genome.price(genes, rules)
        self.upkeep = upkeep * self.size**rules.body.upkeep_scaling
        self.age = self.energy = self.body = self.comfort = self.fertile_at = self.moved = 0.0
        self.thirst = self.rest = self.effort = 1.0
        self.crowded = False

    @property
    def is_adult(self) -> bool:
        return self.body >= self.full_body and self.age >= self.maturity

    @property
    def is_fertile(self) -> bool:
        return self.model.now >= self.fertile_at and self.is_adult

    @property
    def can_breed(self) -> bool:
        return self.energy >= self.rules.breeding.reserve * self.capacity and self.is_fertile

    @property
    def strength(self) -> float:
        return self.size * self.body / self.full_body

    def kill_chance(self, prey: "Body") -> float:
        might = self.strength
        return might / (might + prey.rules.body.toughness * prey.strength)

    def would_hunt(self, prey: "Body") -> bool:
        """It spares its kin, and what it has little chance against."""
        law = self.rules.hunting
        if self.kind == prey.kind and genome.similarity(self.likeness, prey.likeness) > law.kinship:
            return False
        return self.kill_chance(prey) >= law.least_chance

    def top_speed(self) -> float:
        body = self.rules.body
        youth = 1 - body.infancy * (1 - self.body / self.full_body)
        age = 1 - body.frailty * (self.age / self.life_span) ** body.frailty_power
        return self.genes["speed"] * youth * age

    def metabolise(self) -> None:
        dt, body, comfort = self.model.dt, self.rules.body, self.rules.comfort
        cost = self.upkeep * self.effort * dt + body.running_cost * self.size * self.moved**2 / dt
        starved = cost > self.energy
        self.energy = 0.0 if starved else self.energy - cost
        if self.body < self.full_body:
            spare = max(0.0, self.energy - body.growth_reserve * self.capacity)
            grown = min(self.full_body, self.body + min(spare, self.full_body * dt / self.maturity))
            self.energy, self.body = self.energy - (grown - self.body), grown
        self.thirst = max(0.0, self.thirst - self.rules.needs["thirst"].decay * dt)
        self.rest = max(0.0, self.rest - self.rules.needs["rest"].decay * dt)
        worst = min(self.energy / self.capacity, self.thirst, self.rest)
        if worst >= comfort.met and not self.crowded:
            self.comfort = min(1.0, self.comfort + comfort.rise * dt)
        else:
            self.comfort = max(0.0, self.comfort - comfort.fall * dt)
        self.age += dt
        if self.age >= self.life_span:
            self.die("old_age")
        elif self.thirst == 0:
            self.die("thirst")
        elif starved:
            self.die("starvation")

    def breed(self, sire: "Body") -> None:
        """The suitor pays both parents' shares, and it alone must then rest."""
        law = self.rules.breeding
        genes = genome.cross(self.genes, sire.genes, self.rules, self.random)
        child = type(self)(self.model, self.kind, genes, self.x, self.y)
        self.model.births += 1
        for _ in range(2):
            paid = min(law.cost, self.energy)
            gift = law.gift * (self.energy - paid)
            self.energy -= paid + gift
            child.body = min(child.full_body, child.body + paid)
            child.energy = min(child.capacity, child.energy + gift)
        self.comfort, self.fertile_at = 0.0, self.model.now + law.interval
        if paid < law.cost:
            self.die("breeding")

    def die(self, cause: str) -> None:
        remains = self.body + self.energy
        fresh = remains * self.rules.body.kill_share if cause == "hunted" else 0
        Food(self.model, "carcass", self.x, self.y, remains, fresh)
        self.model.deaths[cause] += 1
        self.remove()
