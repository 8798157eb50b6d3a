"""The mind alone: a village with a world of its own, in which a personality evolves.

Villagers work until they feel like eating. Those who have earned most become parents, but one who
lets hunger reach 0 faints, and loses the day's pay.
"""

import json
import random
from itertools import count
from statistics import mean

import wildkin

RULES = {
    "genes": {"restraint": {"range": [0.05, 1], "start": [0.05, 0.25]}},
    "genetics": {"mutation_rate": 0.5, "mutation_size": 0.1},
    "needs": {"hunger": {}},
    "actions": {"eat": {"need": "hunger", "threshold": "restraint"}, "work": {}},
}
OFFERS = [
    {"action": "eat", "target": "the inn", "appeal": 0.9},
    {"action": "eat", "target": "the orchard", "appeal": 0.4},
    "work",
]
VILLAGERS, GENERATIONS, HOURS = 24, 8, 16

mind, dice, ids = wildkin.Mind(RULES, seed=1), random.Random(1), count()


def pay_for_a_day(villager):
    hunger, pay = 1.0, 0
    for _ in range(HOURS):
        if mind.choose(villager, {"hunger": hunger}, OFFERS)["action"] == "eat":
            hunger = 1.0
        else:
            hunger, pay = hunger - dice.uniform(0.1, 0.25), pay + 1
        if hunger <= 0:
            return 0
    return pay


village = [mind.founder(next(ids)) for _ in range(VILLAGERS)]
for generation in range(GENERATIONS):
    pay = {villager["id"]: pay_for_a_day(villager) for villager in village}
    restraint = mean(villager["genes"]["restraint"] for villager in village)
    print(f"Generation {generation}: restraint {restraint:.2f}, pay {mean(pay.values()):.1f}")
    parents = sorted(village, key=lambda villager: pay[villager["id"]])[-VILLAGERS // 3 :]
    village = [mind.child(next(ids), *dice.sample(parents, 2)) for _ in range(VILLAGERS)]

heir = json.loads(json.dumps(village[0]))  # a character is plain data, for your own saves
choice = mind.choose(heir, {"hunger": 0.1}, OFFERS)
print(
    f"Villager {heir['id']} goes to {choice['action']} at {choice['target']}: {choice['reason']}."
)
