"""Why a species is as it is. benchmarks/why_species.py has the same stages on many seeds."""

import numpy as np
import polars as pl
import pytest

import wildkin
from benchmarks.why_species import NEUTRAL, PASTURE, STAGES, Stage, staged, trial
from tests.food_chain import GRAZER, HUNTER, chain
from tests.lineages import tangled
from tests.staging import game_of, wait, wait_until
from wildkin import WildkinError
from wildkin.commands import Configure, Edit, Spawn
from wildkin.lab.measures.why import record, wording
from wildkin.lab.measures.why.fitness import components
from wildkin.lab.measures.why.gradients import Selection
from wildkin.measures import why_species
from wildkin.world import simulation_of

CHASE, COST = STAGES["killers take the slow"], STAGES["a useless part costs"]


def verdicts(why):
    return {it.gene: it.verdict for it in why.changes}


def costly(overrides, minutes=6):
    return staged(Stage(COST.overrides | overrides), 1, minutes)


@pytest.mark.parametrize("name", STAGES)
def test_the_staged_cause_comes_first_and_no_neutral_gene_is_blamed(name):
    is_named, _, blamed, text = trial(STAGES[name], seed=2)
    assert (is_named, blamed) == (name != "nothing", 0), text


def test_the_figures_are_those_of_the_tables_and_the_killer_has_the_players_name():
    world = staged(CHASE, seed=1)
    why = why_species(world, "Mine", names={0: "Mine", 1: "Big {Bad} wolves"})
    legs, means = why.changes[0], world.history(by="species").filter(species=0)["gene_legs"]
    assert (legs.before, legs.after) == pytest.approx((means[0], means[-1]))
    lives = pl.concat([world.deaths(), world.creatures()], how="diagonal_relaxed")
    fates = world.births().join(lives.select("id", "age", "cause"), on="id")
    is_slow = pl.col("gene_legs") < pl.col("gene_legs").quantile(0.25).over(pl.col("id") // 200)
    rate = (pl.col("cause") == "hunted").sum() / pl.col("age").sum()
    rest, slow = fates.group_by(slow=is_slow).agg(rate=rate).sort("slow")["rate"]
    assert legs.ratio == pytest.approx(slow / rest, rel=0.2)  # this one ignores age
    generations = world.creatures().filter(species=0)["generation"].mean()
    assert str(why) == (
        f"Their legs grew from {means[0]:.0%} to {means[-1]:.0%} of full size in "
        f"{generations:.0f} generations. The slowest quarter were killed {legs.ratio:.1f} times "
        "as often as the rest, mostly by the Big {Bad} wolves."
    )


def test_a_gene_that_rides_along_with_a_selected_one_gets_no_credit(monkeypatch):
    linked = {"genes.rider": {"range": [0, 1]}, "genetics.recombination": 0, "kinds.vole.count": 0}
    world, dice = costly(linked | {"map": {"width": 48, "height": 48}}, 0), np.random.default_rng(0)
    for antlers, noise, x, y in dice.random((600, 4)):
        genes = {"antlers": antlers, "rider": 0.7 * antlers + 0.3 * noise}
        world.apply(Spawn(kind="vole", x=48 * x, y=48 * y, genes=genes))
    world.run(minutes=2)
    found = verdicts(why_species(world, 0))
    assert (found["antlers"], found["rider"]) == ("selected", "drift")
    monkeypatch.setattr(np.linalg, "lstsq", lambda *_: [0])  # as if each gene were tested alone
    assert verdicts(why_species(world, 0))["rider"] == "selected"


def test_a_change_that_mutation_forced_against_selection_is_not_put_down_to_selection():
    pushed = {"parts.antlers.start": [0, 0], "genetics.mutation_size": 0.3}
    why = why_species(costly(pushed), 0)
    (antlers,) = (it for it in why.changes if it.gene == "antlers")
    assert (antlers.verdict, antlers.through) == ("opposed", "starvation")
    assert "worked against this: the quarter with the largest antlers starved" in antlers.text


def test_a_new_species_is_explained_by_the_lives_of_its_forebears():
    apart = {"genes.hue": {"range": [0, 1], "start": [0, 0], "weight": 20, "mutation_size": 0}}
    world = costly(apart | {"breeding.compatibility": 0.7}, minutes=0)
    for id in range(0, 200, 2):
        world.apply(Edit(id=id, genes={"hue": 1}))
    world.run(minutes=2)
    world.apply(Configure(overrides={"species": {"threshold": 0.3, "interval": 1}}))
    wait_until(world, lambda: len(world.species()) == 2, within=20)
    simulation = simulation_of(world)
    cohort = record.cohort_of(simulation, 1, record.origin_of(simulation, 1))
    (hue,) = world.creatures().filter(species=1)["gene_hue"].unique()
    assert cohort.births["id"].tolist() == world.births().filter(gene_hue=hue)["id"].to_list()
    assert f"as they evolved from the {world.species()['name'][0]}." in str(why_species(world, 1))


def test_a_game_gives_the_same_answer_though_it_holds_few_rows(monkeypatch):
    monkeypatch.setattr("wildkin.records.log.Log.HELD_BYTES", 2**13)
    monkeypatch.setattr("wildkin.records.sample_log.SpeciesLog.HELD_BYTES", 2**9)
    world = costly({}, minutes=0)
    game = game_of(world.fork())
    game.advance(480)
    world.step(480)
    assert len(game.world.log("births")) < 200
    assert why_species(game.world, 0) == why_species(world, 0)


@pytest.mark.parametrize(("rows", "verdict"), [(4000, "selected"), (20, "unmeasured")])
def test_only_what_both_logs_still_hold_is_measured(rows, verdict):
    why = why_species(costly({"limits.births_and_deaths": rows}), 0)
    assert verdicts(why)["antlers"] == verdict
    assert ("Over the last" in str(why)) == (verdict == "selected")


def test_a_gene_that_was_added_on_the_way_does_not_hide_the_others():
    world = costly({}, minutes=3)
    world.apply(Configure(overrides={"genes.late": NEUTRAL["neutral_0"]}))
    wait(world, 120)
    why = why_species(world, 0)
    assert verdicts(why)["antlers"] == "selected"
    assert "late" not in verdicts(why)


def test_an_edit_is_not_passed_off_as_drift_even_where_no_gene_varies():
    clones = {"genes.hue": {"range": [0, 1], "start": [0, 0]}, "genetics.mutation_rate": 0}
    world = wildkin.World(PASTURE, overrides=clones)
    world.step()
    for id in world.creatures()["id"]:
        world.apply(Edit(id=id, genes={"hue": 0.5}))
    world.run(minutes=1)
    assert str(why_species(world, 0)).endswith("drift or from the adding and editing of creatures.")


def test_an_extinction_has_its_cause_and_its_killer():
    why = why_species(chain()[0], GRAZER, names={HUNTER: "Foxes"})
    assert (why.extinction.cause, why.extinction.killer) == ("hunted", HUNTER)
    assert str(why) == (
        "They died out because too few survived. Most to blame was hunting, above all by the Foxes."
    )


def test_the_tiny_the_merged_and_the_unborn_are_answered_in_words():
    world = tangled()
    texts = [str(why_species(world, id)) for id in range(6)]
    assert texts[1] == "With only 1 alive, they are too few to measure."
    assert texts[3].endswith("Too few of their lives are on record to tell why.")
    assert texts[4] == f"They merged into the {world.species()['name'][0]}."
    assert (
        str(why_species(wildkin.World(PASTURE), 0))
        == "No large change in their genes is on record."
    )


@pytest.mark.parametrize("species", [-1, 1, 0.0, None, "Nobody"])
def test_a_species_that_is_not_there_is_refused(species):
    with pytest.raises(WildkinError, match="o species"):
        why_species(wildkin.World(PASTURE), species)


def test_a_death_costs_the_young_that_others_went_on_to_have():
    """Four are born together. One is killed at once, and the others each bear two in old age."""
    cohort = record.Cohort(
        births=np.zeros(4, [("tick", int)]),
        genomes=np.zeros((4, 0)),
        ages=np.array([9, 159, 159, 159]),
        causes=np.array([3, 0, 0, 0]),
        killers=np.full(4, -1),
        parents=np.array([[1, -1], [2, -1], [3, -1]] * 2),
        young_ticks=np.full(6, 150),
    )
    births, hunted = components(cohort, {3: "hunted"}, mates_share=0).values()
    assert births.expected == pytest.approx([0, 2, 2, 2])
    assert births.fitness == pytest.approx([0] * 4)
    assert hunted.fitness == pytest.approx([-1.5, 0.5, 0.5, 0.5], rel=0.15)  # 0, 2, 2, 2, centred


@pytest.mark.parametrize(
    ("gene", "found", "words"),
    [
        (
            "speed",
            Selection(1, "hunted", 7, False, 2.02),
            "slowest quarter were killed twice as often as the rest, above all by 7.",
        ),
        (
            "size",
            Selection(-1, "thirst", ratio=1.3),
            "biggest quarter died of thirst 30% more often than the rest.",
        ),
        (
            "red",
            Selection(1, "births", ratio=0.6),
            "quarter with the least red bred 40% less often than the rest.",
        ),
        (
            "cohesion",
            Selection(1, "births", ratio=1.1),
            "quarter with the lowest cohesion bred less often, other things being equal.",
        ),
    ],
)
def test_the_words_go_by_what_a_gene_does(gene, found, words):
    trait = wording.trait_of(wildkin.load_scenario("wild").biologies["grazer"], gene)
    assert wording.selection(trait, found, False, "", str) == f"The {words}"


@pytest.mark.parametrize(
    ("scenario", "gene", "words"),
    [
        ("lesson", "paleness", "Their paleness fell from 90% to 62%."),
        ("lesson", "legs", "Their gene for legs fell from 0.90 to 0.62."),
        ("lesson", "flee_range", "Their flee range fell from 0.9 to 0.6."),
        ("origins", "gut_prey", "Their gut's share for fresh kills fell from 90% to 62%."),
        ("origins", "fangs", "Their fangs shrank from 90% to 62% of full size."),
    ],
)
def test_a_change_is_given_in_the_terms_of_its_trait(scenario, gene, words):
    rules, *_ = wildkin.load_scenario(scenario).biologies.values()
    assert wording.change(wording.trait_of(rules, gene), 0.9, 0.62, "") == words
