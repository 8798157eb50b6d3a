"""How long does the mind alone take over a choice?

python -m benchmarks.mind
"""

from time import process_time

import wildkin

CHARACTERS, ROUNDS = 300, 10
NEEDS = {f"need_{number}": 0.15 * number for number in range(5)}
ACTIONS = {f"meet_{need}": {"need": need} for need in NEEDS}
OFFERS = [{"action": action, "target": n, "appeal": n / 2} for action in ACTIONS for n in (1, 2)]


def main() -> None:
    for scorer in ("threshold", "utility"):
        rules = {"mind": {"scorer": scorer}, "needs": {n: {} for n in NEEDS}, "actions": ACTIONS}
        mind = wildkin.Mind(rules)
        characters = [mind.founder(id) for id in range(CHARACTERS)]
        began = process_time()
        for character in characters * ROUNDS:
            mind.choose(character, NEEDS, OFFERS)
        each = (process_time() - began) / CHARACTERS / ROUNDS
        print(f"{scorer}: {1000 * each:.2f} ms of CPU a choice, among {len(OFFERS)} offers")


if __name__ == "__main__":
    main()
