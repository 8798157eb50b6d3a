"""What parenting, packs and homes add to a world in common."""

from wildkin.engine.codes import NONE
from wildkin.engine.columns import Column, stored
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Feature
from wildkin.features.company import following, links


def _explain(engine: Engine, row: int) -> list[str]:
    me, company = engine.state.creatures[row], engine.state.company[row, 0]
    if company.leader == NONE:
        return []
    leader = links.name_of(engine, company.leader)
    if following.is_desperate(engine.model, engine.state, row):
        return [f"It is in too much need to keep up with {leader}."]
    kin = engine.state.ancestry[row]
    whose = "its parent, " * (company.leader in (kin.parent_a, kin.parent_b))
    distance = following.distance_to(me, company.x, company.y)
    return [f"It keeps up with {whose}{leader}, {distance:.1f} tiles away."]


_LEADER = Column(
    "leader",
    "id",
    "The parent, young or pack leader that it keeps up with.",
    stored("leader", "company"),
)
COMPANY = Feature(
    "company",
    is_on=lambda scenario: scenario.has_company,
    systems=(links.reset, following.keep_up),
    columns=(_LEADER,),
    explain=_explain,
)
