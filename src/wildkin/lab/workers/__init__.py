"""Where independent jobs are run: local processes, or a Dask cluster."""
