"""Inventing messages: sound ones from the protocol's schema, and those spoiled in many ways."""

import json
import re
from functools import cache

from wildkin.server.protocol.schema import describe

ODD_NUMBERS = (0, -0.0, -1, 0.5, 5e-324, 1e-9, 2**31, 2**32, 2**53, 2**63, -(2**63) - 1, 10**400)
ODD_NUMBERS += (1e39, 1.7e308, -1.7e308)
ODD_WORDS = ("", " ", "\0", "a\nb", "Zoë🦌", "\ud800", "=1+1", "../x", "a.b", "{0}", "x" * 5000)
ODD_VALUES = (*ODD_NUMBERS, *ODD_WORDS, None, True, False, [], {}, [[]], [None], {"": {}})
# What json.dumps won't write.
ODD_TEXTS = ("NaN", "-Infinity", "1e999", "9" * 5000, '"\\udc00"', "01", "'a'", "\ufeff", "")
ODD_TEXTS += tuple(
    opening * depth + "0" + closing * depth
    for opening, closing in (("[", "]"), ('{"a":', "}"))
    for depth in (50, 190, 5000)
)
MIND = {
    "genes": {"restraint": {"range": [0.1, 0.9]}},
    "needs": {"hunger": {}},
    "actions": {"eat": {"need": "hunger", "threshold": "restraint"}, "wander": {}},
}


@cache
def _protocol():
    return describe()


class Inventor:
    """`known` holds likely values by the name of the field, so that many requests get through."""

    def __init__(self, random, world):
        self._random, scenario = random, world.scenario
        self._settings = dict(_dotted(scenario.model_dump(mode="json")))
        genes, needs = list(scenario.genes), list(scenario.needs)
        self.known = {
            "id": range(30),
            "to": range(30),
            "follow": range(30),
            "species": range(4),
            "tick": range(60),
            "since": range(60),
            "ticks": range(1, 30),
            "seconds": [0, 0.016, 0.1, 2],
            "count": range(1, 4),
            "kind": list(scenario.kinds),
            "food": list(scenario.foods),
            "object": list(scenario.objects),
            "spawner": list(scenario.spawners),
            "terrain": list(scenario.terrain),
            "scent": list(scenario.scents),
            "gene": genes,
            "tint": genes,
            "genes": [{gene: sum(scenario.genes[gene].range) / 2} for gene in genes] + [{}],
            "needs": [{need: 0.1} for need in needs] + [{}],
            "guild": ["grazer", "hunter"],
            "name": ["player", "Zoë"],
            "by": ["player"],
            "role": ["threat", "food", "prey", {"grazer": "company"}],
            "scenario": ["garden", None],
            "table": ["creatures", "species", "actors", "history", "scent", "events", "memories"],
            "area": [[0, 0, 20, 20], [-1.7e308, -1e39, 1e39, 1.7e308], [9, 9, 0, 0]],
            "elevation": [[[0.1, 0.9], [1, 0]]],
            "creature": [world.export(0)],
            "mind": [""],
            "rules": [MIND],
            "offers": [["wander", {"action": "eat", "target": "pie", "appeal": 1}]],
        }

    def learn(self, reply):
        for name in reply.keys() & {"game", "character"}:
            self.known[name] = [*self.known.get(name, [])[-3:], reply[name]]
        self.known["parent_a"] = self.known["parent_b"] = self.known.get("character")

    def message(self, ask):
        random = self._random
        request = self._value({"$ref": _protocol()["calls"][ask]["request"]})
        if (way := random.random()) < 0.6:
            return json.dumps(request)
        if way < 0.85:
            return json.dumps(self._spoiled(request))
        if way < 0.98:
            return self._garbled(json.dumps(request))
        noise = random.randbytes(random.randrange(40))
        return random.choice([noise, noise.decode("latin-1")])

    def _value(self, schema, name=None, limits=None):
        random, limits = self._random, schema.get("limits", limits)
        if name == "overrides":
            return dict(self._override() for _ in range(random.choice([1, 1, 1, 3])))
        if self.known.get(name) and random.random() < 0.95:
            return random.choice(self.known[name])
        match schema:
            case {"$ref": ref}:
                return self._value(_protocol()["$defs"][ref.rpartition("/")[2]])
            case {"const": only}:
                return only
            case {"enum": choices}:
                return random.choice(choices)
            case {"oneOf": choices} if random.random() < 0.15:  # a command; this one has most ways
                return self._value({"$ref": "Configure"})
            case {"anyOf": choices} | {"oneOf": choices}:
                return self._value(random.choice(choices), None, limits)
            case {"properties": fields}:
                given = {*schema.get("required", ()), "command"}
                return {
                    key: self._value(field, key)
                    for key, field in fields.items()
                    if key in given or random.random() < 0.4
                }
            case {"items": item}:
                return [self._value(item) for _ in range(random.randrange(6))]
            case {"type": "integer" | "number" as sort}:
                low, high = limits or (0, 24)
                usual = random.uniform(low, min(high, 24))
                number = random.choice([low, high, *[usual] * 8])
                return int(number) if sort == "integer" else number
            case {"type": "boolean"}:
                return random.random() < 0.5
        return random.choice(ODD_VALUES)

    def _override(self):
        key = self._random.choice(list(self._settings))
        now = self._settings[key]
        if isinstance(now, bool):
            return key, not now
        if isinstance(now, int | float):
            return key, self._random.choice([0, 1, now * 2, now / 2, now * 1000, 1e-9])
        return key, self._spoiled(now)

    def _spoiled(self, value):
        """A copy with one part, at any depth, replaced, dropped or renamed."""
        random = self._random
        if not (value and isinstance(value, dict | list)) or random.random() < 0.1:
            is_number = isinstance(value, int | float)
            return random.choice(ODD_NUMBERS if is_number and random.random() < 0.7 else ODD_VALUES)
        value = value.copy()
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if (way := random.random()) < 0.85:
            value[key] = self._spoiled(value[key])
        elif way < 0.93 or isinstance(value, list):
            del value[key]
        else:
            value[random.choice(ODD_WORDS)] = value.pop(key)
        return value

    def _garbled(self, text):
        random = self._random
        if random.random() < 0.7:
            values = re.finditer(r'(?<=: )("[^"]*"|[-\w.+]+)', text)
            start, end = random.choice(list(values)).span()
        else:
            start, end = sorted(random.choices(range(len(text) + 1), k=2))
        return text[:start] + random.choice([*ODD_TEXTS, text[start:end] * 2]) + text[end:]


def _dotted(table, above=""):
    for key, value in table.items():
        yield above + key, value
        if isinstance(value, dict):
            yield from _dotted(value, f"{above}{key}.")
