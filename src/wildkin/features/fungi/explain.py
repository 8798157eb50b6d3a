"""What an explanation says of the mushrooms that a creature has lately eaten."""

from dataclasses import dataclass

from wildkin.engine.engine import Engine
from wildkin.engine.params import trait
from wildkin.features.fungi.tables import State

_LATELY = 10  # seconds for which a sickness is worth telling of, even with no aversion


@dataclass(frozen=True)
class Digestion:
    food: str
    tolerance: float
    sickened: float | None  # seconds ago, if ever
    toxin: float | None  # of the mushroom that did it
    shuns_for: float  # seconds more
    carries_spore: bool

    def sentences(self) -> list[str]:
        lines = []
        if self.sickened is not None and (self.shuns_for or self.sickened < _LATELY):
            lines.append(
                f"It was sickened {self.sickened:.0f} s ago by the {self.food} that it bit: "
                f"toxin {self.toxin:.2f}, against its tolerance of {self.tolerance:.2f}."
            )
        if self.shuns_for:
            lines.append(f"It is put off any as toxic for {self.shuns_for:.0f} s more.")
        if self.carries_spore:
            lines.append(f"It carries a spore of the {self.food} that it ate.")
        return lines


def digestion(engine: Engine, row: int) -> Digestion | None:
    """None in a world with no fungi."""
    if not (food := engine.scenario.fungi.food):
        return None
    model, state, tick = engine.model, State.of(engine), engine.counters.tick
    gut, params = state.guts[row, 0], model.kinds[state.creatures[row].kind].stomach
    return Digestion(
        food=food,
        tolerance=trait(params.tolerance, state.genes[row]),
        sickened=float((tick - gut.sickened) * model.dt) if gut.toxin else None,
        toxin=float(gut.toxin) or None,
        shuns_for=float(max(0, gut.shuns_until - tick) * model.dt),
        carries_spore=bool(gut.passes),
    )


def fungi_notes(engine: Engine, row: int) -> list[str]:
    stomach = digestion(engine, row)
    return stomach.sentences() if stomach else []
