"""Immigration: adults that arrive from beyond the map while a kind is below its range."""
