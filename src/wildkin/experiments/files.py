"""A reproduction's folder of results."""

from pathlib import Path

import polars as pl

from wildkin.experiments.experiment import Findings
from wildkin.lab import table_files
from wildkin.lab.page import write_page

CLAIMS, MEASURES, SERIES, REPORT = FILES = (
    "claims.csv",
    "measures.parquet",
    "series.parquet",
    "report.html",
)


def write_files(folder: Path, findings: Findings, command: str) -> None:
    table_files.write(findings.runs.measures.lazy(), folder / MEASURES)
    table_files.write(findings.runs.series.lazy(), folder / SERIES)
    summary = findings.as_json()
    table_files.write(pl.LazyFrame(summary["claims"]), folder / CLAIMS)
    charts = findings.reproduction.charts(findings.runs)
    tables = [folder / name for name in (CLAIMS, MEASURES, SERIES)]
    write_page(
        folder / REPORT,
        "reproduction.html",
        vouching=tables,
        **summary,
        charts=charts,
        command=command,
    )
