import pytest

from wildkin import WildkinError, load_scenario


def test_1_and_1_point_0_are_the_same_setting():
    whole, pointed = (
        load_scenario("wild", {"body.upkeep": one, "map.octaves": one, "time.tick": one})
        for one in (1, 1.0)
    )
    assert whole.model_dump_json() == pointed.model_dump_json()


def test_a_fault_is_blamed_on_the_file_that_holds_it(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "wild"\nmap.width = -1', "utf-8")
    (tmp_path / "top.toml").write_text('extends = "base.toml"\nmap.height = 9', "utf-8")
    with pytest.raises(WildkinError, match=r"base\.toml: map\.width must be from 8"):
        load_scenario(tmp_path / "top.toml")


def test_a_circle_of_two_files_is_refused(tmp_path):
    (tmp_path / "a.toml").write_text('extends = "b.toml"', "utf-8")
    (tmp_path / "b.toml").write_text('extends = "a.toml"', "utf-8")
    with pytest.raises(WildkinError, match=r'b\.toml: extends "a\.toml", which leads back'):
        load_scenario(tmp_path / "a.toml")


def test_a_scenario_that_removed_a_row_twice_over_can_be_changed_again():
    scenario = load_scenario("wild", {"kinds.hunter.actions.flee": False, "actions.flee": False})
    assert load_scenario(scenario, {"map.width": 9}).map.width == 9


def test_a_change_that_breaks_an_inherited_key_is_blamed(tmp_path):
    (tmp_path / "e.toml").write_text('extends = "wild"\ngenes.speed.range = [3, 6]', "utf-8")
    fault = r": (genes\.speed\.start) of .* \1 is inherited from coevolution-paper\.$"
    with pytest.raises(WildkinError, match=rf"e\.toml{fault}"):
        load_scenario(tmp_path / "e.toml", {"genes.speed.weight": 2})
    with pytest.raises(WildkinError, match=f"^override{fault}"):
        load_scenario("wild", {"genes.speed.range": [3, 6]})
    with pytest.raises(WildkinError, match=r"^override: actions\.drink\.need .* inherited"):
        load_scenario("wild", {"needs.thirst": False})


def test_a_kind_given_whole_may_bring_rows_of_its_own():
    owl = {"about": "Hoots.", "actions": {"hoot": {"verb": "stay"}}}
    assert "hoot" in load_scenario("wild", {"kinds.owl": owl}).biologies["owl"].actions
