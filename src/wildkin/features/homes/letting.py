"""Giving a creature a home from outside."""

import numpy as np

from wildkin.engine.engine import Engine
from wildkin.engine.params import trait
from wildkin.engine.state import in_use
from wildkin.features.company.following import distance_to
from wildkin.features.homes.tables import Model, State
from wildkin.features.homes.tenancy import move_out, suits
from wildkin.runtime.errors import WildkinError


def let(engine: Engine, row: int, home_id: int) -> None:
    """Refuse a home that it could not have moved into by itself."""
    model, state = Model.of(engine), in_use(State.of(engine))
    me, tenants = state.creatures[row], state.tenants[:, 0]
    params, kind = model.kinds[me.kind].home, engine.names.kinds[me.kind]
    homes = state.things[(state.things["id"] == home_id) & ~state.things["held"]]
    if not (len(homes) and suits(model, me, homes[0])):
        raise WildkinError(
            f"{home_id} is not a home for {kind}. world.objects() lists the objects."
        )
    if tenants[row].home == home_id:
        return
    if distance_to(me, homes[0].x, homes[0].y) > trait(params.range, state.genes[row]):
        raise WildkinError(f"Creature {me.id} is more than home.range from it. Move it nearer.")
    others = np.flatnonzero(tenants["home"] == home_id)
    if len(others):
        owner = others[np.argmax(tenants["owns"][others])]
        if (theirs := state.creatures[owner].kind) != me.kind:
            raise WildkinError(f"Home {home_id} is taken by {engine.names.kinds[theirs]}.")
        if len(others) >= round(trait(params.room, state.genes[owner])):
            raise WildkinError(f"Home {home_id} is full. Choose another, or raise home.room.")
    tenant = tenants[row]
    move_out(tenant)
    tenant.home, tenant.since, tenant.owns = home_id, engine.counters.tick, not len(others)
