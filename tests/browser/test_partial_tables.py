"""The page says which tables and charts lack rows."""

import polars as pl
import pytest
from playwright.sync_api import expect

from tests.formats.fixtures import ROOT
from tests.hosting import hosted
from wildkin.game import files

pytestmark = pytest.mark.browser


def test_a_save_that_had_lost_its_early_history_says_so_and_its_download_too(player, tmp_path):
    save = ROOT / "saves-1" / "garden.wildkin"
    game = files.read(save, save)
    game.advance(200)
    with hosted(game, tmp_path) as address:
        player.open(address)
        charts = player.tab("Charts")
        expect(charts.get_by_role("region", name="Population", exact=True)).to_contain_text(
            "Partial: this world's save had no record of this before 0:15."
        )
        player.click("Download full tables")
        expect(charts).to_contain_text("History: whole from 0:11.")
        for label, ending in (
            ("History (partial)", "history-partial.csv"),
            ("Births", "births.csv"),
        ):
            with player.page.expect_download() as download:
                charts.get_by_role("link", name=label, exact=True).click()
            assert download.value.suggested_filename.endswith(ending)
            assert len(pl.read_csv(download.value.path())) > 0
