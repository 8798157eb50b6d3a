from operator import sub

DIETS = ("plants", "carrion", "prey")
Genome = dict[str, float]


def cross(first: Genome, second: Genome, rules, random) -> Genome:
    child = {}
    for name, gene in rules.genes.items():
        low, high = gene.range
        pair = (first[name], second[name])
        value = sum(pair) / 2 if gene.crossover == "blend" else random.choice(pair)
        if random.random() < rules.genetics.mutation_rate:
            value += random.gauss(0, rules.genetics.mutation_size * (high - low))
            while not low <= value <= high:
                value = 2 * (low if value < low else high) - value
        child[name] = value
    gut = sum(child[f"diet_{diet}"] for diet in DIETS)
    return child | {f"diet_{diet}": child[f"diet_{diet}"] / gut for diet in DIETS}


def weights(rules) -> Genome:
    """What a difference of 1 in each gene takes off similarity."""
    total = sum(gene.weight for gene in rules.genes.values())
    return {n: g.weight / total / (g.range[1] - g.range[0]) for n, g in rules.genes.items()}


def weighted(genome: Genome, weights: Genome) -> tuple[float, ...]:
    """Made once for each creature, as suitors and hunters compare many genomes."""
    return tuple(weight * genome[name] for name, weight in weights.items())


def similarity(first: tuple[float, ...], second: tuple[float, ...]) -> float:
    """Of two weighted genomes."""
    return 1 - sum(map(abs, map(sub, first, second)))


def price(genome: Genome, rules) -> float:
    """Energy a second."""
    return sum(
        gene.upkeep
        * ((genome[name] - gene.range[0]) / (gene.range[1] - gene.range[0])) ** gene.upkeep_power
        for name, gene in rules.genes.items()
    )
