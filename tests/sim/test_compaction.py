"""Rows move when the dead are swept out and when tables are put in cell order."""

from tests.staging import by_id, engine_of, valley
from wildkin.runtime.tables import LINE


def plans(world):
    """The id of each creature's target, by the creature's id."""
    state, rules, aims = engine_of(world).state, world.scenario.actions, {}
    for me in state.creatures[: world.population]:
        if me["target"] >= 0:
            eats = rules[engine_of(world).names.actions[me["action"]]].verb == "eat"
            table = state.things if eats else state.creatures
            aims[int(me["id"])] = ("food" if eats else "creature", int(table[me["target"]]["id"]))
    return aims


def test_putting_rows_in_order_changes_no_creature_food_or_plan():
    world, seen, reordered = valley(), [], 0

    def note(view):
        reasons = [world.explain(id) for id in sorted(view.ids)[:5]]
        seen.append(
            (list(view.ids), plans(world), by_id(world.creatures()), by_id(world.food()), reasons)
        )

    world.add_system(note, name="before", after="habitat")
    world.add_system(note, name="after", after="index")
    world.step(201)
    for before, after in zip(seen[::2], seen[1::2], strict=True):
        assert before[1:] == after[1:]
        reordered += before[0] != after[0] and len(before[1]) > 5
    assert reordered


def test_sweeping_keeps_plans_whose_targets_remain_and_drops_the_rest():
    world, before, dropped = valley(), {}, 0
    world.add_system(
        lambda view: before.update(plans=plans(world), creatures=by_id(world.creatures())),
        after="metabolise",
    )
    for _ in range(300):
        world.step()
        left = {"creature": by_id(world.creatures()), "food": by_id(world.food())}
        living = {id: aim for id, aim in before["plans"].items() if id in left["creature"]}
        expected = {id: (table, aim) for id, (table, aim) in living.items() if aim in left[table]}
        assert plans(world) == expected
        dropped += len(living) - len(expected)
        for id in left["creature"].keys() & before["creatures"].keys():
            for column in ("x", "gene_hue", "need_thirst"):
                assert left["creature"][id][column] == before["creatures"][id][column]
    assert dropped > 20


def test_a_creatures_row_is_whole_cache_lines_as_prefetching_assumes():
    world = valley()
    for creatures in (engine_of(it).state.creatures for it in (world, world.fork())):
        starts = [creatures.dtype.fields[name][1] for name in ("progress", "energy", "metabolism")]
        assert starts == [LINE, 2 * LINE, 3 * LINE]
        assert creatures.itemsize % LINE == creatures.ctypes.data % LINE == 0
