"""Files in each released format, which every later release must open whole. See docs/formats.md."""
