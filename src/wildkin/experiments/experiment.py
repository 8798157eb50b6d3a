"""What a reproduction declares, and what comes of running it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from wildkin.experiments import FIRST_UNTUNED_SEED
from wildkin.experiments.claims import Claim
from wildkin.experiments.exhibits import Chart, Table
from wildkin.experiments.rules import Verdict
from wildkin.experiments.runs import Arm, Runs
from wildkin.lab.run_record import versions


@dataclass(frozen=True, kw_only=True)
class Reproduction:
    title: str
    source: str  # the paper, by author and title; or whose claims these are
    replicates: int  # by default
    arms: Mapping[str, Arm]  # by the names that readers see
    claims: Callable[[Runs], Iterable[Claim]]
    charts: Callable[[Runs], Iterable[Chart]]
    tables: Callable[[Runs], Iterable[Table]] = lambda _: ()
    fitted: Sequence[str]  # a sentence for each fit: which values, to what, and on which seeds


@dataclass(frozen=True)
class Findings:
    name: str
    reproduction: Reproduction
    seeds: range
    runs: Runs

    @cached_property
    def claims(self) -> list[Claim]:
        return list(self.reproduction.claims(self.runs))

    @cached_property
    def tables(self) -> list[Table]:
        return list(self.reproduction.tables(self.runs))

    @property
    def verdicts(self) -> dict[str, int]:
        counts = Counter(claim.ruling.verdict for claim in self.claims)
        return {verdict.value: counts[verdict] for verdict in Verdict}

    @property
    def caution(self) -> str | None:
        if self.seeds.start >= FIRST_UNTUNED_SEED:
            return None
        return f"Seeds below {FIRST_UNTUNED_SEED} are for tuning, so this is no independent test."

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "title": self.reproduction.title,
            "source": self.reproduction.source,
            "seed": self.seeds.start,
            "replicates": len(self.seeds),
            "caution": self.caution,
            "verdicts": self.verdicts,
            "claims": [claim.row() for claim in self.claims],
            "tables": [table._asdict() for table in self.tables],
            "fitted": list(self.reproduction.fitted),
            "versions": versions(),
        }
