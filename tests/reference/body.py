"""What genes make of a body, and the energy that passes through it."""

DIETS = {"plants": "grazer", "carrion": "scavenger", "prey": "hunter"}


def value(setting, me):
    return me[f"gene_{setting}"] if isinstance(setting, str) else setting


def size(rules, me):
    return value(rules.body.size, me)


def capacity(rules, me):
    return value(rules.body.stores, me) * size(rules, me)


def full_body(rules, me):
    return value(rules.body.mass, me) * size(rules, me)


def childhood(rules, me):
    return value(rules.body.maturity, me) * value(rules.body.life_span, me)


def is_adult(rules, me):
    return me["age"] >= childhood(rules, me) and me["body"] >= full_body(rules, me) - 1e-4


def share(rules, me, diet):
    return value(getattr(rules.diet, diet), me)


def guild(rules, me):
    return DIETS[max(DIETS, key=lambda diet: share(rules, me, diet))]


def strength(gene, amount):
    """From 0 to 1: how far it is from the free value, as a share of the farthest it can be."""
    low, high = gene.range
    if low == high:
        return 1
    if low < 0 < high:  # a gene with a sign is free at 0, and any other at its low end
        return abs(amount) / max(-low, high)
    return max(0, (amount - low) / (high - low))


def upkeep(rules, me):
    prices = sum(
        gene.upkeep * strength(gene, value(name, me)) ** gene.upkeep_power
        for name, gene in rules.genes.items()
    )
    at_size_1 = (value(rules.body.upkeep, me) + prices) * value(rules.body.metabolism, me)
    return at_size_1 * size(rules, me) ** rules.body.upkeep_scaling


def speed(rules, me):
    law = rules.body
    youth = law.infancy * (1 - me["body"] / full_body(rules, me))
    age = law.frailty * (me["age"] / value(law.life_span, me)) ** law.frailty_power
    return value(law.speed, me) * (1 - youth) * (1 - age)


def after_a_tick(rules, me, moved, dt):
    """The columns that metabolism changes."""
    effort = rules.actions[me["action"]].effort if me["action"] != "idle" else 1
    running = value(rules.body.running_cost, me) * size(rules, me) * (moved / dt) ** 2
    energy = max(0, me["energy"] - (upkeep(rules, me) * effort + running) * dt)
    growth = min(
        max(0, energy - rules.body.growth_reserve * capacity(rules, me)),
        full_body(rules, me) / childhood(rules, me) * dt,
        full_body(rules, me) - me["body"],
    )
    after = {"energy": energy - growth, "body": me["body"] + growth}
    for name, need in rules.needs.items():
        if need.law == "linear":
            fall = value(need.decay, me) * value(rules.body.metabolism, me) * dt
            after[f"need_{name}"] = max(0, me[f"need_{name}"] - fall)
        elif need.law == "stores":
            after[f"need_{name}"] = after["energy"] / capacity(rules, me)
    law = rules.comfort
    bodily = [after[f"need_{name}"] for name, need in rules.needs.items() if need.bodily]
    change = value(law.rise, me) if min(bodily) >= value(law.met, me) else -value(law.fall, me)
    return after | {"comfort": min(1, max(0, me["comfort"] + change * dt))}


def edible(food, diet):
    return food["fresh"] if diet == "prey" else food["energy"] - food["fresh"]


def eat(rules, me, food):
    """Take one bite, changing both rows."""
    diet = rules.actions[me["action"]].diet
    bite = min(edible(food, diet), value(rules.diet.bite, me) * size(rules, me))
    food["energy"] -= bite
    food["fresh"] -= bite if diet == "prey" else 0
    digested = bite * share(rules, me, diet) ** rules.diet.specialisation
    me["energy"] = min(capacity(rules, me), me["energy"] + digested)


def chance_of_a_kill(rules, hunter, prey):
    might, bulk = (one["body"] / value(rules.body.mass, one) for one in (hunter, prey))
    return might / (might + value(rules.body.toughness, prey) * bulk)


def breed(rules, parents, child):
    """The stores that each parent keeps, and the child's body and stores."""
    kept, paid, given = [], 0, 0
    for parent in parents:
        left = max(0, parent["energy"] - value(rules.breeding.cost, parent))
        gift = left * value(rules.breeding.gift, parent)
        kept.append(left - gift)
        paid, given = paid + parent["energy"] - left, given + gift
    return kept, min(paid, full_body(rules, child)), min(given, capacity(rules, child))
