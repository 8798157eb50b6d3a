"""Writing results without losing work: reserved names, checkpoints, rescues and table files."""

REPORT = "report.html"
RUN_RECORD, SWEEP_RECORD = "run.json", "experiment.json"
