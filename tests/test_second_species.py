"""The garden's score for a new species can be won, as a challenge in the same world is."""

from wildkin import load_scenario


def test_the_parting_is_the_plain_garden_with_no_way_to_design_a_creature():
    labels = {"name", "about", "challenge"}
    parting, garden = load_scenario("challenge-parting"), load_scenario("garden")
    assert parting.model_dump(exclude=labels) == garden.model_dump(exclude=labels)
    assert parting.challenge.minutes <= 30
    assert not {"edit", "spawn", "configure"} & set(parting.challenge.commands)
