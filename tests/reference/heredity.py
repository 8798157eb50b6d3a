"""Likeness, mate choice and variation. A genome is a dict by gene name."""


def genome(creature):
    genes = {key: value for key, value in creature.items() if key.startswith("gene_")}
    return {key.removeprefix("gene_"): value for key, value in genes.items()}


def similarity(rules, a, b):
    apart = sum(
        gene.weight * abs(a[name] - b[name]) / (gene.range[1] - gene.range[0])
        for name, gene in rules.genes.items()
    )
    return 1 - apart / sum(gene.weight for gene in rules.genes.values())


def mate_appeal(rules, alike, nearness):
    law = rules.breeding
    too_alike = max(0, alike - law.ideal_similarity)
    return (
        law.similarity_weight * alike - law.penalty * too_alike**2 + law.nearness_weight * nearness
    )


def reflect(value, low, high):
    while not low <= value <= high:
        value = 2 * low - value if value < low else 2 * high - value
    return value


def balanced(rules, genes):
    def total(budget):
        return sum(genes[name] for name, gene in rules.genes.items() if gene.budget == budget)

    return {
        name: genes[name] / total(gene.budget) if gene.budget else genes[name]
        for name, gene in rules.genes.items()
    }


def child(rules, a, b, random):
    genes = {}
    for name, gene in rules.genes.items():
        low, high = gene.range
        genes[name] = random.choice((a[name], b[name]))
        if random.random() < rules.genetics.mutation_rate:
            creep = random.gauss(0, rules.genetics.mutation_size * (high - low))
            genes[name] = reflect(genes[name] + creep, low, high)
    return balanced(rules, genes)
