"""The workings of `wildkin.sweep`: an experiment, its design, its runs, their folder and report."""
