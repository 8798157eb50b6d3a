"""What users write: the schemas, and reading them from TOML."""
