"""What homes add to a world."""

import numpy as np

from wildkin.engine import params
from wildkin.engine.build import Builder
from wildkin.engine.codes import NONE
from wildkin.engine.columns import Column, stored
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Feature, Tables
from wildkin.engine.limits import Findings
from wildkin.engine.retiming import values_of
from wildkin.engine.state import in_use
from wildkin.features.company.following import distance_to, is_fleeing
from wildkin.features.company.links import name_of
from wildkin.features.homes import sheltering, tenancy
from wildkin.features.homes.tables import Model, Scratch, State, Tenant
from wildkin.runtime.tables import default_rows
from wildkin.runtime.words import counted


def _explain(engine: Engine, row: int) -> list[str]:
    state = in_use(State.of(engine))
    me, tenant, tenants = state.creatures[row], state.tenants[row, 0], state.tenants[:, 0]
    if not engine.model.kinds[me.kind].home.enabled:
        return []
    homes = state.things[state.things["id"] == tenant.home]
    if not len(homes):
        return ["It has no home."]
    noun, shared = engine.names.things[homes[0].type_id], tenants["home"] == tenant.home
    owners = state.creatures["id"][shared & tenants["owns"]]
    whose = f"that {name_of(engine, owners[0])} owns" if len(owners) else "that has no owner"
    where = f"{distance_to(me, homes[0].x, homes[0].y):.1f} tiles away"
    others = int(np.count_nonzero(shared)) - 1
    sentences = [
        f"Its home is a {noun} {'of its own' if tenant.owns else whose}"
        + f", {where}" * (not tenant.inside)
        + f", which it shares with {counted(others, 'other')}" * bool(others)
        + "."
    ]
    flees = is_fleeing(engine.model, me)
    if tenant.inside:
        entrance = state.company[row, 0].entrance
        safe = f"any hunter over size {entrance:.2g}" if entrance else "all hunters"
        sentences.append(f"It is {'hiding ' * bool(flees)}inside, safe from {safe}.")
    elif tenant.bolting:
        sentences.append("It is running there.")
    elif flees and sheltering.is_driven_out(Model.of(engine), state, row):
        sentences.append("It is in too much need to hide there.")
    return sentences


def _adjust(builder: Builder) -> None:
    actions = builder.model.actions
    actions["has_effect"] |= actions["verb"] == sheltering.DIG


def _invariants(model: params.Model, state: State) -> Findings:
    tenants, enabled = state.tenants[:, 0], model.kinds["home"]["enabled"][state.creatures["kind"]]
    housed = tenants["home"] != NONE
    yield "only kinds that live in homes have one", enabled | ~housed
    yield "only tenants use a home", housed | ~(tenants["owns"] | tenants["inside"])
    owned = tenants["home"][tenants["owns"]]
    yield "no home has two owners", len(np.unique(owned)) == len(owned)


def _reconfigure(before: Tables, after: Tables) -> None:
    after.state.tenants[~values_of(after, "home", "enabled")] = default_rows(Tenant, 1)


HOMES = Feature(
    "homes",
    is_on=lambda it: any(rules.home.enabled for rules in it.biologies.values()),
    state=State,
    model=Model,
    scratch=Scratch,
    systems=(
        tenancy.house,
        sheltering.offer_home,
        sheltering.bolt,
        sheltering.come_and_go,
        sheltering.keep_warm,
    ),
    columns=(
        Column("home", "id", "The object that it lives in.", stored("home", "tenants")),
        Column("owns_home", "flag", "Whether it is the owner.", stored("owns", "tenants")),
        Column("sheltered", "flag", "Whether it is inside its home.", stored("inside", "tenants")),
    ),
    explain=_explain,
    invariants=_invariants,
    adjust=_adjust,
    reconfigure=_reconfigure,
    most_things=lambda _: sheltering.MOST_DUG,
)
