"""Whether herds leave a patch that they have eaten bare."""

import polars as pl

PATCH = 16  # tiles along a side: about two sight ranges
HERD = 5  # the fewest grazers in a patch that make one


def patch() -> pl.Expr:
    """A number for the patch in which a row's x and y lie."""
    column, row = ((pl.col(axis) // PATCH).cast(pl.Int64) for axis in "xy")
    return (row * 2**16 + column).alias("patch")


def departures(
    before: pl.DataFrame, after: pl.DataFrame, apples: pl.DataFrame, trees: pl.DataFrame
) -> pl.DataFrame:
    """For each herd in a patch with trees: was it `depleted`, and what share of survivors `left`?

    A patch is depleted if it holds fewer apples than trees.
    """
    moves = before.select("id", patch()).join(after.select("id", end=patch()), on="id")
    left = (pl.col("end") != pl.col("patch")).mean()
    return (
        moves.group_by("patch")
        .agg(grazers=pl.len(), left=left)
        .filter(pl.col("grazers") >= HERD)
        .join(trees.group_by(patch()).len("trees"), on="patch")
        .join(apples.group_by(patch()).len("apples"), on="patch", how="left")
        .select("patch", "left", depleted=pl.col("apples").fill_null(0) < pl.col("trees"))
    )


def leaving(visits: pl.DataFrame) -> dict[str, float | None]:
    """Each patch is its own control, as one by a lake or an edge is left at its own rate."""
    left, depleted = pl.col("left"), pl.col("depleted")
    by_patch = visits.group_by("patch").agg(
        left_depleted=left.filter(depleted).mean(), left_stocked=left.filter(~depleted).mean()
    )
    return by_patch.drop_nulls().sort("patch").drop("patch").mean().row(0, named=True)
