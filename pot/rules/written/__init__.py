"""Rules without code. docs/written-rules.md is their manual."""
