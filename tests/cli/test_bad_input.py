from pathlib import Path

import pytest

import wildkin
from wildkin.cli.arguments import overrides_from
from wildkin.scenario.limits import MAX_EXTENDS

bad_settings = pytest.mark.parametrize(
    ("key", "value", "mend"),
    [
        ("genetics.mutaton_rate", "0.1", "Did you mean mutation_rate?"),
        ("mutaton_rate", "0.1", "Did you mean genetics.mutation_rate?"),
        ("map.width", '"wide"', "must be a whole number"),
        ("map.width", "true", "must be a whole number"),
        ("kinds.vole.count", "-5", "must be from 0 to"),
        ("genes.speed.range", "[3, 1]", "Put the lower first"),
        ("map.sea_level", "1", "leaves no land. Lower it"),
        ("body.sight", '"sped"', "Did you mean speed?"),
        ("body.upkeep", "nan", "must be a number"),
    ],
)


@bad_settings
def test_a_bad_setting_in_a_file_is_named_with_its_mend(refused, key, value, mend):
    Path("bad.toml").write_text(f'extends = "tiny.toml"\n{key} = {value}', "utf-8")
    message = refused("run", "bad.toml", "--out", "out")
    assert message.startswith(f"bad.toml: {key} ")
    assert mend in message
    assert refused("check", "bad.toml") == message


@bad_settings
def test_a_bad_override_gets_one_message_from_set_and_from_python(refused, key, value, mend):
    message = refused("run", "tiny.toml", "--set", f"{key}={value}", "--out", "out")
    assert message.startswith(f"override: {key} ")
    assert mend in message
    with pytest.raises(wildkin.WildkinError) as error:
        wildkin.World("tiny.toml", overrides=overrides_from([f"{key}={value}"]))
    assert str(error.value) == message


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--minutes nan", "--minutes must be a number from 0"),
        ("--minutes -1", "--minutes must be a number from 0"),
        ("--minutes 1e308", "--minutes must be a number from 0"),
        ("--minutes ten", "--minutes must be a number from 0"),
        ("--minutes 0,5", "not a comma"),
        ("--ticks -1", "--ticks must be from 0"),
        ("--minutes 1 --ticks 1", "Leave one out"),
        ("--seed -1", "seed must be a whole number"),
        ("--threads 0", "threads must be a whole number"),
        ("--set map.width", "KEY=VALUE"),
        ("--set body.speed=0,5", "not a comma"),
        ("--set body.speed=.5", "as in 0.5"),
        ("--set genes.speed.range=[1,5,2,5]", "decimals with a point"),
        ("--set body.speed=“speed”", "straight quotes"),
        ("--set Map.width=9", "lower case: write map"),
        ("--set kinds.vole=False", "lower case"),
        ("--set genes.speed.range=[1,2", "as in TOML"),
        ("--set kinds.vloe.count=3", "Did you mean vole?"),
        ("--set map={width=9} --set map={height=9}", "twice"),
    ],
)
def test_bad_arguments_make_no_folder(refused, words, message):
    assert message in refused("run", "tiny.toml", *words.split(), "--out", "new/out")


@pytest.mark.parametrize(
    ("content", "mend"),
    [
        (b"", "Add a kind"),
        (b"[map]\nsea_level = 0,2", "decimals with a point"),
        (b"extends = wild", "quotes"),
        ('extends =\xa0"wild"'.encode(), "special space"),
        (b'```toml\nextends = "wild"\n```', "Remove the ```"),
        ("[genes.größe]".encode(), "with accents in quotes"),
        ('about = "été"'.encode("utf-16"), "as UTF-8"),
        (b'extends = "bad.toml"', "Break the circle"),
        (b'extends = "wlid"', "Did you mean wild?"),
    ],
)
def test_an_unreadable_scenario_is_named_with_its_mend(refused, content, mend):
    Path("bad.toml").write_bytes(content)
    message = refused("run", "bad.toml", "--out", "out")
    assert message.startswith("bad.toml: ")
    assert mend in message


def test_a_curve_with_decimal_commas_is_refused_in_set(refused):
    assert "decimal commas" in refused("check", "tiny.toml", "--set", "looks.fade=[0,0, 0,1]")


def test_extends_has_a_limit_of_depth(cli, refused):
    Path("tiny.toml").rename("0.toml")
    for depth in range(1, MAX_EXTENDS + 2):
        Path(f"{depth}.toml").write_text(f'extends = "{depth - 1}.toml"', "utf-8")
    assert cli("check", f"{MAX_EXTENDS}.toml").status == 0
    assert "Merge some" in refused("check", f"{MAX_EXTENDS + 1}.toml")


@pytest.mark.parametrize("share_kept", [0, 0.5])
def test_an_empty_or_cut_off_save_is_refused(refused, share_kept):
    save = Path("world.wildkin")
    wildkin.World("tiny.toml").save(save)
    save.write_bytes(save.read_bytes()[: int(save.stat().st_size * share_kept)])
    assert refused("run", save, "--out", ".").startswith("world.wildkin: is damaged")
    assert refused("check", save).endswith("Open another copy of it.")


def test_a_save_keeps_its_seed_and_its_map(refused):
    wildkin.World("tiny.toml").save("a.wildkin")
    assert "Leave out --seed" in refused("run", "a.wildkin", "--seed", 0)
    assert "map.width is fixed" in refused("run", "a.wildkin", "--set", "map.width=30")


@pytest.mark.parametrize("out", ["tiny.toml", "tiny.toml/out", f"new/{'x' * 300}", "taken"])
def test_an_unusable_folder_is_refused_before_the_run(refused, monkeypatch, out):
    Path("taken/report.html").mkdir(parents=True)
    monkeypatch.setattr(wildkin.World, "step", lambda *_: pytest.fail("It ran."))
    assert "another --out" in refused("run", "tiny.toml", "--out", out)


def test_a_world_too_large_for_the_memory_gets_a_plain_message(refused, monkeypatch):
    def run_out(*_):
        raise MemoryError

    monkeypatch.setattr(wildkin.World, "step", run_out)
    assert refused("run", "tiny.toml", "--out", "out").startswith("Wildkin ran out of memory.")
