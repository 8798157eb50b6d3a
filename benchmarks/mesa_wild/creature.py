"""A creature's plan, and how it carries it out."""

import math

from benchmarks.mesa_wild import mind
from benchmarks.mesa_wild.body import Body


class Creature(Body):
    def __init__(self, *arguments) -> None:
        super().__init__(*arguments)
        self.heading = self.random.uniform(0, math.tau)
        self.profile = self.out_of_reach = None
        self.given_up, self.retry_at = set(), 0.0
        self.willing = False
        self.drop_plan()
        self.next_thought = self.model.steps + self.random.randrange(self.model.thinking_steps)

    def drop_plan(self) -> None:
        self.action = self.target = self.waypoint = None
        self.progress = self.travelled = self.next_thought = 0
        self.effort, self.arrived = 1.0, False

    def give_up(self) -> None:
        if self.model.now >= self.retry_at:
            self.given_up.clear()
        self.given_up.add(self.action)
        self.retry_at = self.model.now + self.rules.mind.respite
        self.drop_plan()

    @property
    def follows(self) -> bool:
        return isinstance(self.target, Creature)

    def step(self) -> None:
        if self.model.steps >= self.next_thought:
            self.think()
        self.moved = 0.0
        if self.follows:
            self.model.followers.append(self)
        elif self.action:
            self.act()

    def think(self) -> None:
        if self.guild == "hunter":
            hunters = self.layer.near(self.x, self.y, self.rules.comfort.territory)
            rivals = sum(o is not self and o.guild == "hunter" and o.is_adult for _, o in hunters)
            self.crowded = rivals > self.rules.comfort.rivals
        name, option = mind.choose(self)
        if name != self.action or (name != "flee" and option.target is not self.target):
            self.drop_plan()
        self.action, self.target, self.plan = name, option.target, self.rules.actions[name]
        self.profile = self.plan.need or self.profile
        self.effort, self.speed = self.plan.effort, self.top_speed() * self.plan.pace
        self.willing = name not in ("sleep", "flee") and self.is_adult
        self.next_thought = self.model.steps + self.model.thinking_steps
        self.steer()

    def steer(self) -> None:
        land, target = self.model.land, self.target
        if self.action == "migrate":
            self.run(self.flock())
        elif self.action == "flee":
            self.run(math.atan2(self.y - target[1], self.x - target[0]))
        elif self.action == "drink":
            self.head_for(land.waypoint(land.steps_to_shore, self.x, self.y, self.random))
        elif target is None or self.has_arrived():
            return
        elif land.is_clear(self.x, self.y, target.x, target.y):
            self.head_for((target.x, target.y))
            self.waypoint = None  # it follows the target itself
        elif not self.waypoint:
            here, there = (int(self.x), int(self.y)), (int(target.x), int(target.y))
            if steps := land.way_round(here, there, self.rules.mind.detour):
                self.head_for(land.waypoint(steps, self.x, self.y, self.random))
            else:
                self.out_of_reach = target
                self.give_up()

    def head_for(self, point: tuple[float, float]) -> None:
        self.waypoint = point
        if point != (self.x, self.y):
            self.heading = math.atan2(point[1] - self.y, point[0] - self.x)

    def flock(self) -> float:
        law, sight = self.rules.flocking, self.genes["sight"]
        heading = self.heading + self.random.uniform(-law.wander, law.wander)
        kin = [
            (d, o) for d, o in self.layer.near(self.x, self.y, sight) if d and o.kind == self.kind
        ]
        x, y = math.cos(heading), math.sin(heading)
        for distance, other in kin:
            push = self.genes["separation"] * max(0.0, 1 - distance / law.spacing) / distance
            pull = self.genes["cohesion"] / (len(kin) * sight) - push
            x, y = x + pull * (other.x - self.x), y + pull * (other.y - self.y)
        return math.atan2(y, x)

    def run(self, heading: float) -> None:
        """Take the open direction that is nearest to the heading."""
        side = math.copysign(math.tau / 8, math.sin(self.heading - heading))
        for ahead in (max(1.0, self.speed * self.rules.mind.interval), 0.5):
            for turns in (0, 1, -1, 2, -2, 3, -3, 4):
                angle = heading + turns * side
                point = self.x + ahead * math.cos(angle), self.y + ahead * math.sin(angle)
                if self.model.land.is_clear(self.x, self.y, *point):
                    self.head_for(point)
                    return
        self.waypoint = None

    def has_arrived(self) -> bool:
        if self.action == "drink":
            return self.model.land.steps_to_shore.get((int(self.x), int(self.y))) == 0
        return math.hypot(self.target.x - self.x, self.target.y - self.y) <= self.plan.reach

    def act(self) -> None:
        verb, dt, share = self.plan.verb, self.model.dt, 1.0
        if verb in ("roam", "flee"):
            if self.waypoint:
                self.walk(*self.waypoint)
        elif self.target and not self.target.alive:
            self.drop_plan()
            return
        elif verb != "stay" and not self.has_arrived():
            unspent = 0.0
            if self.waypoint:
                unspent = self.walk(*self.waypoint)
            elif self.target:
                unspent = self.walk(self.target.x, self.target.y, 0.95 * self.plan.reach)
            share = 1.0 if self.arrived else unspent
            if not self.has_arrived():
                self.arrived = False
                self.travelled += dt
                if self.travelled > self.plan.patience:
                    self.give_up()
                return
        self.arrived = True
        self.progress += share * dt
        if self.progress + dt / 2 >= self.plan.duration:
            self.progress = min(self.progress - self.plan.duration, dt / 2)
            self.model.finishers.append(self)

    def walk(self, to_x: float, to_y: float, short: float = 0.0) -> float:
        """Returns the share of its step that it had no need of."""
        land, x, y = self.model.land, self.x, self.y
        reach = self.speed * land.tiles[int(y)][int(x)].speed * self.model.dt
        distance = math.hypot(to_x - x, to_y - y)
        length = min(reach, distance - short)
        if length < reach:
            self.waypoint = None
        if length < distance:
            to_x, to_y = x + (to_x - x) * length / distance, y + (to_y - y) * length / distance
        if land.is_open(to_x, y):
            x = to_x
        if land.is_open(x, to_y):
            y = to_y
        self.moved = math.hypot(x - self.x, y - self.y)
        self.place(x, y)
        return 1 - length / reach

    def finish(self) -> None:
        plan, target = self.plan, self.target
        if not (self.alive and self.action):
            return
        if target and plan.verb != "flee" and not target.alive:
            self.drop_plan()
        elif plan.verb == "eat":
            self.eat(target, plan.diet)
        elif plan.verb == "hunt":
            if self.random.random() < self.kill_chance(target):
                target.die("hunted")
            else:
                self.give_up()
        elif plan.verb == "mate":
            if self.can_breed and target.willing:
                self.breed(target)
                self.willing = target.willing = False
                target.drop_plan()
            self.drop_plan()
        elif plan.fulfils:
            self.thirst = min(1.0, self.thirst + plan.fulfils.get("thirst", 0))
            self.rest = min(1.0, max(0.0, self.rest + plan.fulfils.get("rest", 0)))

    def eat(self, food, diet: str) -> None:
        if food.edible(diet) <= 1e-9:
            self.drop_plan()
            return
        digested = food.bite(diet, self.rules.diet.bite * self.size) * self.digestion[diet]
        self.energy, self.travelled = min(self.capacity, self.energy + digested), 0
