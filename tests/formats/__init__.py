"""Files of each released format, which must always open whole. See docs/reference/formats.md."""
